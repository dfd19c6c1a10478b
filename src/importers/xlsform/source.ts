/** What every row needs to know of the whole workbook: who `${name}` is, the lists and the languages. */
import type { DraftMap, Ledger } from '../draft.ts';
import { literal } from '../names.ts';
import type { Languages } from './languages.ts';
import { repeatsAround, type Item } from './outline.ts';
import { atom, type Kind, type Term } from './terms.ts';
import type { Names } from './translate.ts';
import { isNo, isYes, type Row } from './workbook.ts';
import { parseXPath, Untranslatable, type XPath } from './xpath.ts';

export const REFERENCE = /\$\{([^{}]*)\}/g;

export function choiceValue({ cells }: Row): string | undefined {
  return cells.get('name') ?? cells.get('value');
}

export class Source {
  readonly ledger: Ledger;
  readonly languages: Languages;
  /** What each calculation gives, once it is translated. */
  readonly results = new Map<Item, Kind>();
  readonly #items: Map<string, Item[]>;
  readonly #lists: Map<string | undefined, Row[]>;
  readonly #values = new Map<Item, Set<string>>();
  readonly #mentioned: Set<string>;

  constructor(items: Item[], choices: Row[], languages: Languages, ledger: Ledger) {
    this.ledger = ledger;
    this.languages = languages;
    this.#items = Map.groupBy(
      items.filter(({ cells }) => cells.has('name')),
      ({ name }) => name,
    );
    this.#lists = Map.groupBy(choices, ({ cells }) => cells.get('list_name'));
    const cells = [...items, ...choices].flatMap((row) => [...row.cells.values()]);
    this.#mentioned = new Set(
      cells.flatMap((cell) => [...cell.matchAll(REFERENCE)].map(([, name]) => name!.trim())),
    );
  }

  isMentioned({ name }: Item): boolean {
    return this.#mentioned.has(name);
  }

  choicesOf({ type: { list }, place }: Item): Row[] {
    const rows = this.#lists.get(list);
    if (rows) return rows;
    const cause = this.#lists.size
      ? 'is not on the choices sheet'
      : 'needs a sheet named choices, which is missing or empty';
    throw new Error(`${place}: the list \`${list!}\` ${cause}.`);
  }

  /** An item's answer, as an expression at `from` names it. */
  termOf(item: Item, from: Item): Term {
    const shared = repeatsAround(from);
    const inside = repeatsAround(item).filter((repeat) => !shared.includes(repeat));
    const { parent, key, type } = item;
    const row = key === item.name ? `.${key}` : `[${literal(item.name)}]`;
    const path = [...inside.map((repeat) => repeat.key), parent?.matrixRows ? parent.key + row : key].join(
      '.',
    );
    if (inside.length) return atom(path, 'list');
    if (type.list && !this.#values.has(item)) {
      const values = this.choicesOf(item).flatMap((choice) => choiceValue(choice) ?? []);
      this.#values.set(item, new Set(type.hasOther ? [...values, 'other'] : values));
    }
    return {
      ...atom(path, this.results.get(item) ?? type.kind),
      isAnswer: true,
      values: this.#values.get(item),
    };
  }

  namesAt(from: Item): Names {
    const answer = (name: string): Term => {
      const named = this.#items.get(name) ?? [];
      const [item, twin] = named.filter(({ type }) => type.keys.type !== 'group');
      if (twin) throw new Untranslatable(`more than one row is named \`${name}\``);
      if (item) return this.termOf(item, from);
      const choice = this.#items.get(name.replace(/_other$/, ''))?.[0];
      if (choice?.type.hasOther) return atom(`${this.termOf(choice, from).code}_other`, 'text');
      throw new Untranslatable(`no row is named \`${name}\``);
    };
    return { answer };
  }

  /** Parses a cell for `use`. What cannot be translated is a loss of `subject`. */
  withXPath<Result>(
    item: Item,
    column: string,
    subject: DraftMap,
    use: (tree: XPath) => Result,
  ): Result | undefined {
    const cell = item.cells.get(column);
    if (!cell) return undefined;
    try {
      const isWord = column !== 'calculation' && column !== 'repeat_count' && (isYes(cell) || isNo(cell));
      return use(parseXPath(isWord ? `${isYes(cell)}()` : cell));
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      const changesVisibility = ['relevant', 'calculation', 'choice_filter'].includes(column);
      this.ledger.lose(subject, `${column} \`${cell}\` was left out: ${error.message}`, {
        changesVisibility,
      });
      return undefined;
    }
  }
}
