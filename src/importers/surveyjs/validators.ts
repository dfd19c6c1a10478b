import type { YamlMap } from '../imported.ts';
import { translateRule } from './rules.ts';
import { lineageOf, type Namespace } from './namespace.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { truthOf } from './operands.ts';
import { formatOf, isRepeated, takes } from '../ask-type.ts';

/** For each type of validator, the keys here and the properties that give them. */
const BOUNDS = new Map<string, Record<string, string>>([
  ['numeric', { min: 'minValue', max: 'maxValue' }],
  ['text', { minLength: 'minLength', maxLength: 'maxLength' }],
  ['answercount', { min: 'minCount', max: 'maxCount' }],
]);

/** SurveyJS looks for a match anywhere in the answer; here the whole answer must match. */
function wholePattern(regex: string): string {
  const isAnchored = /^\^[^|]*(?<!\\)\$$/.test(regex.replace(/\([^()]*\)/g, ''));
  const strict = regex.replace(/\\(.)/g, (escape, letter: string) =>
    /[@#%&'"!,:;<=>_~ ]/.test(letter) ? letter : escape,
  );
  return isAnchored ? strict.slice(1, -1) : `[\\s\\S]*(?:${strict})[\\s\\S]*`;
}

export function setMessage(field: YamlMap, error: string, text: unknown, scope: Namespace): void {
  if (text === undefined) return;
  field.messages ??= {};
  setText(field.messages as YamlMap, error, text, scope);
}

function addCheck(field: YamlMap, validator: SourceObject, self: string, scope: Namespace): void {
  const { survey } = scope;
  const text = validator.string('expression') ?? 'true';
  const check = survey.ledger.track<YamlMap>(
    { assert: '', message: 'This answer is not valid.', field: field.key },
    validator.place,
  );
  setText(check, 'message', validator.get('text'), scope);
  survey.later.push(() => {
    const value = translateRule(text, { property: 'validator', subject: field, scope, self });
    if (!value) return;
    const condition = truthOf(value);
    check.assert = 'code' in condition ? condition.code : String(condition.constant);
    const around = lineageOf(field, survey).slice(1);
    const owner = around.find(isRepeated) ?? around.at(-1)!;
    owner.checks ??= [];
    (owner.checks as YamlMap[]).push(check);
  });
}

export function addValidators(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger } = scope.survey;
  for (const validator of source.list(['validators'], 'type')) {
    const type = (validator.string('type') ?? '').toLowerCase().replace(/validator$/, '');
    const regex = type === 'regex' && !field.pattern && validator.string('regex');
    const bounds = BOUNDS.get(type);
    if (validator.json.notificationType && validator.string('notificationType') !== 'error') {
      ledger.lose(field, `a \`${type}\` validator that only warns is left out`);
      continue;
    }
    if (type === 'expression') addCheck(field, validator, source.valueName, scope);
    else if (type === 'email' && formatOf(field) === 'email')
      setMessage(field, 'invalid', validator.get('text'), scope);
    else if (regex) {
      field.pattern = wholePattern(regex);
      setMessage(field, 'pattern', validator.get('text'), scope);
    } else if (bounds && (type !== 'numeric' || takes(field, 'step'))) {
      for (const [key, property] of Object.entries(bounds)) {
        const bound = validator.number(property);
        if (bound === undefined || (bound === 0 && type !== 'numeric')) continue;
        field[key] = bound;
        setMessage(field, key, validator.get('text'), scope);
      }
    } else ledger.lose(field, `a \`${type}\` validator is left out`);
    validator.reportUnread(field, ledger);
  }
}
