/** Puts translated expressions on the draft, and reports those that lose their meaning. */
import { NEVER, type DraftMap } from '../draft.ts';
import { parseExpression, Untranslatable } from './parse.ts';
import type { Operand, Scope, Variable } from './scope.ts';
import type { Source } from './source.ts';
import { operandOf, translate, type Context } from './translate.ts';
import { join, test, truthOf, type Value } from './value.ts';

interface Use extends Omit<Context, 'warn'> {
  /** The property that holds the expression. */
  property: string;
  subject: DraftMap;
}

export function translateRule(text: string, { property, subject, ...context }: Use): Value | undefined {
  const changesVisibility = !/^(required|validator)/.test(property);
  const warn = (message: string): void =>
    context.scope.survey.ledger.lose(subject, `${property} \`${text}\`: ${message}`, { changesVisibility });
  context.scope.survey.budget.spend('characters of text and conditions', text.length);
  try {
    return translate(parseExpression(text), { ...context, warn });
  } catch (error) {
    if (!(error instanceof Untranslatable)) throw error;
    warn(`left out, because ${error.message}`);
    return undefined;
  }
}

/** Adds to the condition that a part already has. */
export function restrict(subject: DraftMap, condition: Value): void {
  if (subject.when === NEVER) return;
  const both = join('and', [subject.when ? test(subject.when as string) : { constant: true }, condition]);
  subject.when = 'code' in both ? both.code : both.constant ? undefined : NEVER;
}

/** `visibleIf` overrides `visible`. */
export function addVisibility(subject: DraftMap, source: Source, scope: Scope, property = 'visibleIf'): void {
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
    ledger.lose(
      subject,
      `${property} \`${text}\` ${condition.constant ? 'always' : 'never'} holds, whatever the answers`,
    );
  });
}

export function addRequired(subject: DraftMap, source: Source, scope: Scope): void {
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
export function calculation(field: DraftMap, source: Source, scope: Scope): Variable['operand'] {
  const text = source.string('expression') ?? "''";
  const code = field.key as string;
  let operand: Operand | undefined;
  const settle = (): Operand => {
    if (operand) return operand;
    operand = { code, kind: 'text', field };
    const value = translateRule(text, { property: 'expression', subject: field, scope });
    const isUsable =
      value &&
      ('code' in value || (/^(number|boolean|string)$/.test(typeof value.constant) && value.constant !== ''));
    if (!isUsable) {
      Object.assign(field, { type: 'hidden', display: undefined, hint: undefined });
      scope.survey.ledger.lose(field, 'it has no value to work out, so it is now a hidden field', {
        changesVisibility: true,
      });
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
  scope.survey.later.push(settle);
  return settle;
}
