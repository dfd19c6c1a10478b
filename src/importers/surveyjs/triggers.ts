/** Triggers, as the conditions and calculations that they amount to. */
import { listOf } from '../../engine/input.ts';
import { behaviour, cosmetic, type YamlMap } from '../imported.ts';
import { fieldsNeeded } from './arrangement.ts';
import { constantText } from './calculations.ts';
import { lineageOf, settleConditions, type Namespace, type Setter } from './namespace.ts';
import { asCondition, join, not, type Translated } from './operands.ts';
import {
  addCondition,
  CONDITION_LOST,
  countCondition,
  restrict,
  showIf,
  translateRule,
  type Outcome,
} from './rules.ts';
import type { SourceObject } from './source-object.ts';

function typeOf(trigger: SourceObject): string {
  return (trigger.string('type') ?? '').toLowerCase().replace(/trigger$/, '');
}

/** The old spelling has a question's name, an operator and a value. */
function conditionOf(trigger: SourceObject): string | undefined {
  const operator = trigger.string('operator') ?? 'equal';
  const value = operator.endsWith('empty') ? '' : constantText(trigger.get('value'));
  return (
    trigger.string('expression') ?? (trigger.name ? `{${trigger.name}} ${operator} ${value}` : undefined)
  );
}

function setterOf(trigger: SourceObject): Setter | undefined {
  const from = trigger.string('fromName') ?? '';
  const value = new Map([
    ['setvalue', constantText(trigger.get('setValue'))],
    ['copyvalue', trigger.flag('copyDisplayValue') ? `displayValue(${constantText(from)})` : `{${from}}`],
    ['runexpression', trigger.string('runExpression')],
  ]).get(typeOf(trigger));
  const condition = conditionOf(trigger);
  if (!value || !trigger.string('setToName') || (!condition && typeOf(trigger) !== 'copyvalue'))
    return undefined;
  return { value, condition, property: 'trigger', place: trigger.place };
}

/** By the name that they set, in lower case. */
export function settersAmong(triggers: SourceObject[]): Map<string, (Setter & { name: string })[]> {
  const setters = triggers.flatMap((trigger) => {
    const setter = setterOf(trigger);
    return setter ? { ...setter, name: trigger.string('setToName')! } : [];
  });
  return Map.groupBy(setters, ({ name }) => name.toLowerCase());
}

interface Jump {
  form: YamlMap;
  text: string;
  trigger: SourceObject;
  scope: Namespace;
}

/** A trigger is tried on leaving each page that it names, when the later ones are still unanswered. */
function skipPages(
  { form, text, trigger, scope }: Jump,
  end: number,
  isSkipped: (page: YamlMap) => YamlMap[],
): void {
  const { survey } = scope;
  const pages = [...(form.pages as YamlMap[])];
  const named = fieldsNeeded(text, scope).map((field) => lineageOf(field, survey).at(-2));
  const deciding = pages.slice(0, end).filter((page) => named.includes(page));
  if (deciding.length === 0)
    survey.ledger.lose(
      form,
      behaviour('a trigger that names no earlier question was left out', text),
      trigger.place,
    );
  const states: Outcome['state'][] = deciding.length > 0 ? [] : ['lost'];
  const holders: YamlMap[] = [];
  for (const page of deciding) {
    const index = pages.indexOf(page);
    const skipped = [...isSkipped(page), ...pages.slice(index + 1, end)];
    let goesOn: Translated | undefined;
    const decide = (): Translated => {
      const ifLost = 'a trigger was left out, so nothing is skipped';
      const rule = { text, property: 'trigger', subject: form, place: trigger.place, scope, ifLost };
      const at = skipped.find((part) => survey.positions.has(part));
      const { value = { constant: false }, state } = translateRule({ ...rule, at, runsOnce: true });
      states.push(state);
      settleConditions(page, survey);
      return not(join('and', [page.when ? asCondition(page.when as string) : { constant: true }, value]));
    };
    for (const part of skipped) addCondition(part, scope, () => restrict(part, (goesOn ??= decide())));
    holders.push(...skipped);
  }
  survey.later.push(() =>
    countCondition(
      scope,
      states,
      holders.filter((part) => survey.positions.has(part)),
    ),
  );
}

/** SurveyJS jumps as soon as the answer is given, past the rest of its page. */
function addSkip(jump: Jump): void {
  const { form, text, trigger, scope } = jump;
  const { survey } = scope;
  const goal = scope.find(trigger.string('gotoName') ?? '')[0]?.field;
  const needed = fieldsNeeded(text, scope).map((field) => lineageOf(field, survey));
  const goalPage = goal && lineageOf(goal, survey).at(-2);
  const end = (form.pages as YamlMap[]).indexOf(goalPage!);
  if (end >= 0 && needed.some((lineage) => lineage.at(-2) === goalPage)) {
    survey.ledger.lose(
      form,
      cosmetic('a trigger that only moves the focus was left out', text),
      trigger.place,
    );
    return;
  }
  survey.ledger.lose(form, behaviour('what a `skip` trigger jumps over is now hidden', text), trigger.place);
  skipPages(jump, Math.max(0, end), (page) => {
    const fields = page.fields as YamlMap[];
    return fields.slice(
      fields.findLastIndex((field) => needed.some((lineage) => lineage.includes(field))) + 1,
    );
  });
}

/** The old way to show questions and pages. */
function addVisible({ form, text, trigger, scope }: Jump): void {
  const [pageNames, questionNames] = ['pages', 'questions'].map((name) =>
    listOf(trigger.get(name)).map(String),
  );
  const pages = (form.pages as YamlMap[]).filter(({ key }) => pageNames!.includes(key as string));
  for (const subject of [
    ...pages,
    ...questionNames!.flatMap((name) => scope.find(name).map(({ field }) => field)),
  ]) {
    subject.when = undefined;
    showIf({
      text,
      property: 'trigger',
      subject,
      place: trigger.place,
      scope,
      at: subject,
      ifLost: CONDITION_LOST,
    });
  }
}

/** Those that set a value are read with the question that they set. */
export function addTriggers(form: YamlMap, triggers: SourceObject[], scope: Namespace): void {
  const { ledger } = scope.survey;
  for (const trigger of triggers.filter((each) => !setterOf(each))) {
    const text = conditionOf(trigger);
    const type = text && typeOf(trigger);
    const jump = { form, text: text!, trigger, scope };
    if (type === 'complete') skipPages(jump, Infinity, () => []);
    else if (type === 'skip') addSkip(jump);
    else if (type === 'visible') addVisible(jump);
    else
      ledger.lose(
        form,
        behaviour('an incomplete or unknown trigger was left out', JSON.stringify(trigger.json)),
        trigger.place,
      );
  }
}
