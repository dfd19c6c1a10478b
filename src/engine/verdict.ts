import type { AnswerType, AnswerTypes, Asking } from './answer-type.ts';
import type { LocalisedForm } from './localised-form.ts';
import type { Expression, Operator } from './expression.ts';
import type { BrokenRule, Fault } from './faults.ts';
import type { Check, Field, FieldOf, FieldType, Repeat } from './form.ts';
import type { Input } from './input.ts';
import type { KeywordCheck } from './keywords.ts';
import type { Answer, Answers, Outcome } from './submission.ts';

export type Operation = (args: unknown[], scope: Scope) => unknown;

/** A type whose answer is made from other fields. */
export interface ComposedType<Type extends FieldType = FieldType> extends AnswerType<unknown, Type> {
  /** Takes the place of `read`. It runs even when the field is hidden. */
  compose(raw: unknown, slot: Slot<FieldOf<Type>>): unknown;
}

/** The code that a form needs. The server has all of it; a page's script has only what its form uses. */
export interface Engine {
  types: AnswerTypes;
  check: KeywordCheck;
  operators: Partial<Record<Operator, Operation>>;
  pipe?: (text: string, scope: Scope) => string;
  runChecks?: (checks: Check[], scope: Scope) => void;
  /** May take hidden options out of the input for a choice, before it is read. */
  dropStale?: (slot: Slot) => void;
  /** Fits an error's message to its field. A page needs none, as its messages come fitted. */
  fitMessage?: (localised: LocalisedForm, field: Field, brokenRule: BrokenRule) => string;
  meter?: Meter;
}

/** Is told of the work that a short request can multiply, and throws when there has been too much. */
export interface Meter {
  instance(repeat: Repeat): void;
  /** An expression goes through this answer. */
  read(value: unknown): void;
  /** Text that the sender did not send: a copy of an answer, or a message. */
  wrote(text: unknown): void;
  spend(steps: number): void;
}

/** One field at one place: a field of a repeat has a slot in each instance. */
export interface Slot<Own = Field> extends Asking {
  field: Own;
  /** Absent where the field takes no answer. */
  type?: AnswerType & Partial<ComposedType>;
  /** Such as `guests[1].name`. */
  path: string;
  page: number;
  scope: Scope;
  /** The group or repeat around it. */
  parent?: Slot;
  shown: boolean;
  /** Set only when the field is shown and validly answered. */
  value?: Answer;
  fault?: Fault;
  /** The page from which the fault counts, where a check names fields after this one. */
  duePage?: number;
  instances?: Scope[];
}

export type RepeatSlot = Slot<Repeat> & { instances: Scope[] };

export function isRepeatSlot(slot: Slot | undefined): slot is RepeatSlot {
  return !!slot?.instances;
}

/** One level of keys: the form itself, or an instance of a repeat. */
export interface Scope {
  engine: Engine;
  localised: LocalisedForm;
  now: number;
  /** Every slot of the form so far, by path, in the order of asking. */
  slots: Map<string, Slot>;
  /** Empty, or such as `guests[1].`. */
  prefix: string;
  outer?: Scope;
  /** Tells an instance's fields from the next one's, as in `Guest 2: `. */
  title: string;
  input: Input;
  answers: Answers;
  /** What became of the response, once it is stored. */
  outcome?: Outcome;
  /** On the waiting list, from 1. */
  position?: number;
  /** Its receipt is going out, so the ending may say so. */
  isMailed?: boolean;
}

export interface Verdict extends Scope {
  faults: Fault[];
  /** The key of the quota that turns these answers away. */
  fullQuota?: string;
}

/** A bare key means the same instance, and then each level around it. */
export function findSlot(scope: Scope, key: string): Slot | undefined {
  return scope.slots.get(scope.prefix + key) ?? (scope.outer && findSlot(scope.outer, key));
}

export function evaluate(tree: Expression, scope: Scope): unknown {
  if (!Array.isArray(tree)) return tree;
  const args: unknown[] = [];
  for (let index = 1; index < tree.length; index++) args.push(evaluate(tree[index]!, scope));
  return scope.engine.operators[tree[0]]!(args, scope);
}

/** Whether a page, field, option or ending applies. */
export function applies({ when }: Pick<Field, 'when'>, scope: Scope): boolean {
  return !when || !!evaluate(when.tree, scope);
}
