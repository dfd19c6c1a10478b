import type { Expression, Operator } from '../../engine/expression.ts';

/** An expression as it was written. `at` is an index into its source. */
export type Term = Literal | OperatorCall;

export interface Literal {
  at: number;
  value: string | number | boolean;
  /** The value as text, spelt as the author did: `01` for the number 1. */
  typed: string;
}

export interface OperatorCall {
  at: number;
  operator: Operator;
  args: Term[];
}

export function isLiteral(term: Term): term is Literal {
  return 'value' in term;
}

export function treeOf(term: Term): Expression {
  return isLiteral(term) ? term.value : [term.operator, ...term.args.map(treeOf)];
}

/** The first mistake in an expression ends the work on it, because the rest would be guesswork. */
export class Mistake extends Error {
  readonly at: number;
  /** Absent when the cause lies elsewhere in the file, and is reported there. */
  readonly fix: string | undefined;

  constructor(at: number, message: string, fix?: string) {
    super(message);
    this.at = at;
    this.fix = fix;
  }
}

/** Gives the mistake that `work` throws in place of its result. */
export function attempt<T>(work: () => T): T | Mistake {
  try {
    return work();
  } catch (error) {
    if (error instanceof Mistake) return error;
    throw error;
  }
}
