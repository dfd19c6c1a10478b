/** Some thousand submissions of a form, by column, as a summary or a filter reads them. */
import type { Answer, Channel, Outcome, Status } from '../../engine/submission.ts';
import type { Part, WantedParts } from '../../store/blocks/read.ts';
import { timesByCode, valueAt, type Column, type Rows } from './column.ts';

export interface RowFacts {
  version: string;
  status: Status;
  outcome: Outcome;
  channel: Channel;
  locale: string;
  duration: number | undefined;
  /** Why it was turned away. */
  reason: string | undefined;
  isSample: boolean;
  /** When its quarter of an hour began, in ms since the epoch. Every time zone's days begin on one. */
  quarter: number;
  /** From the `seq` of the row before it. */
  step: number;
}

export type Facts = { [Name in keyof RowFacts]: Column<RowFacts[Name]> };

/** Within a repeat, a row's value is a list: the answer of each instance that was shown it, or null. */
export interface QuestionColumn extends Column<Answer | undefined> {
  isWithinRepeat: boolean;
}

export interface Block {
  size: number;
  seqOf(row: number): number;
  facts: Facts;
  /** No row is dated before the one ahead of it. A clock that was set back, or samples, can break that. */
  isInOrder: boolean;
  /** A top-level key, or `repeat.key`. Its `values` throws if only its codes were loaded. */
  question(key: string): QuestionColumn;
}

/** The first two codes of a question's column. Both have the value undefined. */
export const NOT_ASKED = 0;
export const SKIPPED = 1;

export const FACT_NAMES = [
  'version',
  'status',
  'outcome',
  'channel',
  'locale',
  'duration',
  'reason',
  'isSample',
  'quarter',
  'step',
] as const satisfies (keyof RowFacts)[];

/** No key starts with this mark. */
export const factPart = (name: string): string => `@${name}`;

/** The questions to load. The facts always are. */
export interface Wanted {
  values?: string[];
  codes?: string[];
}

export function partsFor({ values = [], codes = [] }: Wanted): WantedParts {
  // Within a repeat, the codes do not tell how many instances answered.
  const whole = [...FACT_NAMES.map(factPart), ...values, ...codes.filter((key) => key.includes('.'))];
  return { whole, codes };
}

export function asPairs(bytes: Uint8Array): Uint16Array {
  // A copy, since a view must start on an even address.
  return new Uint16Array(new Uint8Array(bytes).buffer);
}

function valuesIn(dictionary: string): unknown[] {
  const values = JSON.parse(dictionary) as unknown[];
  for (let at = values.indexOf(null); at >= 0; at = values.indexOf(null, at)) values[at] = undefined;
  return values;
}

/** A code takes no byte where all are 0, else one or two. */
function columnIn<Value>({ name, codes, dictionary }: Part, size: number): Column<Value> {
  let values: Value[] | undefined;
  return {
    codes: codes.length === 0 ? new Uint8Array(size) : codes.length === size ? codes : asPairs(codes),
    get values() {
      if (dictionary === null) throw new Error(`The values of ${name} were not loaded.`);
      return (values ??= valuesIn(dictionary) as Value[]);
    },
  };
}

function seqsOf({ codes, values }: Column<number>): Float64Array {
  const seqs = new Float64Array(codes.length);
  for (let row = 0, seq = 0; row < codes.length; row++) seqs[row] = seq += values[codes[row]!]!;
  return seqs;
}

function isAscending({ codes, values }: Column<number>): boolean {
  for (let row = 1; row < codes.length; row++)
    if (values[codes[row]!]! < values[codes[row - 1]!]!) return false;
  return true;
}

export function decodeBlock(parts: Part[], size: number): Block {
  const byName = new Map(parts.map((part) => [part.name, part]));
  const facts = Object.fromEntries(
    FACT_NAMES.map((name) => [name, columnIn(byName.get(factPart(name))!, size)]),
  ) as Facts;
  const questions = new Map<string, QuestionColumn>();
  let seqs: Float64Array | undefined;
  return {
    size,
    facts,
    isInOrder: isAscending(facts.quarter),
    seqOf: (row) => (seqs ??= seqsOf(facts.step))[row]!,
    question(key) {
      if (!questions.has(key)) {
        const part = byName.get(key) ?? { name: key, codes: new Uint8Array(), dictionary: '[null,null]' };
        const column = columnIn<Answer | undefined>(part, size);
        questions.set(key, Object.assign(column, { isWithinRepeat: key.includes('.') }));
      }
      return questions.get(key)!;
    },
  };
}

function countCodes({ codes }: QuestionColumn, rows: Rows): { shown: number; answered: number } {
  let [shown, answered] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at]!]!;
    shown += Number(code > NOT_ASKED);
    answered += Number(code > SKIPPED);
  }
  return { shown, answered };
}

/** Visits each time that it was shown, with undefined where it was skipped; within a repeat, once for each instance. */
export function eachAnswer(
  column: QuestionColumn,
  rows: Rows,
  visit: (answer: Answer | undefined, times: number) => void,
): void {
  const times = timesByCode(column, rows);
  const { values, isWithinRepeat } = column;
  for (let code = SKIPPED; code < values.length; code++) {
    if (times[code] === 0) continue;
    if (!isWithinRepeat) visit(values[code], times[code]!);
    else for (const answer of values[code] as (Answer | null)[]) visit(answer ?? undefined, times[code]!);
  }
}

/** At the top level it needs only the codes. */
export function countAnswers(column: QuestionColumn, rows: Rows): { shown: number; answered: number } {
  if (!column.isWithinRepeat) return countCodes(column, rows);
  const counts = { shown: 0, answered: 0 };
  eachAnswer(column, rows, (answer, times) => {
    counts.shown += times;
    if (answer !== undefined) counts.answered += times;
  });
  return counts;
}

export function isAnswered(column: QuestionColumn, row: number): boolean {
  if (column.codes[row]! <= SKIPPED) return false;
  return !column.isWithinRepeat || (valueAt(column, row) as unknown[]).some((answer) => answer !== null);
}

/** The latest rows that answer it, the latest first: by `facts.quarter`, and then by arrival. */
export function latestAnswered(block: Block, column: QuestionColumn, rows: Rows, most: number): number[] {
  const found: number[] = [];
  for (let at = rows.length - 1; at >= 0 && !(block.isInOrder && found.length === most); at--)
    if (isAnswered(column, rows[at]!)) found.push(rows[at]!);
  const { quarter } = block.facts;
  return found.sort((a, b) => valueAt(quarter, b) - valueAt(quarter, a)).slice(0, most);
}
