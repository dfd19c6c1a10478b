/** SurveyJS's comparisons: in any letter case, with `'05'` equal to 5, and with two missing answers equal. */
import { literal, MIRRORED, Untranslatable } from '../expressions.ts';
import { COMPARISONS, fold, isEmpty, type Constant } from './compare-constants.ts';
import { compareList, compareLists } from './compare-lists.ts';
import { asDate, asNumber, asText, isMoment, isNumeric } from './conversions.ts';
import { answered, asCondition, codeOf, isCertain, join, not, whereChoice } from './operands.ts';
import type { Operand, Translated, Warn } from './operands.ts';

const OPPOSITES: Record<string, string> = { '!=': '==', notcontains: 'contains', noneof: 'anyof' };
const MIRRORS: Record<string, string> = { ...MIRRORED, '==': '==', '!=': '!=' };
const NO: Translated = { constant: false };

/** An answer for which a test holds or which is given, and one for which it does not or which is missing. */
const SAMPLES: Partial<Record<Operand['kind'], Constant[]>> = { test: [true, false], list: [['any'], []] };

function plain(left: Operand, operator: string, right: Translated): Operand {
  return asCondition(`${left.code} ${operator} ${codeOf(right)}`, isCertain(left) && isCertain(right));
}

/** An answer has no spaces at its ends, but a joined text may. */
function folded(operand: Operand): string {
  return `lower(${operand.field ? asText(operand) : `trim(${asText(operand)})`})`;
}

function containsText(whole: Translated, part: Translated): Translated {
  if ('constant' in part && !part.constant) return NO;
  const lowered = (value: Translated): string =>
    'constant' in value ? literal(String(value.constant).toLowerCase()) : `lower(${asText(value)})`;
  return asCondition(`contains(${lowered(whole)}, ${lowered(part)})`);
}

/** Beside a date, only the day of a datetime counts. */
function compareMoments(operator: string, left: Translated, right: Translated, warn: Warn): Operand {
  const isTime = (value: Translated): boolean => 'code' in value && value.kind === 'time';
  const hasTime = 'constant' in right && /\d:\d/.test(String(right.constant));
  if (isTime(left) || ('code' in left && left.kind === 'datetime' && hasTime))
    return plain(left as Operand, operator, right);
  const sides = [left, right].map((side) => asDate(side, warn));
  const isMixed = sides[0]!.kind !== sides[1]!.kind;
  const [from, to] = sides.map((side) =>
    isMixed && side.kind === 'datetime' ? { ...side, code: `date(${side.code})` } : side,
  ) as [Operand, Operand];
  return plain(from, operator, { ...to, code: to.code.replace(/^date\(('[\d-]+')\)$/, '$1') });
}

function equalsText(operand: Operand, constant: Constant): Translated {
  const wanted = fold(constant);
  if (wanted === '') return not(answered({ code: folded(operand), kind: 'text' }));
  // An answer of 5 is a number, and so equal to '05'.
  if (/^0\d+$/.test(wanted)) return asCondition(`${operand.code} in ['${wanted}', '${Number(wanted)}']`);
  const hasLetters = wanted !== wanted.toUpperCase();
  return asCondition(
    `${hasLetters || !operand.field ? folded(operand) : operand.code} == ${literal(wanted)}`,
  );
}

function compareTyped(operator: string, operand: Operand, constant: Constant, warn: Warn): Translated {
  const each = (inner: string): Translated[] =>
    [constant].flat().map((item) => compare(inner, operand, { constant: item }, warn));
  if (operator === 'anyof' && Array.isArray(constant)) return join('or', each('=='));
  if (operator === 'anyof') return containsText({ constant }, operand);
  if (operator === 'allof') return join('and', each('contains'));
  if (operator === 'contains') return containsText(operand, { constant });
  if (Array.isArray(constant)) return NO;
  if (isMoment(operand)) {
    return typeof constant === 'string' && /^\d/.test(constant)
      ? compareMoments(operator, operand, { constant }, warn)
      : NO;
  }
  const isText = operand.kind === 'text';
  if (isText && operator === '==' && typeof constant !== 'number') return equalsText(operand, constant);
  if (isText && isNaN(Number(constant))) return compareMoments(operator, operand, { constant }, warn);
  const bound = Number(constant);
  if (isNaN(bound)) return NO;
  const number = asNumber(operand);
  const code = (bound >= 1 && number.ifPositive) || number.code;
  return plain({ ...number, code }, operator, { constant: bound });
}

