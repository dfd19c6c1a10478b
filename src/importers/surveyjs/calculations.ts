/** Values that are worked out: `expression` questions, calculated values, and answers that only rules can set. */
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { behaviour, content, type YamlMap } from '../imported.ts';
import type { Constant } from './compare-constants.ts';
import { asResult, numberOperand } from './conversions.ts';
import type { Formula, NamedAnswer, Namespace, Setter } from './namespace.ts';
import { isMissing, type Operand, type Translated } from './operands.ts';
import { parseSurveyExpression } from './parse-expression.ts';
import { translateRule } from './rules.ts';
import type { SourceObject } from './source-object.ts';

export function constantText(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return typeof value === 'string' ? `'${value.replace(/['"]/g, '\\$&')}'` : JSON.stringify(value ?? '');
}

/** The question's own setters and those of triggers. A later one overrides an earlier. */
export function settersOf(source: SourceObject, scope: Namespace): Setter[] {
  const { place } = source;
  const [initial, value, condition] = ['defaultValueExpression', 'setValueExpression', 'setValueIf'].map(
    (name) => source.string(name),
  );
  const { setters } = scope.survey;
  const name = source.valueName.toLowerCase();
  const triggers = scope.outer ? [] : (setters.get(name) ?? []);
  if (!scope.outer) setters.delete(name);
  return [
    ...(initial ? [{ value: initial, property: 'defaultValueExpression', place }] : []),
    ...(value || condition
      ? [{ value: value ?? "''", condition, property: value ? 'setValueExpression' : 'setValueIf', place }]
      : []),
    ...triggers,
  ];
}

/** One expression for what the setters leave, starting from `preset`. */
export function expressionOf(setters: Setter[], preset: unknown, field: YamlMap, scope: Namespace): string {
  const cause = 'a value that a rule set now follows the answers, and goes when the rule stops holding';
  for (const { condition, property, place } of setters)
    if (condition) scope.survey.ledger.lose(field, behaviour(cause, `${property} \`${condition}\``), place);
  return setters.reduce(
    (before, { value, condition }) => (condition ? `iif(${condition}, ${value}, ${before})` : value),
    constantText(preset),
  );
}

/** A `defaultValueExpression` that is only a value. */
export function fixedDefaultOf([first]: Setter[]): Constant {
  const term =
    first?.property === 'defaultValueExpression' && tryTranslating(() => parseSurveyExpression(first.value));
  return term && 'constant' in term && term.constant !== '' ? term.constant : undefined;
}

export function loseSetters(setters: Setter[], field: YamlMap, { survey: { ledger } }: Namespace): void {
  for (const { value, condition, property, place } of setters) {
    const detail = `${property} \`${value}\`${condition ? ` if \`${condition}\`` : ''}`;
    ledger.lose(
      field,
      behaviour('a rule that fills in an answer which a person may change was left out', detail),
      place,
    );
    ledger.countRule('calculations');
  }
}

/** How a number is shown. `prefix` is `total` for the total of a column. */
export function formatOf(source: SourceObject, prefix = ''): unknown {
  const property = (name: string): string =>
    prefix ? prefix + name[0]!.toUpperCase() + name.slice(1) : name;
  const style = source.string(property('displayStyle'));
  const currency = source.string(property('currency')) ?? 'USD';
  if (style !== 'currency' && style !== 'percent' && style !== 'decimal') return undefined;
  const digits = ['maximumFractionDigits', 'minimumFractionDigits'].map((name) =>
    source.number(property(name)),
  );
  const decimals = digits.find((count) => count !== undefined && count >= 0);
  const places = decimals === undefined ? undefined : { decimals };
  if (style === 'currency') return { currency, ...places };
  if (style === 'percent') return places ? { percent: true, ...places } : 'percent';
  return places;
}

interface Calculation {
  text: string;
  /** How many rules of the source it stands for. */
  rules?: number;
  /** The decimals that its result is rounded to. */
  precision?: number;
  format?: unknown;
}

/** Translated when first named, since a calculation may name one that is listed after it. */
export function calculation(
  field: YamlMap,
  scope: Namespace,
  { text, rules = 1, precision = -1, format }: Calculation,
): NamedAnswer {
  const { ledger, later, readers, positions } = scope.survey;
  const finish = (value: Translated): Translated => {
    if (precision < 0 || 'constant' in value || value.kind !== 'number') return value;
    return numberOperand(`round(${value.code}, ${precision})`, value.isCertain);
  };
  const formula: Formula = { text, scope, finish };
  const code = field.key as string;
  let result: Operand | Untranslatable | undefined;

  const translateOnce = (): void => {
    if (result) return;
    result = new Untranslatable(`it needs \`${code}\`, which has no value here`);
    const ifLost = 'a calculation was left out';
    const { value, state } = translateRule(
      { text, property: 'expression', subject: field, scope, at: field, ifLost },
      (raw, warn) => {
        if (isMissing(raw)) return raw;
        const single = asResult(finish(raw));
        if (single.kind !== 'list') return single;
        warn(behaviour('a calculation that gave several choices now gives them as one text'));
        return { code: `join(${single.code}, ', ')`, kind: 'text' };
      },
    );
    const hasValue = !!value && 'code' in value;
    for (let left = state === 'broken' ? 0 : rules; left > 0; left--)
      ledger.countRule('calculations', state === 'whole' ? (hasValue ? [[field, 'value']] : []) : undefined);
    if (!hasValue) {
      Object.assign(field, { type: 'hidden', display: undefined, hint: undefined });
      ledger.lose(field, 'a calculation has no value to work out, so it is now a hidden field');
      if (state !== 'lost') result = { code, kind: 'text', field, isUntyped: true };
      return;
    }
    field.value = value.code;
    if (value.kind === 'number') {
      field.format = format;
      if (precision >= 0)
        ledger.lose(field, behaviour('`precision` now rounds every half away from zero, as on paper'));
    } else if (format)
      ledger.lose(field, content('a `displayStyle` was left out, as the result is not a number'));
    result = { ...value, code, field: undefined, ifPositive: undefined };
  };
  const operand = (): Operand => {
    translateOnce();
    if (result instanceof Untranslatable) throw result;
    return result!;
  };
  readers.push({ at: field, text, scope });
  later.push(() => positions.has(field) && translateOnce());
  return { field, operand, formula };
}
