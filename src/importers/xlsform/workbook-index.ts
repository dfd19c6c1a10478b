/** What every row needs to know of the whole workbook, and of the definition so far. */
import type { YamlMap, Ledger } from '../imported.ts';
import { literal, type Untranslatable } from '../expressions.ts';
import { KeyMaker } from '../key-maker.ts';
import type { Attachments } from './attachments.ts';
import type { ChoiceLists } from './choice-lists.ts';
import type { Languages } from './languages.ts';
import { Faulty } from './logic/failures.ts';
import type { Fragment, Traits } from './logic/fragments.ts';
import { namesIn, rowNamed } from './logic/xpath.ts';
import type { OutlineItem } from './outline.ts';
import { RULE_COLUMNS, type References } from './references.ts';

const CHOICE_NAME = /^jr:choice-name\(\s*\$\{([^{}]*)\}\s*,\s*['"‘’“”]\s*\$\{\1\}\s*['"‘’“”]\s*\)$/;

export interface Parts {
  ledger: Ledger;
  languages: Languages;
  references: References;
  lists: ChoiceLists;
  attachments: Attachments;
  /** That of the settings, or empty. */
  version: string;
}

/** The form, or a repeat. */
export interface Level {
  fields: YamlMap[];
  checks: YamlMap[];
}

export class WorkbookIndex implements Parts {
  readonly ledger: Ledger;
  readonly languages: Languages;
  readonly references: References;
  readonly lists: ChoiceLists;
  readonly attachments: Attachments;
  readonly version: string;
  /** What each calculation gives, once it is translated, or why it left an empty field. */
  readonly results = new Map<OutlineItem, Traits | Untranslatable>();
  /** Of each row whose `relevant` has been read. Absent where it was left out. */
  readonly conditions = new Map<OutlineItem, { condition?: Fragment | undefined; holders: YamlMap[] }>();
  readonly fields = new Map<OutlineItem, YamlMap>();
  /** Fields that a rule needed, which go before the next one. */
  readonly parts: YamlMap[] = [];
  /** Fields that go straight after the one being made. */
  readonly followers: YamlMap[] = [];
  /** The fields that the importer made up, by their place and meaning, so that each is made once. */
  readonly madeUp = new Map<string, { field: YamlMap; isPlaced: boolean }>();
  /** What must wait until every field is known. */
  readonly lastSteps: (() => void)[] = [];
  readonly keys = new KeyMaker();
  readonly #levels = new Map<OutlineItem | undefined, Level>();
  readonly #order: Map<string, number>;
  readonly #mentioned: Set<string>;

  /** `items` are in the order of the definition. */
  constructor(items: OutlineItem[], parts: Parts) {
    this.ledger = parts.ledger;
    this.languages = parts.languages;
    this.references = parts.references;
    this.lists = parts.lists;
    this.attachments = parts.attachments;
    this.version = parts.version;
    this.#order = new Map(items.map((item, index) => [item.place, index]));
    for (const { key, type } of items)
      for (const each of type.hasOther ? [key, `${key}_other`] : [key]) this.keys.take(each);
    const texts = items.flatMap(({ cells }) => [...cells].filter(([column]) => /^(label|hint)/.test(column)));
    const tested = items.flatMap((item) =>
      RULE_COLUMNS.flatMap((column) => parts.references.inCell(item, column)),
    );
    this.#mentioned = new Set([
      ...texts.flatMap(([, cell]) => namesIn(cell)),
      ...tested.flatMap(({ item }) => (item?.type.isIdentity ? item.name : [])),
    ]);
  }

  levelOf(repeat: OutlineItem | undefined): Level {
    if (!this.#levels.has(repeat)) this.#levels.set(repeat, { fields: [], checks: [] });
    return this.#levels.get(repeat)!;
  }

  isBefore(item: OutlineItem, other: OutlineItem): boolean {
    return this.#order.get(item.place)! < this.#order.get(other.place)!;
  }

  /** Whether a text or a rule needs a field for it. */
  isMentioned({ name }: OutlineItem): boolean {
    return this.#mentioned.has(name);
  }

  /** An item's answer, as its own level names it. */
  codeOf({ parent, key, name }: OutlineItem): string {
    if (!parent?.matrixRows) return key;
    return parent.key + (key === name ? `.${key}` : `[${literal(name)}]`);
  }

  /** What shows `${name}` in a text. A pipe shows a choice's label, so it needs no `jr:choice-name`. */
  pipeOf(name: string, from: OutlineItem): string {
    const named = this.references.resolve(rowNamed(name), from);
    const choice = CHOICE_NAME.exec(named.item!.cells.get('calculation') ?? '')?.[1];
    const shown = choice ? this.references.resolve(rowNamed(choice), from) : named;
    const { item, spans, isOther } = shown.item!.cells.has('calculation') ? named : shown;
    if (item!.children.length > 0 && item!.type.kind !== 'repeat') throw new Faulty(`\`${name}\` is a group`);
    const repeats = spans.map(({ repeat }) => repeat).filter((repeat) => repeat !== item);
    return [...repeats, item!].map((each) => this.codeOf(each)).join('.') + (isOther ? '_other' : '');
  }
}