function compareValues(operator: string, left: Operand, right: Operand, warn: Warn): Operand {
  if (isMoment(left) || isMoment(right)) return compareMoments(operator, left, right, warn);
  if (operator !== '==' || isNumeric(left) || isNumeric(right))
    return plain(asNumber(left), operator, asNumber(right));
  return asCondition(`${folded(left)} == ${folded(right)}`);
}

function compareAnswers(operator: string, left: Operand, right: Operand, warn: Warn): Translated {
  const bothMissing = not(join('or', [answered(left), answered(right)]));
  if (left.kind === 'list' || right.kind === 'list') return compareLists(operator, left, right, bothMissing);
  if (operator === 'contains' || operator === 'allof') return containsText(left, right);
  if (operator === 'anyof') return join('or', [containsText(right, left), not(answered(right))]);
  const result = compareValues(operator, left, right, warn);
  return operator.includes('=') ? join('or', [result, bothMissing]) : result;
}

function compareWithConstant(operator: string, left: Operand, constant: Constant, warn: Warn): Translated {
  const holds = COMPARISONS[operator]!;
  if (left.kind === 'choice') {
    const wanted = left.normalise?.(constant) ?? constant;
    return whereChoice(left, (answer) => holds(answer, wanted));
  }
  // In an order, JavaScript takes an empty text for 0.
  if (constant === '' && left.kind === 'number' && MIRRORED[operator]) {
    const beyond = compareTyped(operator[0]!, left, 0, warn);
    return operator.includes('=') ? join('or', [beyond, not(answered(left))]) : beyond;
  }
  const isEither = left.kind === 'test' ? left : isEmpty(constant) && answered(left);
  if (isEither) {
    const samples: Constant[] = SAMPLES[left.kind] ?? ['any', undefined];
    const [ifTrue, ifFalse] = samples.map((sample) => holds(sample, constant));
    if (ifTrue === ifFalse) return { constant: ifTrue };
    return ifTrue ? { ...isEither, strictly: undefined } : not(isEither);
  }
  if (OPPOSITES[operator]) return not(compareWithConstant(OPPOSITES[operator], left, constant, warn));
  if (left.kind === 'other') throw new Untranslatable(`\`${left.code}\` cannot be compared as a whole`);
  return left.kind === 'list'
    ? compareList(operator, left, constant)
    : compareTyped(operator, left, constant, warn);
}

export function compare(operator: string, left: Translated, right: Translated, warn: Warn): Translated {
  const holds = COMPARISONS[operator]!;
  if ('constant' in right) {
    if ('constant' in left) return { constant: holds(left.constant, right.constant) };
    return compareWithConstant(operator, left, right.constant, warn);
  }
  if ('constant' in left && right.kind === 'choice')
    return whereChoice(right, (answer) => holds(left.constant, answer));
  if ('constant' in left && MIRRORS[operator]) return compare(MIRRORS[operator], right, left, warn);
  if (OPPOSITES[operator]) return not(compare(OPPOSITES[operator], left, right, warn));
  if ('code' in left) return compareAnswers(operator, left, right, warn);
  if (operator === 'contains' && right.kind !== 'list') return compare('anyof', right, left, warn);
  if (operator === 'anyof' && right.kind === 'list')
    return join('or', [compare('anyof', right, left, warn), not(answered(right))]);
  throw new Untranslatable(`\`${operator}\` needs the answer on its left`);
}
