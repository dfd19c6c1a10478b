/** A column as an SPSS variable. Its type and width depend on what its cells turn out to hold. */
import type { PlainCell } from '../cells.ts';
import type { Meaning } from '../columns/column.ts';
import { ABSENCES } from '../reading.ts';
import { cutToBytes } from './names.ts';

/** SPSS's numbers for its formats, and for its levels of measurement. */
const FORMAT = { text: 1, number: 5, time: 21, datetime: 22, date: 20 };
const LEVEL = { nominal: 1, ordinal: 2, scale: 3 };

const LONGEST_TEXT = 32_767;
const CUT = '… [cut: the CSV and JSONL exports have the whole text]';
const MOST_DECIMALS = 8;
/** From 14 October 1582, where SPSS counts from, to 1970. */
const EPOCH_SECONDS = 12_219_379_200;

/** A cell, or the place in `ABSENCES` of the reason why there is none. JSON makes null of an empty one. */
export type Datum = Exclude<PlainCell, undefined> | null | [absence: number];

export interface Variable {
  /** In bytes. A number has none. */
  width: number;
  format: { type: number; width: number; decimals: number };
  level: number;
  valueLabels: [value: number | string, label: string][];
  /** The code of each absence. Text has only one, which is empty. */
  missing: number[] | string[];
  /** Undefined is the system's own missing value. */
  encode: (cell: Exclude<PlainCell, undefined>) => number | string | undefined;
}

/** What a column has held so far. */
export class Extent {
  bytes = 1;
  least = 0;
  most = 0;
  decimals = 0;
  readonly types = new Set<string>();
  /** Kept only where they have labels, so a list bounds their number. */
  readonly values?: Set<string>;

  constructor({ labelOf }: Meaning) {
    if (labelOf) this.values = new Set();
  }

  add(cell: Exclude<PlainCell, undefined>): void {
    this.types.add(typeof cell);
    const text = String(cell);
    this.values?.add(text);
    if (text.length * 3 > this.bytes) this.bytes = Math.max(this.bytes, Buffer.byteLength(text));
    if (typeof cell !== 'number') return;
    this.least = Math.min(this.least, cell);
    this.most = Math.max(this.most, cell);
    if (!Number.isInteger(cell)) this.decimals = Math.max(this.decimals, text.length - text.indexOf('.') - 1);
  }
}

type Coding = Omit<Variable, 'missing'> & { least?: number };

function textCoding({ labelOf }: Meaning, { bytes, values = new Set() }: Extent): Coding {
  const labelled = [...values].sort().map((value): [string, string] => [value, labelOf!(value)]);
  const width = Math.min(LONGEST_TEXT, bytes);
  return {
    width,
    format: { type: FORMAT.text, width, decimals: 0 },
    level: LEVEL.nominal,
    valueLabels: labelled.filter(([value, label]) => label !== value),
    encode(cell) {
      const text = String(cell);
      if (bytes <= width || Buffer.byteLength(text) <= width) return text;
      return cutToBytes(text, width - Buffer.byteLength(CUT)) + CUT;
    },
  };
}

function numberCoding(
  { options = [], level, kind }: Meaning,
  { least, most, decimals, types }: Extent,
): Coding {
  const shown = Math.min(decimals, MOST_DECIMALS);
  const digits = String(Math.trunc(Math.max(most, -least))).length + shown + 2;
  return {
    width: 0,
    format: { type: FORMAT.number, width: Math.min(Math.max(digits, 8), 40), decimals: shown },
    level: LEVEL[level ?? (kind === 'boolean' || types.has('boolean') ? 'nominal' : 'scale')],
    valueLabels: options.map(({ value, label }) => [Number(value), label]),
    least,
    encode: Number,
  };
}

/** Options whose values are all whole numbers keep them. Others are numbered from 1, in the form's order. */
function choiceCoding({ options = [], level = 'nominal' }: Meaning): Coding {
  const areNumbers = options.every(({ value }) => /^(0|-?[1-9]\d{0,6})$/.test(value));
  const codes = new Map(options.map(({ value }, place) => [value, areNumbers ? Number(value) : place + 1]));
  return {
    width: 0,
    format: { type: FORMAT.number, width: 8, decimals: 0 },
    level: LEVEL[level],
    valueLabels: options.map(({ value, label }) => [codes.get(value)!, label]),
    least: [...codes.values()].reduce((least, code) => Math.min(least, code), 0),
    encode: (cell) => codes.get(String(cell)),
  };
}

function timeCoding(kind: 'date' | 'time' | 'datetime'): Coding {
  const secondsOf = (wall: string): number => Date.parse(`${wall.replace(' ', 'T')}Z`) / 1000;
  const encoders = {
    date: (cell: string) => secondsOf(`${cell}T00:00`) + EPOCH_SECONDS,
    time: (cell: string) => secondsOf(`1970-01-01T${cell}`),
    datetime: (cell: string) => secondsOf(cell) + EPOCH_SECONDS,
  };
  return {
    width: 0,
    format: { type: FORMAT[kind], width: { date: 11, time: 5, datetime: 20 }[kind], decimals: 0 },
    level: LEVEL.scale,
    valueLabels: [],
    encode: (cell) => encoders[kind](String(cell)),
  };
}

function codingOf(meaning: Meaning, extent: Extent): Coding {
  const { kind } = meaning;
  if (kind === 'choice') return choiceCoding(meaning);
  if (kind === 'date' || kind === 'time' || kind === 'datetime') return timeCoding(kind);
  return kind === 'text' || extent.types.has('string')
    ? textCoding(meaning, extent)
    : numberCoding(meaning, extent);
}

/** -99, -98 and -97, with more nines where an answer is that low. */
function codesBelow(least: number): number[] {
  let power = 100;
  while (3 - power >= least && power < 1e15) power *= 10;
  return [1 - power, 2 - power, 3 - power];
}

/** With `marks`, it has a missing value for each reason why an answer is absent. */
export function variableOf(meaning: Meaning, extent: Extent, marks: boolean): Variable {
  const { least = 0, ...coding } = codingOf(meaning, extent);
  if (!marks) return { ...coding, missing: [] };
  // PSPP and SPSS lay out a long text's missing values differently, unless there is only one.
  if (coding.width > 0) return { ...coding, missing: [''] };
  const missing = codesBelow(least);
  const reasons = Object.keys(ABSENCES).map((reason, index): Variable['valueLabels'][number] => [
    missing[index]!,
    reason,
  ]);
  return { ...coding, missing, valueLabels: [...reasons, ...coding.valueLabels] };
}
