/**
 * The expression language, one export an operator, so that a page's script holds only those it uses.
 * An unanswered field is `undefined`, and so is a sum or comparison that needs it. A `when` takes that
 * as false, while a check waits for the answer.
 */
import { isRecord, listOf } from './input.ts';
import { own } from './submission.ts';
import { findSlot, type Meter, type Operation } from './verdict.ts';
import { ANSWER_PARTS } from './uses.ts';

export * from './operators/dates.ts';
export * from './operators/fields.ts';
export * from './operators/numbers.ts';
export * from './operators/text.ts';

/** Numbers, or ISO dates and times, which sort as text. */
type Ordered = [number, number];

function isUnknown(args: unknown[]): boolean {
  return args.includes(undefined);
}

function member(value: unknown, name: unknown, meter?: Meter): unknown {
  if (!Array.isArray(value)) return isRecord(value) ? own(value, name as string) : undefined;
  if (typeof name === 'number') return value[name];
  meter?.read(value);
  return value.flatMap((item) => member(item, name, meter) ?? []);
}

function compare(args: unknown[], test: (a: number, b: number) => boolean): boolean | undefined {
  return isUnknown(args) ? undefined : test(...(args as Ordered));
}

export const get: Operation = ([key, ...members], scope) => {
  const { meter } = scope.engine;
  let value: unknown = findSlot(scope, key as string)?.value;
  if (ANSWER_PARTS) for (const name of members) value = member(value, name, meter);
  meter?.read(value);
  return value;
};
export const list: Operation = (args) => args.flatMap(listOf);

/** The build has moved the parts of `guests.age` behind the place, so that an instance with no age still counts. */
export const at: Operation = ([items, place, ...members]) =>
  members.reduce((value, name) => member(value, name), listOf(items)[place as number]);

export const distinct: Operation = ([items]) => [...new Set(listOf(items))];

/** Both lists are written out, and as long as each other. */
export const lookup: Operation = ([wanted, keys, results], { engine }) => {
  engine.meter?.read(keys);
  return listOf(results)[listOf(keys).indexOf(wanted)];
};

export const eq: Operation = (args) => compare(args, (a, b) => a === b);
export const ne: Operation = (args, scope) => !eq(args, scope);
export const lt: Operation = (args) => compare(args, (a, b) => a < b);
export const le: Operation = (args) => compare(args, (a, b) => a <= b);
export const gt: Operation = (args) => compare(args, (a, b) => a > b);
export const ge: Operation = (args) => compare(args, (a, b) => a >= b);

/** These two take any number of arguments, so a long chain is not a deep one. */
export const and: Operation = (args) => (args.includes(false) ? false : isUnknown(args) ? undefined : true);
export const or: Operation = (args) =>
  args.includes(true) ? true : args.includes(false) ? false : undefined;
export const not: Operation = ([value]) => !value;

/** `x in list`. With a list on the left too, any shared value will do. */
export const among: Operation = ([wanted, values]) => {
  if (!Array.isArray(wanted)) return wanted === undefined ? wanted : listOf(values).includes(wanted);
  const offered = new Set(listOf(values));
  return wanted.some((value) => offered.has(value));
};

export const answered: Operation = ([value]) => listOf(value).length > 0;
/** A file is one thing; a matrix has its answered rows, which hold text even if one is called `size`. */
export const count: Operation = ([value]) =>
  (isRecord(value) && typeof value.size !== 'number' ? Object.keys(value) : listOf(value)).length;

/** `if(condition, then, else)`. */
export const choose: Operation = ([condition, then, otherwise]) => (condition ? then : otherwise);

export const outcome: Operation = (_args, scope) => scope.outcome ?? 'complete';
