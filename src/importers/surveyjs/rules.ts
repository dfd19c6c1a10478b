/** Puts translated expressions on the form, and reports those that lose their meaning. */
import { NEVER, type YamlMap } from '../imported.ts';
import { tryTranslating } from '../expressions.ts';
import { parseSurveyExpression } from './parse-expression.ts';
import type { Namespace, NamedAnswer } from './namespace.ts';
import type { SourceObject } from './source-object.ts';
import { operandOf, translate, type ExpressionContext } from './translate.ts';
import { join, asCondition, truthOf, type Operand, type Translated } from './operands.ts';

interface RuleContext extends Omit<ExpressionContext, 'warn'> {
  /** The property that holds the expression. */
  property: string;
  subject: YamlMap;
}

export function translateRule(text: string, rule: RuleContext): Translated | undefined {
  const { property, subject, ...context } = rule;
  const warn = (message: string): void =>
    context.scope.survey.ledger.lose(subject, `${property} \`${text}\`: ${message}`);
  context.scope.survey.limits.spend('characters of text and conditions', text.length);
  return tryTranslating(
    () => translate(parseSurveyExpression(text), { ...context, warn }),
    (reason) => warn(`left out, because ${reason}`),
  );
}

/** Adds to the condition that a part already has. */
export function restrict(subject: YamlMap, condition: Translated): void {
  if (subject.when === NEVER) return;
  const earlier = subject.when ? asCondition(subject.when as string) : { constant: true };
  const both = join('and', [earlier, condition]);
  if ('code' in both) subject.when = both.code;
  else subject.when = both.constant ? undefined : NEVER;
}

/** `visibleIf` overrides `visible`. */
export function addVisibility(
  subject: YamlMap,
  source: SourceObject,
  scope: Namespace,
  property = 'visibleIf',
): void {
  const text = source.string(property);
  const isHidden = property === 'visibleIf' && source.string('visible') === 'false';
  const { ledger, counts, later } = scope.survey;
  if (!text) {
    if (!isHidden) return;
    subject.when = NEVER;
    ledger.lose(subject, 'it has `visible: false`, so it has a condition that never holds');
    return;
  }
  counts.conditions++;
  // Holds the key's place in the output.
  subject.when ??= undefined;
  later.push(() => {
    const value = translateRule(text, { property, subject, scope });
    if (!value && isHidden) restrict(subject, { constant: false });
    if (!value) return;
    const condition = truthOf(value);
    restrict(subject, condition);
    if ('code' in condition) return;
    const how = condition.constant ? 'always' : 'never';
    ledger.lose(subject, `${property} \`${text}\` ${how} holds, whatever the answers`);
  });
}

export function addRequired(subject: YamlMap, source: SourceObject, scope: Namespace): void {
  const text = source.string('requiredIf');
  subject.required = source.flag('isRequired');
  if (!text) return;
  scope.survey.later.push(() => {
    const value = translateRule(text, { property: 'requiredIf', subject, scope });
    const condition = value && truthOf(value);
    if (condition) subject.required = 'code' in condition ? condition.code : condition.constant || undefined;
  });
}

/** Translated when first named, since a calculation may name one that is listed after it. */
export function calculation(field: YamlMap, source: SourceObject, scope: Namespace): NamedAnswer['operand'] {
  const text = source.string('expression') ?? "''";
  const code = field.key as string;
  let operand: Operand | undefined;
  const translateOnce = (): Operand => {
    if (operand) return operand;
    operand = { code, kind: 'text', field };
    const value = translateRule(text, { property: 'expression', subject: field, scope });
    const isUsable =
      value &&
      ('code' in value || (/^(number|boolean|string)$/.test(typeof value.constant) && value.constant !== ''));
    if (!isUsable) {
      Object.assign(field, { type: 'hidden', display: undefined, hint: undefined });
      scope.survey.ledger.lose(field, 'it has no value to work out, so it is now a hidden field');
      return operand;
    }
    const result = operandOf(value);
    // A comparison with a missing answer is unknown here, but false in SurveyJS.
    field.value =
      result.kind === 'test' && !result.code.startsWith('if(')
        ? `if(${result.code}, true, false)`
        : result.code;
    operand = { ...result, code, field: undefined };
    return operand;
  };
  scope.survey.later.push(translateOnce);
  return translateOnce;
}
