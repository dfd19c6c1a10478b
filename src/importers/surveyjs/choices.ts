import { LIMITS } from '../../engine/limits.ts';
import { behaviour, type Change, type YamlMap } from '../imported.ts';
import { literal, tryTranslating } from '../expressions.ts';
import { constantText } from './calculations.ts';
import { addRuleCheck } from './checks.ts';
import { namesIn, parseSurveyExpression } from './parse-expression.ts';
import { compare } from './translate-comparison.ts';
import { constantOf, type Constant } from './compare-constants.ts';
import { pictureOf } from './pictures.ts';
import {
  addCondition,
  addEnabling,
  addVisibility,
  CONDITION_LOST,
  countCondition,
  NOW_HIDDEN,
  restrict,
  translateRule,
  type Outcome,
} from './rules.ts';
import { settleConditions, type Namespace } from './namespace.ts';
import { SourceObject } from './source-object.ts';
import { setText } from './text.ts';
import { asCondition, join, not, type PossibleAnswer } from './operands.ts';
import { answerShape, takes } from '../ask-type.ts';

/** Each is switched on by `show…Item`, and worded by `…Text`. */
const SPECIAL_ITEMS = [
  { flags: ['showNoneItem', 'hasNone'], value: 'none', wording: 'noneText', text: 'None' },
  { flags: ['showRefuseItem'], value: 'refused', wording: 'refuseText', text: 'Refuse to answer' },
  { flags: ['showDontKnowItem'], value: 'dontknow', wording: 'dontKnowText', text: "Don't know" },
];

export function choicesOf(options: unknown): PossibleAnswer[] {
  return (options as YamlMap[]).map(({ value }) => ({
    value: value as Constant,
    code: literal(String(value)),
  }));
}

/** A choice's condition cannot name its own question here. Such a choice is always offered, and a check refuses it. */
function checkOwnRules(item: SourceObject, owner: YamlMap, self: string, scope: Namespace): SourceObject {
  const json = { ...item.json };
  for (const property of ['visibleIf', 'enableIf']) {
    const rule = item.string(property);
    const names = rule ? (tryTranslating(() => namesIn(parseSurveyExpression(rule))) ?? []) : [];
    if (!names.some((name) => name.replace(/^(panel|row)\./i, '') === self)) continue;
    json[property] = json.visible = undefined;
    const cause = 'a choice that depends on the other choices is now always offered, and checked';
    scope.survey.ledger.lose(owner, behaviour(cause, `${property} \`${rule!}\``), item.place);
    const text = `{self} noneof [${constantText(json.value)}] or (${rule!})`;
    const fallback = 'These choices do not go together.';
    addRuleCheck(
      { field: owner, scope, place: item.place, message: undefined, fallback },
      { text, property, self },
    );
  }
  return new SourceObject(json, item.path);
}

/** Choices, rows or columns. The old spelling `value|text` is one too. `owner` is the question that offers them. */
export function readItems(items: SourceObject[], scope: Namespace, owner?: YamlMap): YamlMap[] {
  scope.survey.limits.spendChoices(items.length);
  return items.map((item) => {
    const typed = item.string('value') ?? item.string('text') ?? '';
    const isPair = Object.keys(item.json).length === 1 && /^[^|]+\|/.test(typed);
    const [value = '', ...text] = isPair ? typed.split('|') : [typed];
    const option = scope.survey.ledger.track<YamlMap>({ value: value.trim() }, item.place);
    setText(option, 'label', isPair ? text.join('|') : item.get('text'), scope);
    addVisibility(option, item, scope, owner);
    addEnabling(option, item, scope, owner);
    if (owner)
      option.image = pictureOf(item.get('imageLink'), `${owner.key as string}_${value}`, option, scope);
    option.exclusive = item.flag('isExclusive');
    if (item.get('randomize') === false) option.pinned = true;
    item.reportUnread(option, scope.survey.ledger);
    return option;
  });
}

export function range(min: number, max: number, step: number, scope: Namespace): YamlMap[] {
  const length = Math.max(0, Math.floor((max - min) / step + 1e-9) + 1);
  scope.survey.limits.spendChoices(length);
  return Array.from({ length }, (_, index) => ({
    value: String(Number((min + index * step).toPrecision(15))),
  }));
}

/** The options of a question that takes them from an earlier one. */
function carryForward(field: YamlMap, source: SourceObject, scope: Namespace): YamlMap[] | undefined {
  const name = source.string('choicesFromQuestion');
  if (!name) return undefined;
  const { ledger, later, readers, limits } = scope.survey;
  const lose = (change: Change): void => ledger.lose(field, change);
  const [origin] = scope.resolve(name);
  if (!origin?.field.options) {
    lose(behaviour('`choicesFromQuestion` names no earlier question with choices', name));
    return undefined;
  }
  const mode = source.string('choicesFromQuestionMode') ?? 'all';
  const originals = (origin.field.options as YamlMap[]).filter(({ exclusive }) => !exclusive);
  if (origin.field.other && mode === 'selected')
    lose(behaviour('the answer to "Other" is no longer carried forward as a choice'));
  limits.spendChoices(originals.length);
  readers.push({ at: field, text: `{${name}}`, scope });
  return originals.map((original) => {
    const option: YamlMap = { value: original.value, image: original.image };
    later.push(() => (option.label = structuredClone(original.label)));
    if (mode === 'all' && !('when' in original)) return option;
    addCondition(option, scope, () => {
      settleConditions(original, scope.survey);
      option.when = original.when;
      if (mode === 'all') return;
      const isChosen = compare(
        'anyof',
        origin.operand(),
        { constant: [constantOf(option.value as string)] },
        lose,
      );
      restrict(option, mode === 'selected' ? isChosen : not(isChosen));
    });
    return option;
  });
}

