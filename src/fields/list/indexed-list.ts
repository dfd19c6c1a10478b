/** Finds rows of a table. Each index is made when it is first needed. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { distance } from 'fastest-levenshtein';
import { bestMatches, searchable } from '../search/match.ts';
import type { Filter, Matches, OptionList, Reading } from './option-list.ts';
import { columnsNamed, type Table } from './table.ts';

const MOST_NEAR = 10;
/** Shorter text is one slip away from too much. */
const SHORTEST_NEAR = 4;
const TWO_SLIPS_FROM = 7;

/** Rows by a text. Most texts have one, which costs far less memory without a list around it. */
class RowIndex {
  readonly #rows = new Map<string, number | number[]>();

  constructor(rows: number[], textAt: (row: number) => string) {
    for (const row of rows) {
      const text = textAt(row);
      const known = this.#rows.get(text);
      if (Array.isArray(known)) known.push(row);
      else this.#rows.set(text, known === undefined ? row : [known, row]);
    }
  }

  get(text: string): number[] {
    const found = this.#rows.get(text) ?? [];
    return Array.isArray(found) ? found : [found];
  }

  texts(): string[] {
    return [...this.#rows.keys()];
  }
}

/** A yes or no answer is `true` or `false`, and a spreadsheet may have either pair of words. */
function loosely(text: string): string {
  const plain = searchable(text);
  return plain === 'yes' ? 'true' : plain === 'no' ? 'false' : plain;
}

function kept<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

export class IndexedList implements OptionList {
  readonly headings: string[];
  readonly #cells: string[][];
  readonly #value: number;
  readonly #label: number;
  /** The rows that have a value. */
  readonly #rows: number[];
  readonly #places = new Map<string, number>();
  readonly #indexes = new Map<string, RowIndex>();
  readonly #searchable = new Map<'value' | 'label', string[]>();
  readonly #spellings = new Map<string, Map<string, string[]>>();
  readonly #labels = new Map<string, string[]>();
  readonly #preparations = new Map<string, Promise<void>>();
  /** For each row, the first that has its value. */
  #firstRows?: Uint32Array;

  constructor({ headings, rows }: Table, { value, label = value }: Reading) {
    this.headings = headings;
    this.#cells = rows;
    this.#value = this.#placeOf(value);
    this.#label = this.#placeOf(label);
    this.#rows = [...rows.keys()].filter((row) => this.valueAt(row));
  }

