import { answerShape, takes } from '../ask-type.ts';
import { behaviour, content, NEVER, type YamlMap } from '../imported.ts';
import {
  calculation,
  expressionOf,
  fixedDefaultOf,
  formatOf,
  loseSetters,
  settersOf,
} from './calculations.ts';
import { requireAny } from './checks.ts';
import { constantOf, type Constant } from './compare-constants.ts';
import { settleConditions, type Namespace, type Setter } from './namespace.ts';
import type { Operand } from './operands.ts';
import { converterOf, isQuestionType } from './question-types.ts';
import { addCondition, addEnabling, addRequired, addVisibility } from './rules.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { addValidators, alignSteps, setMessage } from './validators.ts';

/** The types whose answer a calculated field can stand for. */
const SINGLE_VALUED = new Set(['text', 'comment', 'radiogroup', 'dropdown', 'boolean', 'rating', 'slider']);

export function adopt(parent: YamlMap, fields: YamlMap[], scope: Namespace): YamlMap {
  for (const field of fields) scope.survey.parents.set(field, parent);
  return Object.assign(parent, { fields });
}

/** The keys that every question, group and repeat starts with. */
export function startField(source: SourceObject, scope: Namespace, type: string, key?: string): YamlMap {
  scope.survey.limits.spend('questions, notes and panels');
  const label = key && (source.name || key);
  const field = scope.survey.ledger.track<YamlMap>({ key, type, label }, source.place);
  setText(field, 'label', source.get('title', 'label'), scope);
  setText(field, 'hint', source.get('description'), scope);
  return field;
}

export function startGroup(source: SourceObject, scope: Namespace, label?: string): YamlMap {
  const group = Object.assign(startField(source, scope, 'group'), { label });
  addVisibility(group, source, scope);
  addEnabling(group, source, scope);
  return group;
}

export function takeKey(name: string, scope: Namespace): string {
  return scope.keys.take(name || 'question');
}

function asOptionValues(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asOptionValues);
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

function commentArea(of: YamlMap, source: SourceObject, scope: Namespace): YamlMap {
  const key = takeKey(`${String(of.key)}_comment`, scope);
  const field: YamlMap = { key, type: 'textarea', label: 'Comment' };
  setText(field, 'label', source.get('commentText'), scope);
  setText(field, 'placeholder', source.get('commentPlaceholder', 'commentPlaceHolder'), scope);
  scope.survey.ledger.added.questions.add(field);
  if (!('when' in of)) return field;
  const text = source.string('visibleIf');
  if (text) scope.survey.readers.push({ at: field, text, scope });
  addCondition(field, scope, () => {
    settleConditions(of, scope.survey);
    field.when = of.when;
  });
  return field;
}

function isNeverShown(source: SourceObject): boolean {
  return source.string('visible') === 'false' && !source.string('visibleIf');
}

/** An `expression`, or a question that only rules can answer. */
function readCalculated(
  field: YamlMap,
  source: SourceObject,
  scope: Namespace,
  setters: Setter[],
  format: unknown,
): void {
  field.type = 'calculated';
  if (isNeverShown(source)) field.display = 'hidden';
  else addVisibility(field, source, scope);
  const { place } = source;
  const value = source.string('expression');
  const all = value ? [{ value, property: 'expression', place }] : setters;
  // SurveyJS asks nothing of it either.
  source.get('isRequired', 'readOnly', 'inputType');
  const text = expressionOf(all, source.get('defaultValue'), field, scope);
  const given = {
    text,
    rules: all.length,
    precision: source.number('precision'),
    format: format ?? formatOf(source),
  };
  scope.declare(source.valueName, calculation(field, scope, given));
  if (value) addValidators(field, source, scope);
}

