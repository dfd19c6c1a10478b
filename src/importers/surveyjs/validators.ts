import { answerShape, formatOf, takes } from '../ask-type.ts';
import { literal, tryTranslating } from '../expressions.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { addCheck, addRuleCheck } from './checks.ts';
import type { Namespace } from './namespace.ts';
import { patternsOf } from './patterns.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';

/** For each type of validator, the keys here and the properties that give them. */
const BOUNDS = new Map<string, Record<string, string>>([
  ['numeric', { min: 'minValue', max: 'maxValue' }],
  ['text', { minLength: 'minLength', maxLength: 'maxLength' }],
  ['answercount', { min: 'minCount', max: 'maxCount' }],
]);

export function validatorType(validator: SourceObject): string {
  return (validator.string('type') ?? '').toLowerCase().replace(/validator$/, '');
}

export function setMessage(field: YamlMap, error: string, text: unknown, scope: Namespace): void {
  if (text === undefined) return;
  field.messages ??= {};
  setText(field.messages as YamlMap, error, text, scope);
}

/** Both bounds apply in SurveyJS, so the tighter one stays. Returns whether that is the new one. */
export function tighten(field: YamlMap, key: string, bound: number): boolean {
  const earlier = field[key] as number | undefined;
  if (earlier !== undefined && (key.startsWith('min') ? earlier > bound : earlier < bound)) return false;
  field[key] = bound;
  return true;
}

function refuseUnless(code: string, field: YamlMap, validator: SourceObject, scope: Namespace): void {
  addCheck({ field, scope, place: validator.place, message: validator.get('text') }, () => code);
}

function isTyped(field: YamlMap): boolean {
  return takes(field, 'placeholder');
}

/** What a validator of this type measures, if it applies to the field at all. */
function measureOf(type: string, field: YamlMap): { code: string; hasKeys: boolean } | undefined {
  const key = field.key as string;
  const { kind, list } = answerShape(field);
  if (type === 'answercount') return list ? { code: `count(${key})`, hasKeys: list === 'ticked' } : undefined;
  if (type === 'text')
    return isTyped(field) && kind === 'text'
      ? { code: `length(${key})`, hasKeys: takes(field, 'minLength') }
      : undefined;
  if (kind === 'number') return { code: key, hasKeys: isTyped(field) };
  return kind === 'text' ? { code: `number(${key})`, hasKeys: false } : undefined;
}

function addBounds(type: string, field: YamlMap, validator: SourceObject, scope: Namespace): boolean {
  const measure = measureOf(type, field);
  if (!measure) return false;
  const unanswered = `not answered(${field.key as string})`;
  if (measure.code.startsWith('number('))
    refuseUnless(`${unanswered} or answered(${measure.code})`, field, validator, scope);
  for (const [key, property] of Object.entries(BOUNDS.get(type)!)) {
    const bound = validator.number(property);
    if (bound === undefined || (bound === 0 && type !== 'numeric')) continue;
    const test = `${measure.code} ${key.startsWith('min') ? '>=' : '<='} ${bound}`;
    if (!measure.hasKeys) refuseUnless(`${unanswered} or ${test}`, field, validator, scope);
    else if (tighten(field, key, bound)) setMessage(field, key, validator.get('text'), scope);
  }
  // SurveyJS looks for digits only at the end.
  if (type === 'text' && validator.string('allowDigits') === 'false')
    refuseUnless(`not matches(${field.key as string}, '[0-9]$')`, field, validator, scope);
  return true;
}

function addRegex(field: YamlMap, validator: SourceObject, scope: Namespace): boolean {
  const regex = validator.get('regex');
  const anyCase = !!validator.flag('caseInsensitive', 'insensitive');
  if (typeof regex !== 'string') return regex === undefined;
  if (!['text', 'number', 'date', 'time', 'datetime'].includes(answerShape(field).kind ?? '')) return false;
  const lose = (reason: string): void =>
    scope.survey.ledger.lose(field, behaviour('a `regex` validator was left out', `\`${regex}\`: ${reason}`));
  const { wanted = [], unwanted = [] } = tryTranslating(() => patternsOf(regex, anyCase), lose) ?? {};
  if (wanted.length > 0 && takes(field, 'pattern') && !field.pattern) {
    field.pattern = wanted.shift();
    setMessage(field, 'pattern', validator.get('text'), scope);
  }
  const matches = (pattern: string): string => `matches(${field.key as string}, ${literal(`(${pattern})`)})`;
  const tests = [...wanted.map(matches), ...unwanted.map((pattern) => `not ${matches(pattern)}`)];
  if (tests.length > 0) refuseUnless(tests.join(' and '), field, validator, scope);
  return true;
}

function addValidator(field: YamlMap, validator: SourceObject, self: string, scope: Namespace): boolean {
  const type = validatorType(validator);
  if (BOUNDS.has(type)) return addBounds(type, field, validator, scope);
  if (type === 'regex') return addRegex(field, validator, scope);
  const message = validator.get('text');
  if (type === 'email' && formatOf(field) === 'email') setMessage(field, 'invalid', message, scope);
  else if (type !== 'expression') return false;
  const text = validator.string('expression');
  if (text)
    addRuleCheck({ field, scope, place: validator.place, message }, { text, property: 'validator', self });
  return true;
}

/** `minValueExpression` and `maxValueExpression`. */
function addMovingBounds(field: YamlMap, source: SourceObject, scope: Namespace): void {
  for (const [end, beyond, fallback] of [
    ['min', '<', 'This is too low or too early.'],
    ['max', '>', 'This is too high or too late.'],
  ] as const) {
    const property = `${end}ValueExpression`;
    const bound = source.string(property);
    const message = source.get(`${end}ErrorText`);
    if (!bound) {
      if (field[end] !== undefined) setMessage(field, end, message, scope);
      continue;
    }
    const check = { field, scope, place: source.place, message, fallback };
    addRuleCheck(check, { text: `!({self} ${beyond} (${bound}))`, property, self: source.valueName });
  }
}

export function addValidators(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger } = scope.survey;
  if (takes(field, 'min') && !answerShape(field).list) addMovingBounds(field, source, scope);
  for (const validator of source.list(['validators'], 'type')) {
    const quoted = JSON.stringify(validator.json);
    if ((validator.string('notificationType') ?? 'error') !== 'error')
      ledger.lose(field, behaviour('a validator that only warns was left out', quoted));
    else if (addValidator(field, validator, source.valueName, scope)) validator.reportUnread(field, ledger);
    else ledger.lose(field, behaviour('a validator that does not fit its question was left out', quoted));
  }
}

/** SurveyJS counts steps from 0, and Askwell from `min`, so `min` becomes the first step that it allows. */
export function alignSteps(field: YamlMap): void {
  const { min, step } = field;
  if (typeof min !== 'number' || typeof step !== 'number' || step <= 0 || !isTyped(field)) return;
  field.min = Number((Math.ceil(Number((min / step).toPrecision(12))) * step).toPrecision(15));
}
