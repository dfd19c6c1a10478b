/** The menus that make one condition: a question, a comparison that suits it, and a value. */
import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import { comparisonsFor, type Comparison } from '../../results/where/comparisons.ts';
import { fewListed, listedSpelling } from '../../results/where/listed.ts';
import { readCondition } from '../../results/where/menus.ts';
import type { Question, Questions } from '../../results/where/questions.ts';
import { hiddenInputs, inputField, selectField, type SelectOption } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { MENU, typedValues } from './typed.ts';

export const VALUE_ID = 'filter-condition-value';
export const QUESTION_ID = 'filter-question';

/** More would be a long way by keyboard, so they go in a dropdown. */
const MOST_BOXES = 20;

/** A number is typed as text: a control of the type `number` makes 15 of “1,5”. */
const INPUTS: Partial<Record<Question['type']['kind'], Properties>> = {
  date: { type: 'date' },
  time: { type: 'time' },
  datetime: { type: 'datetime-local' },
};

interface Chosen {
  question?: Question;
  comparison?: Comparison;
  values: string[];
}

/** As they were sent, or else as the condition that is to be changed has them. */
export function chosenIn(query: FormVisit['query'], questions: Questions): Chosen {
  const name = query[MENU.question];
  if (name === undefined) return readCondition(questions, query[MENU.replaces] ?? '') ?? { values: [] };
  const question = questions.get(name);
  if (!question || query[MENU.drawnFor] !== name) return { question, values: [] };
  const comparison = comparisonsFor(question).find((each) => each.name === query[MENU.comparison]);
  return { question, comparison, values: typedValues(query) };
}

function boxes(choices: Map<string, string>, values: string[], error?: string): Element {
  const items = [...choices].map(([value, label], index) =>
    h(
      'label',
      h('input', {
        type: 'checkbox',
        name: `${MENU.value}.${index}`,
        value,
        checked: values.includes(value),
        id: index ? undefined : VALUE_ID,
      }),
      h('bdi', label),
    ),
  );
  const fault = error && h('p.error', { id: `${VALUE_ID}-error` }, error);
  const ariaDescribedBy = error ? [`${VALUE_ID}-error`] : undefined;
  return h(
    'fieldset.values',
    { ariaDescribedBy },
    h('legend', 'Any of these values'),
    fault,
    h('div', items),
  );
}

function pointsOf([min, max]: [number, number]): Map<string, string> {
  const points = Array.from({ length: max - min + 1 }, (_, index) => String(min + index));
  return new Map(points.map((point) => [point, point]));
}

/** It takes any label or value, and offers those of `common`. */
function listInput(question: Question, [value]: string[], common: string[], error?: string): Child {
  const list = `${VALUE_ID}-common`;
  const labelling = { name: MENU.value, id: VALUE_ID, label: 'Value', error };
  const text = value && listedSpelling(question, value);
  return [
    inputField(labelling, { value: text, list, placeholder: 'A label or a value', autoCapitalize: 'off' }),
    h(
      'datalist',
      { id: list },
      common.map((each) => h('option', { value: each })),
    ),
  ];
}

function valueControl(
  question: Question,
  { takes }: Comparison,
  values: string[],
  common: string[],
  error?: string,
): Child {
  if (!takes) return error ? h('p.error', { id: VALUE_ID, tabIndex: -1 }, error) : null;
  const { type, range, many } = question;
  const choices = range ? pointsOf(range) : (fewListed(question) ?? question.choices);
  const labelling = { name: MENU.value, id: VALUE_ID, label: 'Value', error };
  // A count or a sum is not a point of the scale.
  if (takes === 'number' && (many || !range)) return inputField(labelling, { value: values[0] });
  if (!choices && values.length < 2 && question.listed.length > 0)
    return listInput(question, values, common, error);
  if (!choices && values.length < 2)
    return inputField(labelling, { ...INPUTS[type.kind], value: values[0], autoCapitalize: 'off' });
  const offered = new Map([
    ...(choices ?? []),
    ...values.filter((value) => !choices?.has(value)).map((value): SelectOption => [value, value]),
  ]);
  if (values.length > 1 || (takes === 'several' && offered.size <= MOST_BOXES))
    return boxes(offered, values, error);
  return selectField(labelling, [['', 'Choose…'], ...offered], values[0]);
}

/** All that depends on the question. The Studio's script fetches it when that, or the comparison, changes. */
export function questionMenus(
  { question, comparison, values }: Chosen,
  error?: string,
  common: string[] = [],
): Element[] {
  if (!question) return [];
  const comparisons = comparisonsFor(question);
  const options = comparisons.map(({ name, words }): SelectOption => [name, words]);
  const current = comparison ?? comparisons[0]!;
  const labelling = { name: MENU.comparison, id: 'filter-comparison', label: 'Comparison' };
  const value = valueControl(question, current, values, common, error);
  return [
    ...hiddenInputs({ [MENU.drawnFor]: question.name }),
    selectField(labelling, options, current.name),
    h('div.value', value),
  ];
}

export function conditionMenus(
  visit: FormVisit,
  questions: Questions,
  { error, hasSearch, common }: { error?: string; hasSearch?: boolean; common?: string[] },
): Element {
  const { query } = visit;
  const chosen = chosenIn(query, questions);
  const isShared = Map.groupBy(questions.values(), ({ label }) => label);
  const options = [...questions.values()].map(({ name, label, isEarlier }): SelectOption => {
    const notes = [isShared.get(label)!.length > 1 && name, isEarlier && 'earlier version'].filter(Boolean);
    return [name, notes.length > 0 ? `${label} (${notes.join(', ')})` : label];
  });
  const labelling = { name: MENU.question, id: QUESTION_ID, label: 'Question' };
  const replaces = query[MENU.replaces] || undefined;
  return h(
    'fieldset.condition',
    { dataMenus: visit.formUrl('/filters/menus') },
    h('legend', replaces ? 'Change the condition' : 'Add a condition'),
    hiddenInputs({ [MENU.replaces]: replaces }),
    h(
      'div.row',
      selectField(labelling, [['', 'Choose…'], ...options], chosen.question?.name),
      h('div.for-question', questionMenus(chosen, error, common)),
      h('button', { type: 'submit' }, replaces ? 'Change' : 'Add'),
    ),
    h(
      'p.muted',
      '“Is not” and “does not include” also find those who gave no answer.',
      hasSearch ? ' For part of a text, use the search.' : null,
    ),
  );
}
