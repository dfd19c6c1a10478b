/** Comparisons of several choices, or of a ranking. */
import { answerShape } from '../ask-type.ts';
import { Untranslatable } from '../expressions.ts';
import { equals, type Constant } from './compare-constants.ts';
import { answered, asCondition, join, listCode, not, seen, whereChoice } from './operands.ts';
import type { Operand, PossibleAnswer, Translated } from './operands.ts';

function isRanked({ field }: Operand): boolean {
  return !!field && answerShape(field).list === 'ranked';
}

function hasAny({ code }: Operand, some: PossibleAnswer[]): Translated {
  if (some.length === 0) return { constant: false };
  return asCondition(`${some.length > 1 ? listCode(some) : some[0]!.code} in ${code}`, true);
}

function matching({ choices = [] }: Operand, wanted: Constant): PossibleAnswer[] {
  return choices.filter(({ value }) => equals(value, wanted));
}

export function compareList(operator: string, list: Operand, constant: Constant): Translated {
  const matches = [constant].flat().map((wanted) => matching(list, wanted));
  if (operator === 'anyof') return hasAny(list, [...new Set(matches.flat())]);
  const hasAll = join(
    'and',
    matches.map((some) => hasAny(list, some)),
  );
  if (operator === 'contains' || operator === 'allof') return hasAll;
  if (operator !== '==') throw new Untranslatable(`\`${operator}\` has no equivalent for several choices`);
  if (!Array.isArray(constant)) return { constant: false };
  const hasCount = asCondition(`count(${list.code}) == ${matches.length}`, true);
  if (!isRanked(list)) return join('and', [hasAll, hasCount]);
  const places = constant.map((wanted, index) =>
    whereChoice({ ...list, code: `${list.code}[${index}]` }, (answer) => equals(answer, wanted)),
  );
  return join('and', [...places, hasCount]);
}

/** Whether a choice of `items` is among those of `list`. */
function overlap(items: Operand, list: Operand): Translated {
  if (list.kind !== 'list') throw new Untranslatable('several choices cannot be looked for in one answer');
  if (!items.choices || !items.choices[0]?.code.startsWith("'")) {
    return asCondition(`${items.kind === 'text' ? items.code : `concat(${items.code})`} in ${list.code}`);
  }
  return asCondition(`${items.code} in ${list.code}`);
}

/** Whether `list` has each choice of `items`. */
function covers(list: Operand, items: Operand): Translated {
  const each = items.choices!.map((choice) =>
    join('or', [not(hasAny(items, [choice])), hasAny(list, matching(list, seen(choice)))]),
  );
  return join('and', each);
}

export function compareLists(
  operator: string,
  left: Operand,
  right: Operand,
  bothMissing: Translated,
): Translated {
  const areLists = left.kind === 'list' && right.kind === 'list';
  if (operator === 'anyof') {
    const shares = left.kind === 'list' ? overlap(right, left) : overlap(left, right);
    return join('or', [shares, not(answered(right))]);
  }
  if (operator === 'contains' || operator === 'allof')
    return areLists
      ? join('and', [operator === 'allof' ? { constant: true } : answered(left), covers(left, right)])
      : overlap(right, left);
  if (operator !== '==') throw new Untranslatable(`\`${operator}\` has no equivalent for several choices`);
  if (!areLists) return bothMissing;
  if (isRanked(left) || isRanked(right))
    return join('or', [asCondition(`join(${left.code}, '|') == join(${right.code}, '|')`), bothMissing]);
  return join('and', [asCondition(`count(${left.code}) == count(${right.code})`, true), covers(left, right)]);
}
