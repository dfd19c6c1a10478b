/** Submissions to the parts of a block. */
import { recall } from '../../engine/recall.ts';
import type { Answer, StoredSubmission } from '../../engine/submission.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import type { NewBlock } from '../../store/blocks/write.ts';
import type { Scanned } from '../../store/submissions/scan.ts';
import { reasonOf } from '../reasons.ts';
import { isSample } from '../sample-mark.ts';
import { FACT_NAMES, factPart, SKIPPED, type RowFacts } from './block.ts';
import { WordsWriter } from './words.ts';

type NewPart = NewBlock['parts'][number];

const QUARTER_MS = 15 * 60 * 1000;

class ColumnWriter {
  readonly #codes: number[] = [];
  readonly #values: unknown[];
  readonly #plain = new Map<unknown, number>();
  readonly #byJson = new Map<unknown, number>();

  constructor(reserved: undefined[] = []) {
    this.#values = reserved;
  }

  /** A row that is never set has the code 0. */
  setCode(row: number, code: number): void {
    while (this.#codes.length < row) this.#codes.push(0);
    this.#codes[row] = code;
  }

  set(row: number, value: unknown): void {
    const [known, key] =
      typeof value === 'object' ? [this.#byJson, JSON.stringify(value)] : [this.#plain, value];
    let code = known.get(key);
    if (code === undefined) known.set(key, (code = this.#values.push(value) - 1));
    this.setCode(row, code);
  }

  part(name: string, size: number): NewPart {
    const dictionary = JSON.stringify(this.#values);
    if (this.#values.length === 1) return { name, codes: new Uint8Array(), dictionary };
    const codes = this.#values.length > 256 ? new Uint16Array(size) : new Uint8Array(size);
    codes.set(this.#codes);
    return { name, codes: new Uint8Array(codes.buffer), dictionary };
  }
}

type Asked = Map<string, Answer | (Answer | null)[] | undefined>;

/** By key, each question that was shown or has an answer. Without its version, only the answers tell. */
function askedIn(submission: StoredSubmission, localised: FullLocalisedForm | undefined): Asked {
  if (!localised) return new Map(Object.entries(submission.answers));
  const asked: Asked = new Map();
  for (const { path, type, shown, value, scope } of recall(
    SERVER_ENGINE,
    localised,
    submission,
  ).slots.values()) {
    if (!type || (!shown && value === undefined)) continue;
    if (!scope.outer) asked.set(path, value);
    else {
      const key = path.replace(/\[\d+]/g, '');
      if (!asked.has(key)) asked.set(key, []);
      (asked.get(key) as (Answer | null)[]).push(value ?? null);
    }
  }
  return asked;
}

export class BlockWriter {
  readonly #facts = FACT_NAMES.map((name) => ({ name, column: new ColumnWriter() }));
  readonly #questions = new Map<string, ColumnWriter>();
  readonly #words = new WordsWriter();
  #seq = 0;
  size = 0;

  /** In the order of arrival. `localised` is the version that was answered. */
  add({ seq, submission }: Scanned, localised: FullLocalisedForm | undefined, notes: string[]): void {
    const row = this.size++;
    const { version, status, outcome, channel, locale, duration, submittedAt, answers } = submission;
    const facts: RowFacts = {
      version,
      status,
      outcome,
      channel,
      locale,
      duration,
      reason: localised && reasonOf(localised, submission),
      isSample: isSample(submission),
      quarter: Math.floor(Date.parse(submittedAt) / QUARTER_MS) * QUARTER_MS,
      step: seq - this.#seq,
    };
    this.#seq = seq;
    for (const { name, column } of this.#facts) column.set(row, facts[name]);
    for (const [key, answer] of askedIn(submission, localised)) {
      let column = this.#questions.get(key);
      if (!column) this.#questions.set(key, (column = new ColumnWriter([undefined, undefined])));
      if (answer === undefined) column.setCode(row, SKIPPED);
      else column.set(row, answer);
    }
    this.#words.add(row, { answers, notes });
  }

  parts(): NewPart[] {
    return [
      ...this.#facts.map(({ name, column }) => column.part(factPart(name), this.size)),
      ...this.#questions.entries().map(([key, column]) => column.part(key, this.size)),
      this.#words.part(),
    ];
  }
}
