import type { Counts, Ledger, YamlMap } from '../imported.ts';
import { KeyMaker } from '../key-maker.ts';
import type { SizeLimits } from './size-limits.ts';
import type { Constant } from './compare-constants.ts';
import type { MadeFiles } from './made-files.ts';
import type { Operand, Translated } from './operands.ts';

/** The expression of a calculated field. */
export interface Formula {
  text: string;
  scope: Namespace;
  /** Rounds its result as the question asks. */
  finish: (value: Translated) => Translated;
  /** What it names, once that has been looked up. */
  needs?: NamedAnswer[];
}

/** What `{name}` can stand for. */
export interface NamedAnswer {
  field: YamlMap;
  /** Lazy, as a calculation's kind is known only once it is translated. */
  operand: () => Operand;
  /** For a repeat, the names inside it. */
  inner?: Namespace;
  /** For a question that became a group, the names in each of its rows. */
  rows?: Namespace[];
  formula?: Formula;
  /** Its default, which SurveyJS gives it even while it is hidden. */
  preset?: Constant;
  /** Its type is one that only the survey's own site knows. */
  isForeign?: boolean;
}

/** A rule that gives a question or a variable its value. */
export interface Setter {
  /** Both are expressions of SurveyJS. */
  value: string;
  condition?: string;
  property: string;
  place: string;
}

/** A rule or a text that names answers, and the part that it belongs to. */
export interface Reader {
  at: YamlMap;
  text: string;
  scope: Namespace;
  isPipe?: boolean;
}

/** What all the steps of one import share. */
export interface SurveyContext {
  ledger: Ledger;
  limits: SizeLimits;
  files: MadeFiles;
  /** How deep the current translation is, counting the calculations that led to it. */
  depth: number;
  counts: Counts;
  /** The first is the language of texts that name none. */
  locales: Set<string>;
  templates: YamlMap[];
  /** The triggers that set a value and have not yet met its question, by its name in lower case. */
  setters: Map<string, (Setter & { name: string })[]>;
  /** The longest answer, where a question sets none. */
  maxTextLength?: number;
  /** Whether SurveyJS clears an answer as soon as it is hidden, and whether it never does. */
  clearsHidden: boolean;
  storesHidden: boolean;
  /** Whether some rule names a question that can be hidden from it. */
  namesHidden: boolean;
  /** The repeats whose entries some rule counts, or names by their place. */
  namesEntries: Set<YamlMap>;
  /** Work that needs every name to be known. */
  later: (() => void)[];
  /** By part, the work on its `when` that is still to be done. */
  conditions: Map<YamlMap, (() => void)[]>;
  readers: Reader[];
  /** Those outside any repeat or group of cells, which are free to move. */
  calculations: NamedAnswer[];
  /** The page, group or repeat around each field. */
  parents: Map<YamlMap, YamlMap>;
  /** The order of the pages and fields, once they are arranged. */
  positions: Map<YamlMap, number>;
  /** Hidden fields that stand for variables which the site around the survey sets. */
  outside: YamlMap[];
}

/** One level of names: the survey, or the inside of a dynamic panel or matrix. */
export class Namespace {
  readonly survey: SurveyContext;
  readonly outer?: Namespace;
  readonly keys: KeyMaker;
  /** Such as `{rowValue}` in one row of a grid, by name in lower case. */
  readonly constants = new Map<string, Constant>();
  /** The repeat whose entries have these names. */
  repeat?: YamlMap;
  /** What a rule writes before a name of this level. */
  prefix?: 'panel' | 'row';
  readonly #variables = new Map<string, NamedAnswer[]>();
  /** By a name in lower case, the first way in which it was written. */
  readonly #spellings = new Map<string, string>();

  constructor(survey: SurveyContext, outer?: Namespace, keys = new KeyMaker()) {
    this.survey = survey;
    this.outer = outer;
    this.keys = keys;
  }

  get top(): Namespace {
    return this.outer?.top ?? this;
  }

  /** Several questions may share a name. */
  declare(name: string, variable: NamedAnswer): void {
    this.#variables.set(name, [...(this.#variables.get(name) ?? []), variable]);
    if (!this.#spellings.has(name.toLowerCase())) this.#spellings.set(name.toLowerCase(), name);
    if (variable.formula?.scope === this && !this.outer) this.survey.calculations.push(variable);
  }

  entries(): [string, NamedAnswer][] {
    return [...this.#variables].flatMap(([name, all]) =>
      all.map((each): [string, NamedAnswer] => [name, each]),
    );
  }

  has(name: string): boolean {
    return this.#variables.has(name);
  }

  /** By the name as it is written, or else in any letter case. */
  find(name: string): NamedAnswer[] {
    const spelling = this.has(name) ? name : this.#spellings.get(name.toLowerCase());
    return this.#variables.get(spelling ?? name) ?? [];
  }

  resolve(name: string): NamedAnswer[] {
    const [, prefix, rest = ''] = /^(panel|row|parentpanel)\.(.+)/i.exec(name) ?? [];
    if (!prefix || !this.outer) return this.top.find(name);
    const isParent = prefix.toLowerCase() === 'parentpanel';
    const levels = this.#levels(isParent ? 'panel' : prefix.toLowerCase());
    return (isParent ? (levels[1] ?? this.outer) : (levels[0] ?? this)).find(rest);
  }

  /** This level and those around it that have this prefix, innermost first. */
  #levels(prefix: string): Namespace[] {
    return [...(this.prefix === prefix ? [this] : []), ...(this.outer ? this.outer.#levels(prefix) : [])];
  }
}

export function settleConditions(part: YamlMap, { conditions }: SurveyContext): void {
  const due = conditions.get(part) ?? [];
  while (due.length > 0) due.shift()!();
}

/** The field and each group, repeat and page around it, innermost first. */
export function lineageOf(field: YamlMap, survey: SurveyContext): YamlMap[] {
  const parent = survey.parents.get(field);
  return [field, ...(parent ? lineageOf(parent, survey) : [])];
}
