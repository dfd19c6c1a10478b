/** Translated expressions, and the logic that joins them. A part whose result is known is left out. */
import type { Change, YamlMap } from '../imported.ts';
import { literal, Untranslatable } from '../expressions.ts';
import { constantOf, isEmpty, type Constant } from './compare-constants.ts';

/** One possible answer: as SurveyJS stores it, and as an expression here writes it. */
export interface PossibleAnswer {
  value: Constant;
  code: string;
}

/** A translated expression whose value depends on the answers. A `test` that is unknown counts as false. */
export interface Operand {
  code: string;
  kind: 'choice' | 'list' | 'number' | 'text' | 'date' | 'datetime' | 'time' | 'test' | 'other';
  choices?: PossibleAnswer[];
  /** Turns a constant that it is compared with into one of its own values. */
  normalise?: (constant: Constant) => Constant;
  /** Present when the expression only names a field. */
  field?: YamlMap;
  /** A plain input, which may be meant for text or for a number. */
  isUntyped?: boolean;
  /** It has a value whatever is left unanswered. */
  isCertain?: boolean;
  /** For a question that became a group, the answers in it. */
  parts?: Operand[];
  /** A shorter code, which gives the same wherever either is 1 or more. */
  ifPositive?: string;
  /** For `and` and `or` over values that are not tests: when the result is `true` itself. */
  strictly?: Translated;
}

export type Translated = Operand | { constant: Constant };

export const MISSING: Translated = { constant: undefined };

/** Reports a difference in meaning. */
export type Warn = (change: Change) => void;

export function asCondition(code: string, isCertain = false): Operand {
  return { code, kind: 'test', isCertain };
}

export function isMissing(value: Translated): boolean {
  return 'constant' in value && isEmpty(value.constant);
}

export function isCertain(value: Translated): boolean {
  return 'constant' in value ? !isEmpty(value.constant) : !!value.isCertain;
}

export function codeOf(value: Translated): string {
  if ('code' in value) return value.code;
  if (isEmpty(value.constant) || Array.isArray(value.constant)) {
    throw new Untranslatable('an empty value or a list cannot stand here');
  }
  if (typeof value.constant === 'string') return literal(value.constant);
  // The language has no exponents.
  return value.constant!.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 17 });
}

const INNERMOST_BRACKETS = /\([^()]*\)/g;

/** In brackets if, outside its own brackets and quotes, it has one of the `looser` operators. */
export function enclosed(code: string, looser = / /): string {
  let bare = code.replace(/'(?:\\.|[^'\\])*'/g, '_');
  while (bare.search(INNERMOST_BRACKETS) >= 0) bare = bare.replace(INNERMOST_BRACKETS, '_');
  return looser.test(bare) ? `(${code})` : code;
}

export function not(value: Translated): Translated {
  return 'constant' in value
    ? { constant: !value.constant }
    : asCondition(`not ${enclosed(value.code)}`, true);
}

export function join(operator: 'and' | 'or', values: Translated[]): Translated {
  const decisive = operator === 'or';
  if (values.some((value) => 'constant' in value && !!value.constant === decisive))
    return { constant: decisive };
  const codes = [...new Set(values.flatMap((value) => ('code' in value ? value.code : [])))];
  if (codes.length === 0) return { constant: !decisive };
  const parts = operator === 'and' && codes.length > 1 ? codes.map((code) => enclosed(code, / or /)) : codes;
  return asCondition(parts.join(` ${operator} `), values.every(isCertain));
}

/** False where the test is unknown, as it is in SurveyJS. */
export function definite(test: Translated): string {
  return isCertain(test) ? codeOf(test) : `if(${codeOf(test)}, true, false)`;
}

export function answered(value: Translated): Translated {
  if ('constant' in value) return { constant: !isEmpty(value.constant) };
  if (value.parts) return join('or', value.parts.map(answered));
  if (value.kind === 'test' || value.isCertain) return { constant: true };
  return asCondition(`answered(${value.code})`, true);
}

/** A possible answer as an expression of SurveyJS sees it. */
export function seen({ value }: PossibleAnswer): Constant {
  return typeof value === 'string' ? constantOf(value) : value;
}

export function listCode(choices: PossibleAnswer[]): string {
  return `[${choices.map(({ code }) => code).join(', ')}]`;
}

/** A condition on a single choice, found by trying each answer and no answer, so it means what the original did. */
export function whereChoice(operand: Operand, holds: (answer: Constant) => boolean): Translated {
  const { code, choices = [] } = operand;
  const whenEmpty = holds(undefined);
  const { true: exceptions = [], false: others = [] } = Object.groupBy(
    choices,
    (choice) => `${holds(seen(choice)) !== whenEmpty}` as const,
  );
  const among = (some: PossibleAnswer[], isIn: boolean): Operand =>
    asCondition(
      some.length === 1
        ? `${code} ${isIn ? '==' : '!='} ${some[0]!.code}`
        : `${code} ${isIn ? 'in' : 'not in'} ${listCode(some)}`,
      !isIn,
    );
  if (exceptions.length === 0) return { constant: whenEmpty };
  const isShorterByOthers = others.length === 0 ? choices.length > 1 : exceptions.length > others.length + 8;
  if (!isShorterByOthers) return among(exceptions, !whenEmpty);
  const isException = join('and', [answered(operand), ...(others.length > 0 ? [among(others, false)] : [])]);
  return whenEmpty ? not(isException) : isException;
}

/** What `!`, `and`, `or` and `iif` make of any value. */
export function truthOf(value: Translated): Translated {
  if ('constant' in value) return { constant: !!value.constant };
  if (value.kind === 'test') return value;
  if (value.kind === 'choice') return whereChoice(value, Boolean);
  if (value.kind === 'number') return asCondition(`sum(${value.code}) != 0`, true);
  if (value.kind !== 'text') return answered(value);
  return join('and', [answered(value), asCondition(`lower(${value.code}) not in ['0', 'false']`, true)]);
}

/** A rule holds only if its result is `true`: a number or a text will not do. */
export function isTrue(value: Translated): Translated {
  if ('constant' in value) return { constant: value.constant === true };
  if (value.kind === 'test') return value.strictly ?? value;
  if (value.kind === 'choice') return whereChoice(value, (answer) => answer === true);
  return value.kind === 'text' ? asCondition(`lower(${value.code}) == 'true'`) : { constant: false };
}

/** `and` and `or` give one of their operands, as in JavaScript. */
export function logical(operator: 'and' | 'or', values: Translated[]): Translated {
  const truths = values.map(truthOf);
  const stricts = values.map(isTrue);
  const result = join(operator, truths);
  const isAlike = (index: number): boolean => codeOf(truths[index]!) === codeOf(stricts[index]!);
  if ('constant' in result || values.every((_, index) => isAlike(index))) return result;
  if (operator === 'and') return { ...result, strictly: join('and', truths.with(-1, stricts.at(-1)!)) };
  const strictly = stricts.reduceRight((rest, strict, index) =>
    join('or', [strict, isAlike(index) ? rest : join('and', [not(truths[index]!), rest])]),
  );
  return { ...result, strictly };
}