  /** Makes the indexes that a search needs, one in each turn of the event loop. */
  prepare(matched: string[]): Promise<void> {
    return kept(this.#preparations, JSON.stringify(matched), async () => {
      const parts = ['value', 'label'] as const;
      const steps = [
        () => this.#byValue(),
        () => this.#firstRowOfEach(),
        ...parts.flatMap((part) => [() => this.#plain(part), () => this.#byPlain(part)]),
        ...matched.map((column) => () => this.#byCell(column)),
      ];
      for (const step of steps) await nextTurn().then<unknown>(step);
    });
  }

  values(): string[] {
    return this.#byValue().texts();
  }

  valueAt(row: number): string {
    return this.#cells[row]![this.#value] ?? '';
  }

  labelAt(row: number): string {
    // A cell may be wrapped by hand, and a label is one line.
    return (this.#cells[row]![this.#label] || this.valueAt(row)).replace(/[ \p{Cc}]*\p{Cc}[ \p{Cc}]*/gu, ' ');
  }

  cellAt(row: number, column: string): string {
    return this.#cells[row]![this.#placeOf(column)] ?? '';
  }

  rowOf(value: string, filter: Filter): number | undefined {
    return this.#byValue().get(value).find(this.#passes(filter));
  }

  rowMeant(text: string, filter: Filter): number | undefined {
    const passes = this.#passes(filter);
    const exact = this.#byValue().get(text).find(passes);
    if (exact !== undefined) return exact;
    const plain = searchable(text);
    const labelled = this.#byPlain('label').get(plain).filter(passes);
    if (labelled.length === 0)
      return this.#sole(this.#byPlain('value').get(plain).filter(passes)) ?? this.#spelt(text, passes);
    return this.#sole(labelled) ?? this.#sole(labelled.filter((row) => this.labelAt(row) === text));
  }

  spellingAt(row: number, filter: Filter): string {
    const [value, label] = [this.valueAt(row), this.labelAt(row)];
    const meansIt = (text: string): boolean => {
      const meant = this.rowMeant(text, filter);
      return meant !== undefined && this.valueAt(meant) === value;
    };
    return [label, `${label} (${value})`].find(meansIt) ?? value;
  }

  labelsOf(value: string): string[] {
    const rows = this.#byValue().get(value);
    const labels = (): string[] => [...new Set(rows.map((row) => this.labelAt(row)))];
    // A region may stand on thousands of rows, and an export asks once for each answer.
    return rows.length > 1 ? kept(this.#labels, value, labels) : labels();
  }

  offersAny(filter: Filter): boolean {
    // Every instance of a repeat may ask, so only the rows of the narrowest column are tried.
    const sizeOf = (groups: number[][]): number => groups.reduce((size, rows) => size + rows.length, 0);
    const [narrowest = [this.#rows]] = filter
      .map(([column, texts]) =>
        [...this.#cellsMeant(column, texts)].map((cell) => this.#byCell(column).get(cell)),
      )
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    const passes = this.#passes(filter);
    return narrowest.some((rows) => rows.some(passes));
  }

  search(text: string, filter: Filter): Matches {
    const offered = this.#offered(filter);
    const searched = offered.length;
    const query = searchable(text);
    if (!query) return { rows: this.#distinct(offered), searched };
    const [labels, values] = [this.#plain('label'), this.#plain('value')];
    const meant = this.rowMeant(text.trim(), filter);
    const found = (meant === undefined ? [] : [meant]).concat(
      bestMatches(offered, text, (row) => labels[row]!),
      offered.filter((row) => values[row]!.startsWith(query)),
    );
    if (found.length > 0) return { rows: this.#distinct(found), searched };
    // A code with its name, as in an address.
    const both = query.includes(' ')
      ? bestMatches(offered, text, (row) => `${values[row]} ${labels[row]}`)
      : [];
    if (both.length > 0) return { rows: this.#distinct(both), searched };
    const near = this.#distinct(this.#near(offered, query)).slice(0, MOST_NEAR);
    return near.length > 0 ? { rows: near, areNear: true, searched } : { rows: [], searched };
  }

  #placeOf(column: string): number {
    return kept(this.#places, column, () => columnsNamed(this.headings, column)[0] ?? -1);
  }

  #index(name: string, textAt: (row: number) => string): RowIndex {
    return kept(this.#indexes, name, () => new RowIndex(this.#rows, textAt));
  }

  #byValue(): RowIndex {
    return this.#index('value', (row) => this.valueAt(row));
  }

  #byCell(column: string): RowIndex {
    return this.#index(`cell ${column}`, (row) => this.cellAt(row, column));
  }

  #byPlain(part: 'value' | 'label'): RowIndex {
    const texts = this.#plain(part);
    return this.#index(`plain ${part}`, (row) => texts[row]!);
  }

  #plain(part: 'value' | 'label'): string[] {
    return kept(this.#searchable, part, () =>
      this.#cells.map((_, row) => searchable(part === 'value' ? this.valueAt(row) : this.labelAt(row))),
    );
  }

  /** The cells that answers stand for. One that no cell equals may have been typed, in another case or width. */
  #cellsMeant(column: string, texts: string[]): Set<string> {
    const index = this.#byCell(column);
    const alike = (text: string): string[] =>
      kept(this.#spellings, column, () => Map.groupBy(index.texts(), loosely)).get(loosely(text)) ?? [];
    return new Set(texts.flatMap((text) => (index.get(text).length > 0 ? text : alike(text))));
  }

  #passes(filter: Filter): (row: number) => boolean {
    const wanted = filter.map(([column, texts]) => [column, this.#cellsMeant(column, texts)] as const);
    return (row) => wanted.every(([column, cells]) => cells.has(this.cellAt(row, column)));
  }

  #offered([first, ...others]: Filter): number[] {
    if (!first) return this.#rows;
    const index = this.#byCell(first[0]);
    const rows = [...this.#cellsMeant(...first)].flatMap((cell) => index.get(cell));
    return rows.filter(this.#passes(others)).sort((a, b) => a - b);
  }

  #firstRowOfEach(): Uint32Array {
    const index = this.#byValue();
    this.#firstRows ??= Uint32Array.from(this.#cells, (_, row) => index.get(this.valueAt(row))[0] ?? row);
    return this.#firstRows;
  }

  #distinct(rows: number[]): number[] {
    const firstRows = this.#firstRowOfEach();
    const seen = new Uint8Array(this.#cells.length);
    return rows.filter((row) => {
      const first = firstRows[row]!;
      const isNew = !seen[first];
      seen[first] = 1;
      return isNew;
    });
  }

  /** The first of these rows, if they all have one value. */
  #sole(rows: number[]): number | undefined {
    return rows.every((row) => this.valueAt(row) === this.valueAt(rows[0]!)) ? rows[0] : undefined;
  }

  /** Reads `label (value)` and `value label`. */
  #spelt(text: string, passes: (row: number) => boolean): number | undefined {
    const rowWith = (value: string, label: string): number | undefined => {
      const plain = searchable(label);
      return this.#byValue()
        .get(value)
        .find((row) => passes(row) && this.#plain('label')[row] === plain);
    };
    const start = text.lastIndexOf(' (');
    const bracketed =
      start >= 0 && text.endsWith(')') ? rowWith(text.slice(start + 2, -1), text.slice(0, start)) : undefined;
    const space = text.indexOf(' ');
    return bracketed ?? (space > 0 ? rowWith(text.slice(0, space), text.slice(space)) : undefined);
  }

  /** Labels that are a slip or two from the text, the nearest first. */
  #near(offered: number[], query: string): number[] {
    if (query.length < SHORTEST_NEAR) return [];
    const labels = this.#plain('label');
    const most = query.length < TWO_SLIPS_FROM ? 1 : 2;
    const letters = (text: string): string => Array.from(text).sort().join('');
    const bySlips: number[][] = [[], [], []];
    for (const row of offered) {
      const label = labels[row]!;
      if (Math.abs(label.length - query.length) > most) continue;
      const edits = distance(query, label);
      // Two letters that changed places are one slip, though they cost two edits.
      const slips = edits === 2 && letters(label) === letters(query) ? 1 : edits;
      if (slips <= most) bySlips[slips]!.push(row);
    }
    return bySlips.flat();
  }
}
