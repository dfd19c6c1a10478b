import { LIMITS } from '../../engine/limits.ts';
import { Untranslatable } from '../expressions.ts';
import { behaviour } from '../imported.ts';
import { ARITHMETIC, type Translation } from './arithmetic.ts';
import { choose } from './choose.ts';
import { COMPARISONS } from './compare-constants.ts';
import { asNumber, asText } from './conversions.ts';
import { DATE_FUNCTIONS } from './date-functions.ts';
import { inArray } from './in-array.ts';
import { lookUp, type ExpressionContext } from './look-up.ts';
import { answered, isMissing, join, logical, MISSING, not, truthOf, type Translated } from './operands.ts';
import type { SurveyExpression } from './parse-expression.ts';
import { compare } from './translate-comparison.ts';

/** Calculations that name later ones are translated inside one another. */
const MAX_DEPTH = 400;

/** SurveyJS has these, but they ask about its own page. */
const WITHOUT_EQUIVALENT = new Set(['propertyValue()', 'isContainerReady()']);

/** A function that the site around the survey has registered. The file does not say what it does. */
export class UnknownFunction extends Untranslatable {}

const TRANSLATIONS: Record<string, Translation> = {
  ...ARITHMETIC,
  ...DATE_FUNCTIONS,
  and: (values) => logical('and', values),
  or: (values) => logical('or', values),
  '!': ([value]) => not(truthOf(value!)),
  notempty: ([value]) => answered(value!),
  empty: ([value]) => not(answered(value!)),
  'iif()': ([test = MISSING, then = MISSING, otherwise = MISSING]) => choose(truthOf(test), then, otherwise),
  'isDisplayMode()': () => ({ constant: false }),
  'substring()'([text = MISSING, ...ends], warn) {
    if (isMissing(text) || ends.length === 0) return MISSING;
    if ('code' in text) warn(behaviour('`substring` now also cuts a text that spells a number'));
    const places = ends.slice(0, 2).map((end) => asNumber(end).code);
    return { code: `substring(${[asText(text), ...places].join(', ')})`, kind: 'text' };
  },
  list(values) {
    if (values.every((value) => 'constant' in value))
      return { constant: values.map(({ constant }) => constant) };
    throw new Untranslatable('a list of answers has no equivalent here');
  },
};

/** `displayValue('name')` and `getComment('name')`. */
function byName(
  operator: string,
  [first, second]: SurveyExpression[],
  context: ExpressionContext,
): Translated {
  if (!first || !('constant' in first) || second)
    throw new Untranslatable(`this use of \`${operator}\` has no equivalent`);
  const suffix = operator === 'getComment()' ? '-Comment' : '';
  const value = lookUp(String(first.constant) + suffix, { ...context, isFilter: true });
  if ('constant' in value || !value.choices) return value;
  if (value.field?.options) return { code: `label(${value.code})`, kind: 'text' };
  const isYesOrNo = value.choices[0]?.code === 'true';
  return isYesOrNo
    ? choose(answered(value), choose(truthOf(value), { constant: 'Yes' }, { constant: 'No' }), MISSING)
    : value;
}

/** A list that holds answers has a meaning only as the right side of a search, or in a sum. */
function spread(term: SurveyExpression): SurveyExpression[] | undefined {
  const isList =
    'terms' in term && term.operator === 'list' && term.terms.some((item) => !('constant' in item));
  return isList ? term.terms : undefined;
}

function translateComparison(
  operator: string,
  terms: SurveyExpression[],
  context: ExpressionContext,
): Translated {
  const left = translate(terms[0]!, context);
  const items = operator === 'anyof' || operator === 'noneof' ? spread(terms[1]!) : undefined;
  if (!items) return compare(operator, left, translate(terms[1]!, context), context.warn);
  const test = 'code' in left && left.kind === 'list' ? 'contains' : '==';
  const matches = items.map((item) => compare(test, left, translate(item, context), context.warn));
  const hasAny = join('and', [answered(left), join('or', matches)]);
  return operator === 'anyof' ? hasAny : not(hasAny);
}

function translateTerm(term: SurveyExpression, context: ExpressionContext): Translated {
  if ('constant' in term) return term;
  if ('name' in term) return lookUp(term.name, context);
  const { operator, terms } = term;
  const [, total] = /^(sum|min|max|avg|count)InArray\(\)$/.exec(operator) ?? [];
  if (total) return inArray(total, terms, context, translate);
  if (operator === 'displayValue()' || operator === 'getComment()') return byName(operator, terms, context);
  if (Object.hasOwn(COMPARISONS, operator)) return translateComparison(operator, terms, context);
  if (WITHOUT_EQUIVALENT.has(operator)) throw new Untranslatable(`\`${operator}\` has no equivalent`);
  if (!Object.hasOwn(TRANSLATIONS, operator))
    throw new UnknownFunction(`\`${operator}\` is not a function of SurveyJS`);
  const given = /^(sum|min|max|avg|count)\(\)$/.test(operator)
    ? terms.flatMap((each) => spread(each) ?? each)
    : terms;
  return TRANSLATIONS[operator]!(
    given.map((each) => translate(each, context)),
    context.warn,
  );
}

export function translate(term: SurveyExpression, context: ExpressionContext): Translated {
  const { survey } = context.scope;
  if (survey.depth === MAX_DEPTH) throw new Untranslatable('it leads through too many later calculations');
  survey.depth++;
  try {
    const value = translateTerm(term, context);
    const longest = 'code' in value ? Math.max(value.code.length, codeLength(value.strictly)) : 0;
    if (longest > LIMITS.expressionLength) throw new Untranslatable('its equivalent is too long');
    return value;
  } finally {
    survey.depth--;
  }
}

function codeLength(value: Translated | undefined): number {
  return value && 'code' in value ? value.code.length : 0;
}
