/** Translated expressions, and the logic that joins them. A part whose result is known is left out. */
import type { YamlMap } from '../imported.ts';
import { literal, Untranslatable } from '../expressions.ts';
import { isEmpty, type Constant } from './compare-constants.ts';
import { constantOf } from './parse-expression.ts';

/** One possible answer: as SurveyJS stores it, and as an expression here writes it. */
export interface PossibleAnswer {
  value: Constant;
  code: string;
}

/** A translated expression whose value depends on the answers. */
export interface Operand {
  code: string;
  kind: 'choice' | 'list' | 'number' | 'text' | 'date' | 'test' | 'other';
  choices?: PossibleAnswer[];
  /** Turns a constant that it is compared with into one of its own values. */
  normalise?: (constant: Constant) => Constant;
  /** Present when the expression only names a field. */
  field?: YamlMap;
  /** A plain input, which may be meant for text or for a number. */
  isUntyped?: boolean;
}

export type Translated = Operand | { constant: Constant };

/** Reports a difference in meaning. */
export type Warn = (message: string) => void;

export function asCondition(code: string): Operand {
  return { code, kind: 'test' };
}

export function codeOf(value: Translated): string {
  if ('code' in value) return value.code;
  if (isEmpty(value.constant) || Array.isArray(value.constant)) {
    throw new Untranslatable('an empty value or a list cannot stand here');
  }
  return typeof value.constant === 'string' ? literal(value.constant) : String(value.constant);
}

const INNERMOST_BRACKETS = /\([^()]*\)/g;

/** In brackets if, outside its own brackets and quotes, it has one of the `looser` operators. */
export function enclosed(code: string, looser = / /): string {
  let bare = code.replace(/'(?:\\.|[^'\\])*'/g, '_');
  while (bare.search(INNERMOST_BRACKETS) >= 0) bare = bare.replace(INNERMOST_BRACKETS, '_');
  return looser.test(bare) ? `(${code})` : code;
}

export function not(value: Translated): Translated {
  return 'constant' in value ? { constant: !value.constant } : asCondition(`not ${enclosed(value.code)}`);
}

export function join(operator: 'and' | 'or', values: Translated[]): Translated {
  const decisive = operator === 'or';
  if (values.some((value) => 'constant' in value && !!value.constant === decisive))
    return { constant: decisive };
  const codes = [...new Set(values.flatMap((value) => ('code' in value ? value.code : [])))];
  if (codes.length === 0) return { constant: !decisive };
  const parts = operator === 'and' && codes.length > 1 ? codes.map((code) => enclosed(code, / or /)) : codes;
  return asCondition(parts.join(` ${operator} `));
}

export function answered(value: Translated): Translated {
  return 'constant' in value
    ? { constant: !isEmpty(value.constant) }
    : asCondition(`answered(${value.code})`);
}

export function listCode(choices: PossibleAnswer[]): string {
  return `[${choices.map(({ code }) => code).join(', ')}]`;
}

/** A condition on a single choice, found by trying each answer and no answer, so it means what the original did. */
export function whereChoice(
  { code, choices = [] }: Operand,
  holds: (answer: Constant) => boolean,
): Translated {
  const whenEmpty = holds(undefined);
  const exceptions = choices.filter(
    ({ value }) => holds(typeof value === 'string' ? constantOf(value) : value) !== whenEmpty,
  );
  if (exceptions.length === 0) return { constant: whenEmpty };
  if (exceptions.length === 1)
    return asCondition(`${code} ${whenEmpty ? '!=' : '=='} ${exceptions[0]!.code}`);
  if (exceptions.length === choices.length) return asCondition(`${whenEmpty ? 'not ' : ''}answered(${code})`);
  return asCondition(`${code} ${whenEmpty ? 'not in' : 'in'} ${listCode(exceptions)}`);
}

/** The condition that SurveyJS makes of any value. */
export function truthOf(value: Translated): Translated {
  if ('constant' in value) return { constant: !!value.constant };
  if (value.kind === 'test') return value;
  if (value.kind === 'choice') return whereChoice(value, Boolean);
  return value.kind === 'number' ? asCondition(`sum(${value.code}) != 0`) : answered(value);
}
