import { NEVER, type YamlMap } from '../imported.ts';
import { converterOf } from './question-types.ts';
import { addRequired, addVisibility } from './rules.ts';
import type { Namespace } from './namespace.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { addValidators, setMessage } from './validators.ts';

/** The keys that every question, group and repeat starts with. */
export function startField(source: SourceObject, scope: Namespace, type: string, key?: string): YamlMap {
  scope.survey.limits.spend('questions, notes and panels');
  const label = key && (source.name || key);
  const field = scope.survey.ledger.track<YamlMap>({ key, type, label }, source.place);
  setText(field, 'label', source.get('title', 'label'), scope);
  setText(field, 'hint', source.get('description'), scope);
  return field;
}

export function takeKey(name: string, scope: Namespace): string {
  return scope.keys.take(name || 'question');
}

function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

function addDefault(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const given = source.get('defaultValue');
  const isChoice = 'options' in field || 'rows' in field;
  field.default = isChoice ? asText(given) : given;
  if (!source.flag('readOnly')) return;
  field.locked = true;
  if (given === undefined)
    scope.survey.ledger.lose(field, 'it is read-only with no default, so the link may fill it');
}

function commentArea(of: YamlMap, source: SourceObject, scope: Namespace): YamlMap {
  const key = takeKey(`${String(of.key)}_comment`, scope);
  const field: YamlMap = { key, type: 'textarea', label: 'Comment' };
  const { ledger, later } = scope.survey;
  setText(field, 'label', source.get('commentText'), scope);
  for (const added of Object.values(ledger.added)) added.add(field);
  later.push(() => Object.assign(field, { when: of.when }));
  return field;
}

/** `stem` gives the key, where the name alone would not tell it from the same cell of another row. */
export function readQuestion(
  source: SourceObject,
  type: string,
  scope: Namespace,
  stem = source.valueName,
): YamlMap[] {
  const { ledger, counts } = scope.survey;
  const name = source.valueName;
  const key = takeKey(stem, scope);
  const field = startField(source, scope, type, key);
  counts.questions++;
  if (scope.has(name)) {
    ledger.lose(field, `it shared its answer with an earlier \`${name}\`, and now has its own`);
  } else if (key !== name && stem === name) ledger.lose(field, `its key is now \`${key}\``);
  const isOffPage =
    type === 'expression' && source.string('visible') === 'false' && !source.string('visibleIf');
  if (isOffPage) field.display = 'hidden';
  else addVisibility(field, source, scope);
  if (type !== 'expression') addRequired(field, source, scope);
  const answer = converterOf(type)(field, source, scope);
  const operand = typeof answer === 'function' ? answer : () => ({ ...answer, code: key, field });
  if (type !== 'expression') addDefault(field, source, scope);
  const outlastsHiding = type === 'expression' || field.default !== undefined;
  scope.declare(name, { field, operand, outlastsHiding });
  addValidators(field, source, scope);
  setMessage(field, 'required', source.get('requiredErrorText'), scope);
  if (field.when === NEVER && field.default !== undefined)
    ledger.lose(field, 'while it is hidden, its default is not stored');

  const comment = source.flag('showCommentArea', 'hasComment') && commentArea(field, source, scope);
  const code = field.other ? scope.keys.take(`${key}_other`) : comment && (comment.key as string);
  if (code)
    scope.declare(`${name}-Comment`, {
      field,
      operand: () => ({ code, kind: 'text', field: { type: 'textarea' } }),
    });
  source.reportUnread(field, ledger);
  return comment ? [field, comment] : [field];
}