/** One condition for all the choices, which it asks about as `{item}`. */
function filterOptions(
  field: YamlMap,
  options: YamlMap[],
  property: string,
  source: SourceObject,
  scope: Namespace,
): void {
  const text = source.string(property);
  if (!text) return;
  const { ledger, later, readers } = scope.survey;
  if (property === 'choicesEnableIf') ledger.lose(field, behaviour(NOW_HIDDEN, `${property} \`${text}\``));
  readers.push({ at: field, text, scope });
  if (options.length > LIMITS.options) {
    ledger.lose(field, behaviour(CONDITION_LOST, `${property} \`${text}\`: the list is too long`));
    countCondition(scope, ['lost'], []);
    return;
  }
  const states: Outcome['state'][] = [];
  for (const option of options) {
    addCondition(option, scope, () => {
      const item = constantOf(option.value as string);
      const { value, state } = translateRule({
        text,
        property,
        subject: field,
        scope,
        at: field,
        item,
        ifLost: CONDITION_LOST,
      });
      states.push(state);
      if (value) restrict(option, value);
    });
  }
  later.push(() => countCondition(scope, states, options));
}

/** A ranking has all its options or none, so it shows while any of them would. */
function offerAll(ranking: YamlMap, { survey }: Namespace): void {
  const options = ranking.options as YamlMap[];
  const conditions = options.map(({ when }) => when as string | undefined);
  if (!conditions.some(Boolean)) return;
  survey.ledger.lose(ranking, 'a ranking now offers all its choices, whatever their conditions');
  const isAnyOffered = join(
    'or',
    conditions.map((when) => (when ? asCondition(when) : { constant: true })),
  );
  for (const option of options) option.when = undefined;
  if ('code' in isAnyOffered && isAnyOffered.code.length < LIMITS.expressionLength / 2)
    restrict(ranking, isAnyOffered);
}

function sortOptions(options: YamlMap[], direction: number, locale: string): void {
  const textOf = ({ label, value }: YamlMap): string =>
    String((typeof label === 'object' ? (label as YamlMap)[locale] : label) ?? value);
  const { compare: order } = new Intl.Collator(locale, { numeric: true });
  const sorted = options
    .filter(({ pinned }) => !pinned)
    .sort((a, b) => direction * order(textOf(a), textOf(b)));
  options.splice(0, options.length, ...sorted, ...options.filter(({ pinned }) => pinned));
}

function loseLoadedChoices(field: YamlMap, source: SourceObject, { survey: { ledger } }: Namespace): void {
  const loaded = source.get('choicesByUrl');
  if (loaded === undefined) return;
  const cause = 'choices from a web address cannot be loaded, so the question is now a text box';
  ledger.lose(
    field,
    behaviour(cause, `give it options or a CSV file in place of \`choicesByUrl\`: ${JSON.stringify(loaded)}`),
  );
  ledger.toldEmpty.add(field);
}

export function addOptions(field: YamlMap, source: SourceObject, scope: Namespace): void {
  const { ledger, later, locales } = scope.survey;
  const options =
    carryForward(field, source, scope) ??
    readItems(
      source.list(['choices']).map((item) => checkOwnRules(item, field, source.valueName, scope)),
      scope,
      field,
    );
  const [min = 0, max, step] = ['choicesMin', 'choicesMax', 'choicesStep'].map((name) => source.number(name));
  if (max !== undefined && max > min) options.push(...range(min, max, step || 1, scope));
  for (const property of ['choicesVisibleIf', 'choicesEnableIf'])
    filterOptions(field, [...options], property, source, scope);
  const order = source.string('choicesOrder')?.toLowerCase() ?? 'none';
  for (const { flags, value, wording, text } of SPECIAL_ITEMS.filter((item) => source.flag(...item.flags))) {
    const json = {
      value,
      text: source.get(wording) ?? text,
      isExclusive: answerShape(field).list === 'ticked',
    };
    const [option] = readItems([new SourceObject(json, `${source.path}.${flags[0]!}`)], scope);
    options.push(Object.assign(option!, { pinned: order !== 'none' || undefined }));
  }
  Object.assign(field, { options, shuffle: order === 'random' || undefined });
  if (options.length === 0) loseLoadedChoices(field, source, scope);
  if (order === 'asc' || order === 'desc')
    later.push(() => sortOptions(options, order === 'asc' ? 1 : -1, [...locales][0]!));
  if (takes(field, 'other') && source.flag('showOtherItem', 'hasOther')) {
    field.other = true;
    setText(field, 'other', source.get('otherText'), scope);
  }
  if (answerShape(field).list === 'ranked') later.push(() => offerAll(field, scope));
  const canRunOut = options.length > 0 && !field.other && options.every((option) => 'when' in option);
  if (!source.flag('hideIfChoicesEmpty') && canRunOut)
    ledger.lose(field, 'a question is now hidden while it has no choice to offer');
}
