import type { DraftMap, Imported, Ledger } from '../draft.ts';
import { KeyMaker } from '../names.ts';
import type { Budget } from './budget.ts';

export type Constant = string | number | boolean | undefined | Constant[];

/** One possible answer: as SurveyJS stores it, and as an expression here writes it. */
export interface Choice {
  value: Constant;
  code: string;
}

/** A translated expression whose value depends on the answers. */
export interface Operand {
  code: string;
  kind: 'choice' | 'list' | 'number' | 'text' | 'date' | 'test' | 'other';
  choices?: Choice[];
  /** Turns a constant that it is compared with into one of its own values. */
  read?: (constant: Constant) => Constant;
  /** Present when it is just an answer. */
  field?: DraftMap;
}

/** What `{name}` can stand for. */
export interface Variable {
  field: DraftMap;
  /** Lazy, as a calculation's kind is known only once it is translated. */
  operand: () => Operand;
  /** The level inside a repeat. */
  inner?: Scope;
  /** SurveyJS gives it a value even while it is hidden. */
  outlastsHiding?: boolean;
}

/** What one import shares. */
export interface Survey {
  ledger: Ledger;
  budget: Budget;
  /** Of the expression in hand, with the calculations that led to it. */
  depth: number;
  counts: Imported['source'];
  /** The first is the language of texts that name none. */
  locales: Set<string>;
  templates: DraftMap[];
  /** Work that needs every name to be known. */
  later: (() => void)[];
  /** The page, group or repeat around each field. */
  parents: Map<DraftMap, DraftMap>;
  /** Hidden fields that stand for variables which the site around the survey sets. */
  outside: DraftMap[];
}

/** One level of names: the survey, or the inside of a dynamic panel or matrix. */
export class Scope {
  readonly survey: Survey;
  readonly outer?: Scope;
  readonly keys: KeyMaker;
  readonly #variables = new Map<string, Variable[]>();
  /** By a name in lower case, the first way in which it was written. */
  readonly #spellings = new Map<string, string>();

  constructor(survey: Survey, outer?: Scope, keys = new KeyMaker()) {
    this.survey = survey;
    this.outer = outer;
    this.keys = keys;
  }

  get top(): Scope {
    return this.outer?.top ?? this;
  }

  /** Several questions may share a name. */
  declare(name: string, variable: Variable): void {
    this.#variables.set(name, [...(this.#variables.get(name) ?? []), variable]);
    if (!this.#spellings.has(name.toLowerCase())) this.#spellings.set(name.toLowerCase(), name);
  }

  has(name: string): boolean {
    return this.#variables.has(name);
  }

  /** By the name as it is written, or else in any letter case. */
  find(name: string): Variable[] {
    const spelling = this.has(name) ? name : this.#spellings.get(name.toLowerCase());
    return this.#variables.get(spelling ?? name) ?? [];
  }

  resolve(name: string): Variable[] {
    const [, prefix, rest = ''] = /^(panel|row|parentpanel)\.(.+)/i.exec(name) ?? [];
    if (!prefix || !this.outer) return this.top.find(name);
    return (prefix.toLowerCase() === 'parentpanel' ? this.outer : this).find(rest);
  }
}

/** The field and each group, repeat and page around it, innermost first. */
export function lineageOf(field: DraftMap, survey: Survey): DraftMap[] {
  const parent = survey.parents.get(field);
  return [field, ...(parent ? lineageOf(parent, survey) : [])];
}
