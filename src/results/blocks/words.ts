/**
 * A block's part for search. Its dictionary has each different word on a line. Its codes give, for each word in turn,
 * how many rows have it and then those rows. A term is sought within the words, so it may be any part of one.
 */
import type { Part } from '../../store/blocks/read.ts';
import { wordsOf, type Search, type Searchable } from '../search/search.ts';
import { asPairs, factPart } from './block.ts';
import type { Rows } from './column.ts';

export const WORDS_PART = factPart('words');

/** Neither database can keep or compare these. A word and a term both lose them, so the one still holds the other. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, '');
}

export class WordsWriter {
  readonly #rowsByWord = new Map<string, number[]>();

  add(row: number, searchable: Pick<Searchable, 'answers' | 'notes'>): void {
    for (const word of wordsOf(searchable)) {
      const rows = this.#rowsByWord.get(word);
      if (!rows) this.#rowsByWord.set(word, [row]);
      else if (rows.at(-1) !== row) rows.push(row);
    }
  }

  part(): Part & { dictionary: string } {
    const lists = [...this.#rowsByWord.values()];
    const codes = new Uint16Array(lists.reduce((sum, rows) => sum + rows.length + 1, 0));
    let at = 0;
    for (const rows of lists) {
      codes[at] = rows.length;
      codes.set(rows, at + 1);
      at += rows.length + 1;
    }
    const dictionary = storable([...this.#rowsByWord.keys()].join('\n'));
    return { name: WORDS_PART, codes: new Uint8Array(codes.buffer), dictionary };
  }
}

/** The rows that have a word for every entry of the sieve. They may still not match: a phrase can be in another order. */
export function sieveRows({ codes, dictionary }: Part, rows: Rows, sieve: Search['sieve']): Rows {
  const words = dictionary!.split('\n');
  const lists = asPairs(codes);
  for (const terms of sieve.map((entry) => entry.map(storable))) {
    if (terms.includes('')) continue;
    const found = new Uint8Array((rows.at(-1) ?? 0) + 1);
    for (let word = 0, at = 0; at < lists.length; word++, at += lists[at]! + 1) {
      if (terms.some((term) => words[word]!.includes(term)))
        for (const row of lists.subarray(at + 1, at + 1 + lists[at]!)) found[row] = 1;
    }
    rows = rows.filter((row) => found[row]);
  }
  return rows;
}
