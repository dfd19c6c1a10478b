/** Translated expressions, and the logic that joins them. What is known already is folded away. */
import { literal } from '../names.ts';
import { isEmpty } from './loose.ts';
import { constantOf, Untranslatable } from './parse.ts';
import type { Choice, Constant, Operand } from './scope.ts';

export type Value = Operand | { constant: Constant };

/** Reports a difference in meaning. */
export type Warn = (message: string) => void;

export function test(code: string): Operand {
  return { code, kind: 'test' };
}

export function codeOf(value: Value): string {
  if ('code' in value) return value.code;
  if (isEmpty(value.constant) || Array.isArray(value.constant)) {
    throw new Untranslatable('an empty value or a list cannot stand here');
  }
  return typeof value.constant === 'string' ? literal(value.constant) : String(value.constant);
}

/** In brackets if, outside its own brackets and quotes, it has one of the `looser` operators. */
export function enclosed(code: string, looser = / /): string {
  let bare = code.replace(/'(?:\\.|[^'\\])*'/g, '_');
  for (let before = ''; before !== bare;) [before, bare] = [bare, bare.replace(/\([^()]*\)/g, '_')];
  return looser.test(bare) ? `(${code})` : code;
}

export function not(value: Value): Value {
  return 'constant' in value ? { constant: !value.constant } : test(`not ${enclosed(value.code)}`);
}

export function join(operator: 'and' | 'or', values: Value[]): Value {
  const decisive = operator === 'or';
  if (values.some((value) => 'constant' in value && !!value.constant === decisive))
    return { constant: decisive };
  const codes = [...new Set(values.flatMap((value) => ('code' in value ? value.code : [])))];
  if (codes.length === 0) return { constant: !decisive };
  return test(
    codes
      .map((code) => (decisive || codes.length === 1 ? code : enclosed(code, / or /)))
      .join(` ${operator} `),
  );
}

export function answered(value: Value): Value {
  return 'constant' in value ? { constant: !isEmpty(value.constant) } : test(`answered(${value.code})`);
}

export function listCode(choices: Choice[]): string {
  return `[${choices.map(({ code }) => code).join(', ')}]`;
}

/** Tries every answer to a single choice, and none, so the result means just what the original did. */
export function whereChoice({ code, choices = [] }: Operand, holds: (answer: Constant) => boolean): Value {
  const whenEmpty = holds(undefined);
  const exceptions = choices.filter(
    ({ value }) => holds(typeof value === 'string' ? constantOf(value) : value) !== whenEmpty,
  );
  if (exceptions.length === 0) return { constant: whenEmpty };
  if (exceptions.length === 1) return test(`${code} ${whenEmpty ? '!=' : '=='} ${exceptions[0]!.code}`);
  if (exceptions.length === choices.length) return test(`${whenEmpty ? 'not ' : ''}answered(${code})`);
  return test(`${code} ${whenEmpty ? 'not in' : 'in'} ${listCode(exceptions)}`);
}

/** A value where true or false is wanted. */
export function truthOf(value: Value): Value {
  if ('constant' in value) return { constant: !!value.constant };
  if (value.kind === 'test') return value;
  if (value.kind === 'choice') return whereChoice(value, Boolean);
  return value.kind === 'number' ? test(`sum(${value.code}) != 0`) : answered(value);
}
