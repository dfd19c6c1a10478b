/** `sumInArray` and its kin: one answer from every entry of a repeat, or from every row of a grid. */
import { Untranslatable } from '../expressions.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { choose } from './choose.ts';
import { asQuantity, numberOperand } from './conversions.ts';
import { lookUp, type ExpressionContext } from './look-up.ts';
import type { NamedAnswer, Namespace } from './namespace.ts';
import { answered, codeOf, isMissing, isTrue, MISSING, type Translated } from './operands.ts';
import { parseSurveyExpression, type SurveyExpression } from './parse-expression.ts';

type Translate = (term: SurveyExpression, context: ExpressionContext) => Translated;

/** A filter may be written out, or be a text in quotes. */
function filterOf(term: SurveyExpression | undefined): SurveyExpression | undefined {
  if (!term || !('constant' in term) || typeof term.constant !== 'string') return term;
  if (!/[{}><=!]/.test(term.constant))
    throw new Untranslatable('giving another column of the entry has no equivalent');
  return parseSurveyExpression(term.constant);
}

/** A list cannot be filtered, so each entry works out its own share, in a field of its own. */
function shareIn({ field: repeat, inner }: NamedAnswer, column: string, value: string): string {
  const { ledger } = inner!.survey;
  const fields = repeat.fields as YamlMap[];
  const twin = fields.find((each) => ledger.added.questions.has(each) && each.value === value);
  if (twin) return twin.key as string;
  const share = { key: inner!.keys.take(`${column}_counted`), type: 'calculated', value, display: 'hidden' };
  ledger.added.questions.add(share);
  ledger.lose(
    share,
    behaviour('a total over some entries needs a new calculated field in each'),
    ledger.placeOf(repeat),
  );
  fields.push(share);
  return share.key;
}

export function inArray(
  total: string,
  [list, column, third]: SurveyExpression[],
  context: ExpressionContext,
  translate: Translate,
): Translated {
  const [variable] = list && 'name' in list ? context.scope.resolve(list.name) : [];
  const entries = variable?.rows ?? (variable?.inner && [variable.inner]);
  if (!entries || !column || !('constant' in column))
    throw new Untranslatable(`\`${total}InArray\` needs a repeat or a grid, and a column in quotes`);
  const name = String(column.constant);
  const filter = filterOf(third);
  const shareOf = (scope: Namespace): Translated => {
    const [member] = scope.find(name);
    if (!member) return MISSING;
    const at = variable!.rows ? context.at : undefined;
    const answer = member.operand();
    const value =
      total === 'count'
        ? choose(answered(answer), { constant: 1 }, MISSING)
        : asQuantity(answer, context.warn);
    return filter
      ? choose(isTrue(translate(filter, { ...context, scope, at, isFilter: true })), value, MISSING)
      : value;
  };
  const combine = ARITHMETIC[`${total === 'count' ? 'sum' : total}()`]!;
  if (variable!.rows) return combine(entries.map(shareOf), context.warn);

  const repeat = lookUp((list as { name: string }).name, context);
  const share = shareOf(entries[0]!);
  if ('constant' in repeat || isMissing(share)) return combine([], context.warn);
  const member = entries[0]!.find(name)[0]!;
  if (member.formula || member.preset !== undefined) context.scope.survey.namesEntries.add(variable!.field);
  const { code, kind } = member.operand();
  if (total === 'count' && !filter && kind !== 'list')
    return numberOperand(`count(${repeat.code}.${code})`, true);
  const key = codeOf(share) === code ? code : shareIn(variable!, code, codeOf(share));
  return combine([numberOperand(`${repeat.code}.${key}`)], context.warn);
}
