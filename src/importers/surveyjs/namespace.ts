import type { Counts, Ledger, YamlMap } from '../imported.ts';
import { KeyMaker } from '../key-maker.ts';
import type { SizeLimits } from './size-limits.ts';
import type { Operand } from './operands.ts';

/** What `{name}` can stand for. */
export interface NamedAnswer {
  field: YamlMap;
  /** Lazy, as a calculation's kind is known only once it is translated. */
  operand: () => Operand;
  /** For a repeat, the names inside it. */
  inner?: Namespace;
  /** SurveyJS gives it a value even while it is hidden. */
  outlastsHiding?: boolean;
}

/** What all the steps of one import share. */
export interface SurveyContext {
  ledger: Ledger;
  limits: SizeLimits;
  /** How deep the current translation is, counting the calculations that led to it. */
  depth: number;
  counts: Counts;
  /** The first is the language of texts that name none. */
  locales: Set<string>;
  templates: YamlMap[];
  /** Work that needs every name to be known. */
  later: (() => void)[];
  /** The page, group or repeat around each field. */
  parents: Map<YamlMap, YamlMap>;
  /** Hidden fields that stand for variables which the site around the survey sets. */
  outside: YamlMap[];
}

/** One level of names: the survey, or the inside of a dynamic panel or matrix. */
export class Namespace {
  readonly survey: SurveyContext;
  readonly outer?: Namespace;
  readonly keys: KeyMaker;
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
    return (prefix.toLowerCase() === 'parentpanel' ? this.outer : this).find(rest);
  }
}

/** The field and each group, repeat and page around it, innermost first. */
export function lineageOf(field: YamlMap, survey: SurveyContext): YamlMap[] {
  const parent = survey.parents.get(field);
  return [field, ...(parent ? lineageOf(parent, survey) : [])];
}