function addDemands(field: YamlMap, source: SourceObject, scope: Namespace): void {
  if (field.locked) {
    // SurveyJS does not check what is read-only.
    source.get('isRequired', 'requiredErrorText', 'validators');
    field.required = undefined;
    return;
  }
  // The converter has made it required where a blank answer cannot pass in SurveyJS.
  if (field.required) source.get('isRequired', 'requiredIf');
  else if ('rows' in field) requireAny(field, source, scope);
  else addRequired(field, source, scope);
  addValidators(field, source, scope);
  alignSteps(field);
  if (field.required || source.json.requiredIf)
    setMessage(field, 'required', source.get('requiredErrorText'), scope);
}

function readAsked(
  field: YamlMap,
  source: SourceObject,
  type: string,
  scope: Namespace,
  fixed: Constant,
): void {
  const { ledger } = scope.survey;
  addVisibility(field, source, scope);
  addEnabling(field, source, scope);
  field.required = undefined;
  const answer = converterOf(type)(field, source, scope);
  if (takes(field, 'placeholder'))
    setText(field, 'placeholder', source.get('placeholder', 'placeHolder'), scope);
  const given = [fixed, source.get('defaultValue') as Constant].find((each) => each !== undefined);
  const preset = given === undefined ? undefined : (answer.normalise?.(given) ?? given);
  field.default = 'options' in field || answerShape(field).kind === 'text' ? asOptionValues(preset) : preset;
  field.locked = source.flag('readOnly') && !source.json.enableIf ? true : undefined;
  if (field.locked && preset === undefined)
    ledger.lose(field, 'a question is read-only with no default, so the link may fill it');
  const operand: Operand = { ...answer, code: field.key as string, field };
  const isForeign = !isQuestionType(type);
  const seenPreset = typeof preset === 'string' ? constantOf(preset) : preset;
  scope.declare(source.valueName, { field, operand: () => operand, preset: seenPreset, isForeign });
  addDemands(field, source, scope);
  if (field.when === NEVER && preset !== undefined && scope.survey.storesHidden)
    ledger.lose(field, 'while a question is hidden, its default is not stored');
}

/** `stem` gives the key, where the name alone would not tell it from the same cell of another row. */
export function readQuestion(
  source: SourceObject,
  type: string,
  scope: Namespace,
  stem = source.valueName,
  format?: unknown,
): YamlMap[] {
  const { ledger, counts } = scope.survey;
  const name = source.valueName;
  const key = takeKey(stem, scope);
  const field = startField(source, scope, type, key);
  counts.questions++;
  if (scope.has(name)) {
    ledger.lose(
      field,
      behaviour('a question shared its answer with an earlier one, and now has its own', `\`${key}\``),
    );
  } else if (key !== name && stem === name)
    ledger.lose(field, content('a name cannot be a key', `its key is now \`${key}\``));
  const setters = settersOf(source, scope);
  const isFixed = (source.json.readOnly === true && !source.json.enableIf) || isNeverShown(source);
  // SurveyJS overwrites what a person types there, each time that an answer which it names changes.
  const isOverwritten =
    !isFixed && setters.some(({ property, condition }) => property === 'setValueExpression' && !condition);
  if (
    type === 'expression' ||
    (setters.length > 0 && (isFixed || isOverwritten) && SINGLE_VALUED.has(type))
  ) {
    if (isOverwritten)
      ledger.lose(field, 'an answer that a `setValueExpression` keeps setting can no longer be changed');
    readCalculated(field, source, scope, setters, format);
  } else {
    const fixed = fixedDefaultOf(setters);
    readAsked(field, source, type, scope, fixed);
    if (fixed !== undefined) ledger.countRule('calculations', [[field, 'default']]);
    loseSetters(setters.slice(fixed === undefined ? 0 : 1), field, scope);
  }

  const comment = source.flag('showCommentArea', 'hasComment') && commentArea(field, source, scope);
  const code = field.other ? scope.keys.take(`${key}_other`) : comment && (comment.key as string);
  if (code) {
    const operand: Operand = { code, kind: 'text', field: { type: 'textarea' } };
    scope.declare(`${name}-Comment`, {
      field: field.other ? field : (comment as YamlMap),
      operand: () => operand,
    });
  }
  source.reportUnread(field, ledger);
  return comment ? [field, comment] : [field];
}
