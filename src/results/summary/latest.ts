/** A question's latest answers. The scan only notes their rows, which are read when it is over. */
import { latestAnswered, type Block } from '../blocks/block.ts';
import { valueAt, type Rows } from '../blocks/column.ts';
import type { TextAnswer } from './figures.ts';
import type { Passes, Versions } from './passes.ts';
import { clip } from './tally.ts';
import { readTexts } from './text-answers.ts';

interface Noted {
  key: string;
  seq: number;
  quarter: number;
  texts?: TextAnswer[];
}

export class Latest {
  readonly #key: string;
  readonly #most: number;
  noted: Noted[] = [];

  constructor(key: string, most: number) {
    this.#key = key;
    this.#most = most;
  }

  add(block: Block, rows: Rows): void {
    const found = latestAnswered(block, block.question(this.#key), rows, this.#most).map((row) => ({
      key: this.#key,
      seq: block.seqOf(row),
      quarter: valueAt(block.facts.quarter, row),
    }));
    this.noted = [...found, ...this.noted]
      .sort((a, b) => b.quarter - a.quarter || b.seq - a.seq)
      .slice(0, this.#most);
  }

  /** Once `readLatest` has run. */
  texts(): TextAnswer[] {
    const all = this.noted.flatMap(({ texts = [] }) => texts);
    return all.sort((a, b) => Date.parse(b.submittedAt) - Date.parse(a.submittedAt)).slice(0, this.#most);
  }
}

const MOST_OF_ONE_ROW = 5;

export async function readLatest(passes: Passes, versions: Versions, all: Latest[]): Promise<void> {
  const bySeq = Map.groupBy(
    all.flatMap(({ noted }) => noted),
    ({ seq }) => seq,
  );
  for await (const { seq, textsOf } of readTexts(passes, versions, [...bySeq.keys()]))
    for (const noted of bySeq.get(seq)!)
      noted.texts = textsOf(noted.key)
        .slice(-MOST_OF_ONE_ROW)
        .map((answer) => ({ ...answer, text: clip(answer.text) }))
        .reverse();
}
