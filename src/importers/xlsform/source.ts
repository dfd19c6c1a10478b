/** What every row needs to know of the whole workbook: who `${name}` is, the lists and the languages. */
import type { DraftMap, Ledger } from '../draft.ts';
import { literal } from '../names.ts';
import type { Languages } from './languages.ts';
import { repeatsAround, type Item } from './outline.ts';
import { atom, type Kind, type Term } from './terms.ts';
import type { Names } from './translate.ts';
import { isNo, isYes, type Row } from './workbook.ts';
import { namesIn, parseXPath, Untranslatable, type XPath } from './xpath.ts';

const CHOICE_NAME = /^jr:choice-name\(\s*\$\{([^{}]*)\}\s*,\s*['"‘’“”]\s*\$\{\1\}\s*['"‘’“”]\s*\)$/;

export function choiceValue({ cells }: Row): string | undefined {
  return cells.get('name') ?? cells.get('value');
}

export class Source {
  readonly ledger: Ledger;
  readonly languages: Languages;
  /** What each calculation gives, once it is translated, or that it left an empty field. */
  readonly results = new Map<Item, Kind | 'lost'>();
  readonly #order: Map<Item, number>;
  readonly #items: Map<string, Item[]>;
  readonly #lists: Map<string | undefined, Row[]>;
  readonly #values = new Map<Item, Set<string>>();
  readonly #mentioned: Set<string>;
  readonly #reported = new Set<string>();

  constructor(items: Item[], choices: Row[], languages: Languages, ledger: Ledger) {
    this.ledger = ledger;
    this.languages = languages;
    this.#order = new Map(items.map((item, index) => [item, index]));
    this.#items = Map.groupBy(
      items.filter(({ cells }) => cells.has('name')),
      ({ name }) => name,
    );
    this.#lists = Map.groupBy(choices, ({ cells }) => cells.get('list_name'));
    const cells = [...items, ...choices].flatMap((row) => [...row.cells.values()]);
    this.#mentioned = new Set(cells.flatMap(namesIn));
  }

  /** Reports a loss that holds for the whole form, at the first place where it is met. */
  loseOnce(subject: DraftMap, message: string, place: string): void {
    if (!this.#reported.has(message)) this.ledger.lose(subject, message, { place });
    this.#reported.add(message);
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
    const result = this.results.get(item);
    return {
      ...atom(path, result && result !== 'lost' ? result : type.kind),
      isAnswer: true,
      isTyped: type.keys.type === 'text' && !result,
      isWhole: type.keys.step === 1 && !result,
      values: this.#values.get(item),
    };
  }

  /** `_other` is the text beside the choice of an `or_other` question. */
  #find(name: string): { item: Item; suffix?: string } {
    const [item, twin] = (this.#items.get(name) ?? []).filter(({ type }) => type.keys.type !== 'group');
    if (twin) throw new Untranslatable(`more than one row is named \`${name}\``);
    if (item) return { item };
    const choice = this.#items.get(name.replace(/_other$/, ''))?.[0];
    if (choice?.type.hasOther) return { item: choice, suffix: '_other' };
    throw new Untranslatable(`no question is named \`${name}\``);
  }

  /** What shows `${name}` in a text. A pipe shows a choice's label, so it needs no `jr:choice-name`. */
  pipeOf(name: string, from: Item): string {
    const { item, suffix = '' } = this.#find(name);
    const choice = CHOICE_NAME.exec(item.cells.get('calculation') ?? '')?.[1];
    return this.termOf(choice ? this.#find(choice).item : item, from).code + suffix;
  }

  /** A rule that names a field which stays empty would hide its question, or refuse every answer. */
  #namesIn(from: Item, column: string, subject: DraftMap): Names {
    const answer = (name: string): Term => {
      const { item, suffix } = this.#find(name);
      if (column !== 'constraint' && this.#order.get(item)! >= this.#order.get(from)!)
        throw new Untranslatable(`\`${name}\` does not come before it`);
      if (item.type.isMetadata || this.results.get(item) === 'lost')
        throw new Untranslatable(`it needs \`${name}\`, which has no value here`);
      const term = this.termOf(item, from);
      return suffix ? { ...atom(term.code + suffix, 'text'), isTyped: true } : term;
    };
    const differs = (how: string): void =>
      this.ledger.lose(subject, `${column} \`${from.cells.get(column)!}\` now ${how}`, {
        changesVisibility: true,
      });
    return { answer, differs };
  }

  /** Parses a cell for `use`. What cannot be translated is a loss of `subject`. */
  withXPath<Result>(
    item: Item,
    column: string,
    subject: DraftMap,
    use: (tree: XPath, names: Names) => Result,
  ): Result | undefined {
    const cell = item.cells.get(column);
    if (!cell) return undefined;
    try {
      const isWord = column !== 'calculation' && column !== 'repeat_count' && (isYes(cell) || isNo(cell));
      return use(parseXPath(isWord ? `${isYes(cell)}()` : cell), this.#namesIn(item, column, subject));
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
