/** Evaluates a rule with the real operators, while only some of the answers are chosen. */
import { bareScope } from '../../engine/bare-scope.ts';
import { asksScope, type Expression, type Rule } from '../../engine/expression.ts';
import { listOf } from '../../engine/input.ts';
import * as operators from '../../engine/operators.ts';
import { findEntry, type OutlineField, type Viewpoint } from './outline.ts';
import { GIVEN, Stretch, Unknown, type Unknowns } from './unknowns.ts';
import type { Outcome } from '../../engine/submission.ts';

/** A value that no choice settles. As a condition it may be true, and it may be false. */
const OPEN = Symbol('open');

/** A value that waits for a choice. `likely` has the values that the rule compares it with. */
export class Wait {
  readonly unknown: Unknown;
  likely: unknown[] = [];

  constructor(unknown: Unknown) {
    this.unknown = unknown;
  }
}

/** Calculated fields that one value may pass through, which keeps the stack shallow. */
const MAX_CALCULATIONS = 16;

function isSettled(value: unknown): boolean {
  return value !== OPEN && value !== GIVEN && !(value instanceof Wait) && !(value instanceof Stretch);
}

const NO_ANSWERS = bareScope({});
const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge', 'among'];

/** A stretch of numbers settles a comparison with numbers outside it, and nothing else. */
function withStandIns(operator: string, args: unknown[]): unknown[] {
  return args.map((value, index) => {
    if (!(value instanceof Stretch)) return value;
    const other = args[1 - index];
    if (!COMPARISONS.includes(operator)) return GIVEN;
    return other instanceof Wait ? value : (value.standIn(listOf(other)) ?? GIVEN);
  });
}

export class Trial {
  readonly chosen = new Map<Unknown, unknown>();
  /** The work that is left. Without any, everything is open. */
  steps = 0;
  /** What `outcome()` gives. Without it, that is open. */
  outcome: Outcome | undefined;
  readonly #unknownsOf: (entry: OutlineField) => Unknowns;
  readonly #ignored: Set<Rule>;
  #calculations = 0;

  constructor(unknownsOf: (entry: OutlineField) => Unknowns, ignored: Set<Rule>) {
    this.#unknownsOf = unknownsOf;
    this.#ignored = ignored;
  }

  /** Whether a condition holds. One false part decides an `and`, whatever the others wait for. */
  truth(tree: Expression, view: Viewpoint): boolean | Wait | typeof OPEN {
    const [operator, ...args] = Array.isArray(tree) ? tree : [];
    if (operator === 'not') {
      const inner = this.truth(args[0]!, view);
      return typeof inner === 'boolean' ? !inner : inner;
    }
    if (operator !== 'and' && operator !== 'or') {
      const value = this.#value(tree, view);
      return value instanceof Wait ? value : isSettled(value) ? !!value : OPEN;
    }
    const decisive = operator === 'or';
    let result: boolean | Wait | typeof OPEN = !decisive;
    for (const argument of args) {
      const part = this.truth(argument, view);
      if (part === decisive) return part;
      if (typeof part !== 'boolean' && !(result instanceof Wait)) result = part;
    }
    return result;
  }

  /** With `only`, a multiselect is read for just those options; with `'any'`, until one is found. */
  #value(tree: Expression, view: Viewpoint, only?: unknown[] | 'any'): unknown {
    if (--this.steps < 0) return OPEN;
    if (!Array.isArray(tree)) return tree;
    const [operator, ...terms] = tree;
    if (operator === 'get') return this.#answer(terms, view, only);
    if (asksScope(operator)) return OPEN;
    if (operator === 'outcome') return this.outcome ?? OPEN;
    const first = terms[0]!;
    let args: unknown[];
    if (operator === 'answered') args = [this.#value(first, view, 'any')];
    else if (operator === 'among') {
      const left = this.#value(first, view);
      args = [left, this.#value(terms[1]!, view, isSettled(left) ? listOf(left) : undefined)];
    } else args = terms.map((term) => this.#value(term, view));

    args = withStandIns(operator, args);
    if (operator === 'answered' && args[0] === GIVEN) return true;
    if (args.includes(OPEN) || args.includes(GIVEN)) return OPEN;
    const wait = args.find((value) => value instanceof Wait);
    if (!wait) return operators[operator](args, NO_ANSWERS);
    if (operator === 'eq' || operator === 'among') wait.likely = args.filter(isSettled).flatMap(listOf);
    return wait;
  }

  #read(unknown: Unknown): unknown {
    this.steps--;
    return this.chosen.has(unknown) ? this.chosen.get(unknown) : new Wait(unknown);
  }

  #answer([key, ...parts]: Expression[], view: Viewpoint, only?: unknown[] | 'any'): unknown {
    const entry = findEntry(key as string, view);
    if (!entry) return OPEN;
    const unknowns = this.#unknownsOf(entry);
    const { rows, value: rule } = entry.field;
    if (unknowns instanceof Unknown) {
      const value = this.#read(unknowns);
      if (value !== GIVEN) return value;
      if (rule) return this.#calculate(rule, entry);
      // A list may be there and yet be empty.
      return parts.length > 0 || entry.inner ? OPEN : GIVEN;
    }
    const isMatrix = !!rows;
    if (parts.length > 0) return isMatrix ? this.#read(unknowns.get(parts[0] as string)!) : OPEN;
    const found: [string, unknown][] = [];
    for (const name of Array.isArray(only) ? (only as string[]) : unknowns.keys()) {
      const part = unknowns.get(name);
      const value = part && this.#read(part);
      if (value instanceof Wait) return value;
      if (value === undefined) continue;
      found.push([name, value]);
      if (only === 'any') break;
    }
    if (found.length === 0) return undefined;
    return isMatrix ? Object.fromEntries(found) : found.map(([name]) => name);
  }

  #calculate(rule: Rule, entry: OutlineField): unknown {
    if (this.#ignored.has(rule) || this.#calculations === MAX_CALCULATIONS) return OPEN;
    this.#calculations++;
    const value = this.#value(rule.tree, entry);
    this.#calculations--;
    return value;
  }
}
