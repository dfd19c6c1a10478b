/** What every row needs to know of the whole workbook: which row `${name}` means, the lists and the languages. */
import type { YamlMap, Ledger } from '../imported.ts';
import { literal, tryTranslating, Untranslatable } from '../expressions.ts';
import type { Languages } from './languages.ts';
import { repeatsAround, type OutlineItem } from './outline.ts';
import { atom, type XPathType, type Fragment } from './fragments.ts';
import type { XPathContext } from './translate.ts';
import { isNo, isYes, type SheetRow } from './workbook.ts';
import { namesIn, parseXPath, type XPath } from './xpath.ts';
import { isGroup, takes } from '../ask-type.ts';

const CHOICE_NAME = /^jr:choice-name\(\s*\$\{([^{}]*)\}\s*,\s*['"‘’“”]\s*\$\{\1\}\s*['"‘’“”]\s*\)$/;

export function choiceValue({ cells }: SheetRow): string | undefined {
  return cells.get('name') ?? cells.get('value');
}

export class WorkbookIndex {
  readonly ledger: Ledger;
  readonly languages: Languages;
  /** What each calculation gives, once it is translated, or that it left an empty field. */
  readonly results = new Map<OutlineItem, XPathType | 'lost'>();
  readonly #order: Map<OutlineItem, number>;
  readonly #items: Map<string, OutlineItem[]>;
  readonly #lists: Map<string | undefined, SheetRow[]>;
  readonly #values = new Map<OutlineItem, Set<string>>();
  readonly #mentioned: Set<string>;
  readonly #reported = new Set<string>();

  constructor(items: OutlineItem[], choices: SheetRow[], languages: Languages, ledger: Ledger) {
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
  loseOnce(subject: YamlMap, message: string, place: string): void {
    if (!this.#reported.has(message)) this.ledger.lose(subject, message, place);
    this.#reported.add(message);
  }

  isMentioned({ name }: OutlineItem): boolean {
    return this.#mentioned.has(name);
  }

  choicesOf({ type: { list }, place }: OutlineItem): SheetRow[] {
    const rows = this.#lists.get(list);
    if (rows) return rows;
    const cause = this.#lists.size
      ? 'is not on the choices sheet'
      : 'needs a sheet named choices, which is missing or empty';
    throw new Error(`${place}: the list \`${list!}\` ${cause}.`);
  }

  /** An item's answer, as an expression at `from` names it. */
  fragmentOf(item: OutlineItem, from: OutlineItem): Fragment {
    const shared = repeatsAround(from);
    const inside = repeatsAround(item).filter((repeat) => !shared.includes(repeat));
    const { parent, key, type } = item;
    const row = key === item.name ? `.${key}` : `[${literal(item.name)}]`;
    const last = parent?.matrixRows ? parent.key + row : key;
    const path = [...inside.map((repeat) => repeat.key), last].join('.');
    if (inside.length) return atom(path, 'list');
    if (type.list && !this.#values.has(item)) {
      const values = this.choicesOf(item).flatMap((choice) => choiceValue(choice) ?? []);
      this.#values.set(item, new Set(type.hasOther ? [...values, 'other'] : values));
    }
    const result = this.results.get(item);
    return {
      ...atom(path, result && result !== 'lost' ? result : type.kind),
      isAnswer: true,
      isTyped: takes(type.keys, 'pattern') && !result,
      isWhole: type.keys.step === 1 && !result,
      values: this.#values.get(item),
    };
  }

  /** `_other` is the text beside the choice of an `or_other` question. */
  #find(name: string): { item: OutlineItem; suffix?: string } {
    const [item, twin] = (this.#items.get(name) ?? []).filter(({ type }) => !isGroup(type.keys));
    if (twin) throw new Untranslatable(`more than one row is named \`${name}\``);
    if (item) return { item };
    const choice = this.#items.get(name.replace(/_other$/, ''))?.[0];
    if (choice?.type.hasOther) return { item: choice, suffix: '_other' };
    throw new Untranslatable(`no question is named \`${name}\``);
  }

  /** What shows `${name}` in a text. A pipe shows a choice's label, so it needs no `jr:choice-name`. */
  pipeOf(name: string, from: OutlineItem): string {
    const { item, suffix = '' } = this.#find(name);
    const choice = CHOICE_NAME.exec(item.cells.get('calculation') ?? '')?.[1];
    return this.fragmentOf(choice ? this.#find(choice).item : item, from).code + suffix;
  }

  #contextOf(from: OutlineItem, column: string, subject: YamlMap): XPathContext {
    const answer = (name: string): Fragment => {
      const { item, suffix } = this.#find(name);
      if (column !== 'constraint' && this.#order.get(item)! >= this.#order.get(from)!)
        throw new Untranslatable(`\`${name}\` does not come before it`);
      // A rule that names a field which stays empty would hide its question, or refuse every answer.
      if (item.type.isMetadata || this.results.get(item) === 'lost')
        throw new Untranslatable(`it needs \`${name}\`, which has no value here`);
      const fragment = this.fragmentOf(item, from);
      return suffix ? { ...atom(fragment.code + suffix, 'text'), isTyped: true } : fragment;
    };
    const differs = (how: string): void =>
      this.ledger.lose(subject, `${column} \`${from.cells.get(column)!}\` now ${how}`);
    return { answer, differs };
  }

  /** Parses a cell for `use`. What cannot be translated is a loss of `subject`. */
  withXPath<Result>(
    item: OutlineItem,
    column: string,
    subject: YamlMap,
    use: (tree: XPath, context: XPathContext) => Result,
  ): Result | undefined {
    const cell = item.cells.get(column);
    if (!cell) return undefined;
    const isWord = column !== 'calculation' && column !== 'repeat_count' && (isYes(cell) || isNo(cell));
    return tryTranslating(
      () => use(parseXPath(isWord ? `${isYes(cell)}()` : cell), this.#contextOf(item, column, subject)),
      (why) => this.ledger.lose(subject, `${column} \`${cell}\` was left out: ${why}`),
    );
  }
}
