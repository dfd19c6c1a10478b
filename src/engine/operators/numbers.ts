import {
  decimalOf,
  numberOf,
  plus,
  quotient,
  raised,
  remainder,
  times,
  withDecimals,
  type Decimal,
} from '../decimal.ts';
import { isRecord, listOf } from '../input.ts';
import { tidy } from '../tidy.ts';
import type { Operation } from '../verdict.ts';

/** Past this, the digits of an exact power cost more than they tell. */
const LARGEST_EXACT_POWER = 1000;

/** Text counts as the number that it spells. Without a number for each argument, the result is unknown. */
function exactly(args: unknown[], work: (...operands: Decimal[]) => Decimal | undefined): number | undefined {
  const numbers = args.map(Number);
  return numbers.every(isFinite) ? numberOf(work(...numbers.map(decimalOf))) : undefined;
}

/** Rounds what JavaScript worked out. */
function settled(value: number): number | undefined {
  return isFinite(value) ? numberOf(decimalOf(value)) : undefined;
}

export const add: Operation = (args) => exactly(args, plus);
export const subtract: Operation = ([a, b]) => exactly([a, -Number(b)], plus);
export const multiply: Operation = (args) => exactly(args, times);
export const divide: Operation = (args) => exactly(args, quotient);
export const mod: Operation = (args) => exactly(args, remainder);

export const abs: Operation = ([value]) => settled(Math.abs(Number(value)));
export const floor: Operation = ([value]) => settled(Math.floor(Number(value)));
export const ceil: Operation = ([value]) => settled(Math.ceil(Number(value)));
export const trunc: Operation = ([value]) => settled(Math.trunc(Number(value)));
export const sqrt: Operation = ([value]) => settled(Math.sqrt(Number(value)));

/** Halves go away from zero, as in a spreadsheet. */
export const round: Operation = (args) => exactly(args, (value) => withDecimals(value, Number(args[1] ?? 0)));

export const pow: Operation = (args, { engine }) => {
  const [base, power] = args.map(Number) as [number, number];
  if (!Number.isInteger(power) || Math.abs(power) > LARGEST_EXACT_POWER) return settled(base ** power);
  engine.meter?.spend(Math.abs(power) * 10);
  return exactly([base], (value) => raised(value, power));
};

/** What is answered among numbers, lists and matrices. An option counts as the number that it spells, and true as 1. */
function numbersIn(args: unknown[]): number[] {
  return args.flatMap((value) => (isRecord(value) ? Object.values(value) : listOf(value))).map(Number);
}

function totalOf(numbers: number[]): Decimal | undefined {
  return numbers.every(isFinite) ? numbers.map(decimalOf).reduce(plus, decimalOf(0)) : undefined;
}

function extreme(args: unknown[], pick: (a: number, b: number) => number): number | undefined {
  const numbers = numbersIn(args);
  return numbers.length ? settled(numbers.reduce((a, b) => pick(a, b))) : undefined;
}

/** Unlike `+`, these four skip what is unanswered. */
export const sum: Operation = (args) => numberOf(totalOf(numbersIn(args)));
export const min: Operation = (args) => extreme(args, Math.min);
export const max: Operation = (args) => extreme(args, Math.max);
export const mean: Operation = (args) => {
  const numbers = numbersIn(args);
  const total = totalOf(numbers);
  return total && numberOf(quotient(total, decimalOf(numbers.length)));
};

/** `number(x)`. JavaScript alone would also read blank text, and `0x10`. */
export const toNumber: Operation = ([value]) => {
  if (typeof value !== 'string') return settled(Number(value));
  const plain = tidy(value);
  return /^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(plain) ? settled(Number(plain)) : undefined;
};
