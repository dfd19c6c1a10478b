import { MIRRORED, Untranslatable } from '../expressions.ts';
import { equals, isEmpty, COMPARISONS, type Constant } from './compare-constants.ts';
import { answered, codeOf, enclosed, join, listCode, not, asCondition, whereChoice } from './operands.ts';
import type { PossibleAnswer, Operand, Translated, Warn } from './operands.ts';
import { isFromLink, takes } from '../ask-type.ts';

const OPPOSITES: Record<string, string> = { '!=': '==', notcontains: 'contains', noneof: 'anyof' };
const MIRRORS: Record<string, string> = { ...MIRRORED, '==': '==' };

/** SurveyJS reads a number out of any text. Here the question must ask for one. */
export function asNumber(operand: Operand, warn: Warn): Operand {
  const { field } = operand;
  if (operand.kind !== 'text' || !field) return operand;
  const asksForNumber = takes(field, 'step');
  if (operand.isUntyped && !asksForNumber) {
    field.type = 'number';
    warn(`\`${operand.code}\` is used as a number, so it now asks for one`);
  }
  return { ...operand, kind: 'number' };
}

function compareList(operator: string, { code, choices = [] }: Operand, constant: Constant): Translated {
  const matches = [constant].flat().map((wanted) => choices.filter(({ value }) => equals(value, wanted)));
  const hasAny = (some: PossibleAnswer[]): Translated =>
    some.length === 0
      ? { constant: false }
      : asCondition(`${some.length > 1 ? listCode(some) : some[0]!.code} in ${code}`);
  if (operator === 'anyof') return hasAny([...new Set(matches.flat())]);
  const hasAll = join('and', matches.map(hasAny));
  if (operator === 'contains' || operator === 'allof') return hasAll;
  if (operator !== '==') throw new Untranslatable(`\`${operator}\` has no equivalent for several choices`);
  if (!Array.isArray(constant)) return { constant: false };
  return join('and', [hasAll, asCondition(`count(${code}) == ${matches.length}`)]);
}

function compareTyped(operator: string, operand: Operand, constant: Constant, warn: Warn): Translated {
  if (operator === 'anyof' && Array.isArray(constant)) {
    const matches = constant.map((each) => compare('==', operand, { constant: each }, warn));
    return join('or', matches);
  }
  if (!MIRRORS[operator]) throw new Untranslatable(`\`${operator}\` has no equivalent for a typed answer`);
  const isOrder = operator !== '==' && typeof constant === 'number';
  const { code, kind, field } = isOrder ? asNumber(operand, warn) : operand;
  if (kind === 'text' && field && !isFromLink(field) && typeof constant !== 'number') {
    warn(`\`${code}\` must now be typed in the same letter case as ${JSON.stringify(constant)}`);
  }
  const wanted = kind === 'text' && typeof constant === 'boolean' ? String(constant) : constant;
  return asCondition(`${code} ${operator} ${codeOf({ constant: wanted })}`);
}

function compareAnswers(operator: string, left: Operand, right: Operand, warn: Warn): Translated {
  if (left.kind === 'list' && ['contains', 'anyof'].includes(operator) && right.kind === 'choice') {
    return asCondition(`${right.code} in ${left.code}`);
  }
  if (!MIRRORS[operator]) throw new Untranslatable(`\`${operator}\` has no equivalent between two answers`);
  if (left.kind === 'text' && operator === '==') warn('letter case now matters in this comparison');
  const sides = [left, right].map((side) => (operator === '==' ? side : asNumber(side, warn)));
  const plain = asCondition(
    sides.map(({ code }) => enclosed(code, / (and|or|in|[=!<>]=?) /)).join(` ${operator} `),
  );
  if (!operator.includes('=') || !left.field || !right.field) return plain;
  // Two missing answers are equal in SurveyJS.
  return join('or', [plain, not(join('or', [answered(left), answered(right)]))]);
}

export function compare(operator: string, left: Translated, right: Translated, warn: Warn): Translated {
  const holds = COMPARISONS[operator]!;
  if ('constant' in left) {
    if ('constant' in right) return { constant: holds(left.constant, right.constant) };
    if (right.kind === 'choice') return whereChoice(right, (answer) => holds(left.constant, answer));
    const mirror = operator === '!=' ? operator : MIRRORS[operator];
    if (!mirror) throw new Untranslatable(`\`${operator}\` needs the answer on its left`);
    return compare(mirror, right, left, warn);
  }
  if ('constant' in right && left.kind === 'choice') {
    const constant = left.normalise?.(right.constant) ?? right.constant;
    return whereChoice(left, (answer) => holds(answer, constant));
  }
  if (OPPOSITES[operator]) return not(compare(OPPOSITES[operator], left, right, warn));
  if ('code' in right) return compareAnswers(operator, left, right, warn);
  if (left.kind === 'test') {
    const ifTrue = holds(true, right.constant);
    if (ifTrue === holds(false, right.constant)) return { constant: ifTrue };
    return ifTrue ? left : not(left);
  }
  if (isEmpty(right.constant) && operator === '==') return not(answered(left));
  return left.kind === 'list'
    ? compareList(operator, left, right.constant)
    : compareTyped(operator, left, right.constant, warn);
}
