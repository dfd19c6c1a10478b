/** `+ - * / % ^`, and the functions of numbers. */
import { Untranslatable } from '../expressions.ts';
import { behaviour } from '../imported.ts';
import { asNumber, asQuantity, asText, isMoment, isNumeric, numberOperand, orZero } from './conversions.ts';
import { answered, enclosed, isCertain, isMissing, MISSING, seen } from './operands.ts';
import type { Operand, Translated, Warn } from './operands.ts';

export type Translation = (values: Translated[], warn: Warn) => Translated;

function isUntyped(value: Translated): boolean {
  return 'code' in value && !!value.isUntyped;
}

/** A plain input may hold either, and a choice of numbers may also offer "none". */
function isWords(value: Translated): boolean {
  if (isMissing(value) || isNumeric(value) || isUntyped(value)) return false;
  if ('constant' in value || !value.choices) return true;
  return value.choices.filter((choice) => typeof seen(choice) === 'string').length * 2 > value.choices.length;
}

/** Numbers, or lists of them. What is missing is skipped. */
function summands(values: Translated[], warn: Warn): string[] {
  return values.flatMap((value) => {
    if ('constant' in value) {
      const items = [value.constant].flat().filter((constant) => !isMissing({ constant }));
      return items.map((constant) => asNumber({ constant }).code);
    }
    if (value.kind !== 'list') return asQuantity(value, warn).code;
    if (isNumeric(value)) return value.code;
    warn(behaviour('in a calculation, an answer that is not a number now counts as none'));
    const numbers = value.choices!.filter((choice) => typeof seen(choice) === 'number');
    return numbers.map((choice) => `if(${choice.code} in ${value.code}, ${String(seen(choice))})`);
  });
}

const sum: Translation = (values, warn) => {
  const codes = summands(values, warn);
  return codes.length > 0 ? numberOperand(`sum(${codes.join(', ')})`, true) : { constant: 0 };
};

/** From the left, numbers are added until the first text. After it, everything is joined. */
const plus: Translation = (values, warn) => {
  const first = values.findIndex(isWords);
  if (values.some((value) => 'code' in value && value.kind === 'list') && first >= 0)
    warn(behaviour('several choices are now joined as a text'));
  if (first < 0) return sum(values, warn);
  const leading = values.slice(0, first);
  const isSum = first > 1 && !leading.every(isUntyped);
  const parts = [...(isSum ? [sum(leading, warn)] : leading), ...values.slice(first)];
  if (!values.some(isCertain)) warn(behaviour('texts that are all missing now join to nothing, not to 0'));
  const codes = parts.filter((part) => !isMissing(part)).map(asText);
  return { code: `concat(${codes.join(', ')})`, kind: 'text', isCertain: values.some(isCertain) };
};

function sidesOf(values: Translated[], warn: Warn): [string, string] {
  if (values.some(isMoment)) throw new Untranslatable('dates are counted with `dateDiff` and `dateAdd`');
  return values.map((value) => (isMissing(value) ? '0' : orZero(asQuantity(value, warn)))) as [
    string,
    string,
  ];
}

/** Only a division by zero has no result. */
function isFixedDivisor(code: string): boolean {
  return isFinite(Number(code)) && Number(code) !== 0;
}

function infix(operator: string): Translation {
  return (values, warn) => {
    const [left, right] = sidesOf(values, warn);
    const code = `${operator === '-' ? left : enclosed(left, / - /)} ${operator} ${enclosed(right)}`;
    return numberOperand(code, operator !== '/' || isFixedDivisor(right));
  };
}

function overMany(name: 'min' | 'max'): Translation {
  return (values, warn) => {
    const codes = summands(values, warn);
    return codes.length > 0 ? numberOperand(`${name}(${codes.join(', ')})`, values.some(isCertain)) : MISSING;
  };
}

function rounding(write: (number: string, digits?: string) => string): Translation {
  return ([value = MISSING, digits], warn) => {
    if (isMissing(value)) return MISSING;
    const number = asQuantity(value, warn);
    if (digits && !number.isCertain)
      warn(
        behaviour('rounding a missing number now gives nothing, where SurveyJS gives the count of digits'),
      );
    return numberOperand(write(number.code, digits && orZero(asNumber(digits))), number.isCertain);
  };
}

export function truncated(code: string): string {
  return `if(${code} < 0, ceil(${code}), floor(${code}))`;
}

function countOf(value: Translated): Operand {
  if ('code' in value && value.kind === 'list') return numberOperand(`count(${value.code})`, true);
  if ('code' in value && value.kind === 'other' && !value.parts)
    return numberOperand(`count(${value.code})`, true);
  if ('constant' in value && Array.isArray(value.constant))
    return asNumber({ constant: value.constant.length });
  return asNumber(answered(value));
}

export const ARITHMETIC: Record<string, Translation> = {
  '+': plus,
  '-': infix('-'),
  '*': infix('*'),
  '/': infix('/'),
  '%'(values, warn) {
    const [left, right] = sidesOf(values, warn);
    return numberOperand(`mod(${left}, ${right})`, isFixedDivisor(right));
  },
  '^'(values, warn) {
    const [base, power] = sidesOf(values, warn);
    return numberOperand(`pow(${base}, ${power})`, /^\d$/.test(power));
  },
  'sum()': sum,
  'min()': overMany('min'),
  'max()': overMany('max'),
  'avg()'(values, warn) {
    const codes = summands(values, warn);
    return codes.length > 0 ? numberOperand(`sum(mean(${codes.join(', ')}))`, true) : { constant: 0 };
  },
  'count()': (values, warn) => sum(values.map(countOf), warn),
  'round()': rounding((number, digits) => `round(${digits ? `${number}, ${digits}` : number})`),
  'trunc()': rounding((number, digits = '0') => {
    if (digits === '0') return truncated(number);
    return `${truncated(`${enclosed(number)} * pow(10, ${digits})`)} / pow(10, ${digits})`;
  }),
};
