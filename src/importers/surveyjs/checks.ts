/** The rules that refuse an answer and have no key of their own here. */
import { hasAnswer, isGroup, isRepeated } from '../ask-type.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { fieldsNeeded } from './arrangement.ts';
import { lineageOf, type Namespace } from './namespace.ts';
import { asCondition, definite, isTrue, join, not, type Translated } from './operands.ts';
import { translateRule } from './rules.ts';
import type { SourceObject } from './source-object.ts';
import { setText } from './text.ts';

const NOT_VALID = 'This answer is not valid.';

interface CheckSource {
  field: YamlMap;
  scope: Namespace;
  place: string;
  /** As the survey words it, if it does. */
  message: unknown;
  fallback?: string;
}

/** The questions of a group or page, or the field itself. */
function questionsIn(part: YamlMap): YamlMap[] {
  if (part.type && !isGroup(part)) return hasAnswer(part) ? [part] : [];
  return (part.fields as YamlMap[]).flatMap(questionsIn).filter((field) => !('value' in field));
}

/** `assert` runs once every name is known. A group's message shows on one of its questions. */
export function addCheck(source: CheckSource, assert: (check: YamlMap) => string | undefined): void {
  const { field, scope, place, message, fallback = NOT_VALID } = source;
  const { survey } = scope;
  const check = survey.ledger.track<YamlMap>({ assert: undefined, message: fallback }, place);
  setText(check, 'message', message, scope);
  survey.later.push(() => {
    const members = questionsIn(field);
    const target = members.find((member) => member === field || !('when' in member)) ?? members[0];
    check.assert = target && assert(check);
    if (!check.assert) return;
    check.field = target!.key;
    const around = lineageOf(field, survey).slice(1);
    const owner = around.find(isRepeated) ?? around.at(-1)!;
    owner.checks ??= [];
    (owner.checks as YamlMap[]).push(check);
  });
}

/** A check of SurveyJS refuses whatever does not pass it, so it cannot wait for a missing answer. */
export function addRuleCheck(
  source: CheckSource,
  { text, property, self }: { text: string; property: string; self?: string },
  finish: (value: Translated) => Translated = isTrue,
): void {
  const { field, scope, place } = source;
  const { survey } = scope;
  addCheck(source, (check) => {
    const ifLost = 'a check was left out, so it refuses nothing';
    const rule = { text, property, subject: field, place, scope, at: field, isCheck: true, self, ifLost };
    const { value, state } = translateRule(rule, finish);
    const isIdle = !!value && 'constant' in value && !!value.constant;
    if (state !== 'broken')
      survey.ledger.countRule('conditions', value && (isIdle ? [] : [[check, 'assert']]));
    if (!value || isIdle) return undefined;
    const pageOf = (part: YamlMap): number => survey.positions.get(lineageOf(part, survey).at(-2)!) ?? -1;
    if (fieldsNeeded(text, scope).some((other) => pageOf(other) > pageOf(field)))
      survey.ledger.lose(
        field,
        behaviour('a check that names a later page now waits for it', `${property} \`${text}\``),
        place,
      );
    return definite(value);
  });
}

/** A required matrix, panel or page needs one answer, where `required` here would need them all. */
export function requireAny(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const text = source.string('requiredIf');
  const message = source.get('requiredErrorText');
  if (!source.flag('isRequired') && !text) return;
  const check = { field, scope, place: source.place, message, fallback: 'Give at least one answer.' };
  const hasAny = (): Translated =>
    join(
      'or',
      questionsIn(field).map(({ key }) => asCondition(`answered(${key as string})`, true)),
    );
  if (text)
    addRuleCheck(check, { text, property: 'requiredIf' }, (value) =>
      join('or', [not(isTrue(value)), hasAny()]),
    );
  else addCheck(check, () => definite(hasAny()));
}
