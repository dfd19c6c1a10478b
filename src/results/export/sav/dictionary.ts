/** The part of an SPSS system file before its rows, as the developers' guide of GNU PSPP describes it. */
import { cutToBytes } from './names.ts';
import { BIAS } from './rows.ts';
import { segmentsOf, unitsOf } from './segments.ts';
import type { Variable } from './variable.ts';

export interface NamedVariable extends Variable {
  name: string;
  label: string;
}

/** The 0/1 variables of one multiple choice, which SPSS can tabulate together. */
export interface ResponseSet {
  name: string;
  label: string;
  /** Places among the variables. */
  members: number[];
}

export interface Dictionary {
  label: string;
  variables: NamedVariable[];
  sets: ResponseSet[];
  rows: number;
}

export const LONGEST = { fileLabel: 64, label: 255, valueLabel: 120 };
const RECORD = { variable: 2, valueLabels: 3, labelled: 4, extension: 7, end: 999 };
const EXTENSION = {
  machine: 3,
  floats: 4,
  sets: 7,
  display: 11,
  longNames: 13,
  longTexts: 14,
  encoding: 20,
  textLabels: 21,
  textMissing: 22,
};
const UTF_8 = 65_001;

const join = (...parts: (Buffer | Buffer[])[]): Buffer => Buffer.concat(parts.flat());
const ints = (...values: number[]): Buffer => littleEndian(values, 4, 'writeInt32LE');
const floats = (...values: number[]): Buffer => littleEndian(values, 8, 'writeDoubleLE');

function littleEndian(values: number[], size: number, write: 'writeInt32LE' | 'writeDoubleLE'): Buffer {
  const bytes = Buffer.alloc(values.length * size);
  values.forEach((value, index) => bytes[write](value, index * size));
  return bytes;
}

function padded(text: string, length: number): Buffer {
  const bytes = Buffer.alloc(length, ' ');
  bytes.write(text);
  return bytes;
}

function counted(text: string, multiple = 1): Buffer {
  const length = Buffer.byteLength(text);
  return join(ints(length), padded(text, Math.ceil(length / multiple) * multiple));
}

const unit = (value: number | string): Buffer =>
  typeof value === 'number' ? floats(value) : padded(value, 8);

/** The name of eight bytes that the format began with. Readers show the long one. */
function shortName(place: number, segment = 0): string {
  return `V${place.toString(36).padStart(4, '0')}${segment > 0 ? segment.toString(36) : ''}`.toUpperCase();
}

function unitsIn({ width }: Variable): number {
  return segmentsOf(width).reduce((units, segment) => units + unitsOf(segment), 0);
}

function header({ label, variables, rows }: Dictionary): Buffer {
  const [, day, month, year, time] = new Date().toUTCString().split(' ');
  const units = variables.reduce((total, variable) => total + unitsIn(variable), 0);
  const [layout, isCompressed, weight] = [2, 1, 0];
  return join(
    padded('$FL2@(#) SPSS DATA FILE Askwell', 64),
    ints(layout, units, isCompressed, weight, rows),
    floats(BIAS),
    Buffer.from(`${day} ${month} ${year!.slice(2)}${time}`),
    padded(label, LONGEST.fileLabel),
    Buffer.alloc(3),
  );
}

/** Text of over eight bytes has its labels and its missing value in extensions. */
const isLong = ({ width }: Variable): boolean => width > 8;

function variableRecords(variable: NamedVariable, place: number): Buffer[] {
  const { width, format, label } = variable;
  const missing = isLong(variable) ? [] : variable.missing;
  return segmentsOf(width).flatMap((segment, index) => {
    const print = (format.type << 16) | ((segment || format.width) << 8) | format.decimals;
    const continuation = join(ints(RECORD.variable, -1, 0, 0, 0, 0), padded('', 8));
    return [
      ints(RECORD.variable, segment, 1, missing.length, print, print),
      padded(shortName(place, index), 8),
      counted(cutToBytes(label, LONGEST.label), 4),
      ...missing.map(unit),
      ...Array<Buffer>(unitsOf(segment) - 1).fill(continuation),
    ];
  });
}

function valueLabelRecords(variables: Variable[]): Buffer[] {
  let next = 1;
  return variables.flatMap((variable) => {
    const firstUnit = next;
    next += unitsIn(variable);
    if (variable.valueLabels.length === 0 || isLong(variable)) return [];
    const labels = variable.valueLabels.map(([value, whole]) => {
      const label = cutToBytes(whole, LONGEST.valueLabel);
      const length = Buffer.byteLength(label);
      return join(unit(value), Buffer.of(length), padded(label, Math.ceil((length + 1) / 8) * 8 - 1));
    });
    return join(ints(RECORD.valueLabels, labels.length), labels, ints(RECORD.labelled, 1, firstUnit));
  });
}

function extension(kind: keyof typeof EXTENSION, size: number, content: Buffer[] | string): Buffer[] {
  const bytes = typeof content === 'string' ? Buffer.from(content) : join(content);
  return bytes.length > 0 ? [ints(RECORD.extension, EXTENSION[kind], size, bytes.length / size), bytes] : [];
}

function setLine({ name, label: whole, members }: ResponseSet): string {
  const label = cutToBytes(whole, LONGEST.label);
  const names = members.map((place) => shortName(place).toLowerCase());
  return `$${name}=D1 1 ${Buffer.byteLength(label)} ${label} ${names.join(' ')}\n`;
}

function display({ width, level, format }: Variable): Buffer[] {
  const [left, right] = [0, 1];
  return segmentsOf(width).map(() =>
    ints(level, Math.min(Math.max(format.width, 8), 40), width ? left : right),
  );
}

function textLabels({ name, width, valueLabels }: NamedVariable): Buffer {
  const labels = valueLabels.map(([value, label]) =>
    join(ints(width), padded(String(value), width), counted(cutToBytes(label, LONGEST.valueLabel))),
  );
  return join(counted(name), ints(width, labels.length), labels);
}

function textMissing({ name, missing }: NamedVariable): Buffer {
  return join(counted(name), Buffer.of(missing.length), ints(8), missing.map(unit));
}

export function dictionaryBytes(dictionary: Dictionary): Buffer {
  const { variables, sets } = dictionary;
  const markedTexts = variables.filter((variable) => isLong(variable) && variable.missing.length > 0);
  const labelledTexts = variables.filter((variable) => isLong(variable) && variable.valueLabels.length > 0);
  const longNames = variables.map(({ name }, place) => `${shortName(place)}=${name}`);
  const longTexts = variables.map(({ width }, place) =>
    segmentsOf(width).length > 1 ? `${shortName(place)}=${String(width).padStart(5, '0')}\0\t` : '',
  );
  return join(
    header(dictionary),
    variables.flatMap(variableRecords),
    valueLabelRecords(variables),
    // A version, no machine code, IEEE 754, compression, little-endian, and the code page.
    extension('machine', 4, [ints(20, 0, 0, -1, 1, 1, 2, UTF_8)]),
    // The system's missing value, the highest number and the lowest.
    extension('floats', 8, [floats(-Number.MAX_VALUE, Number.MAX_VALUE, -1.7976931348623155e308)]),
    extension('sets', 1, sets.map(setLine).join('')),
    extension('display', 4, variables.flatMap(display)),
    extension('longNames', 1, longNames.join('\t')),
    extension('longTexts', 1, longTexts.join('')),
    extension('encoding', 1, 'UTF-8'),
    extension('textLabels', 1, labelledTexts.map(textLabels)),
    extension('textMissing', 1, markedTexts.map(textMissing)),
    ints(RECORD.end, 0),
  );
}
