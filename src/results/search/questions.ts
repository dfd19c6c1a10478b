import { fieldsOf, flatten, isRepeat, type Definition, type Field, type Option } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { foldedText, type Folded } from './terms.ts';
import { isHeld, listOfRows, type OptionList } from '../../fields/list/option-list.ts';

/** What a search needs of a field, a matrix's row or a whole form. */
export interface Question {
  /** In the form's first language. */
  label: string;
  /** By an option's value: its labels in every language. */
  options: Map<string, Folded[]>;
  /** The options that come from a file, in each language. */
  lists: OptionList[];
  /** By key: a form's fields, a repeat's members or a matrix's rows. */
  members: Map<string, Question>;
}

function unpiped(label: string): string {
  return label.replace(PIPE, '…');
}

function memberOf(
  { members }: Question,
  key: string,
  label: string,
  options?: Question['options'],
): Question {
  if (!members.has(key))
    members.set(key, {
      label: unpiped(label || key),
      options: options ?? new Map<string, Folded[]>(),
      lists: [],
      members: new Map(),
    });
  return members.get(key)!;
}

function addLabels({ options: known }: Question, options: Option[]): void {
  for (const { value, label } of options) {
    if (label === undefined) continue;
    const labels = known.get(value) ?? [];
    const text = unpiped(label);
    if (!labels.some((each) => each.text === text)) known.set(value, [...labels, foldedText(text)]);
  }
}

function addFields(parent: Question, fields: Field[]): void {
  for (const field of fields) {
    const question = memberOf(parent, field.key, field.label);
    addLabels(question, field.options ?? field.columns ?? traitsOf(field).ends?.(field) ?? []);
    const list = field.optionsFrom?.label && isHeld(field.optionsFrom) && listOfRows(field.optionsFrom);
    if (list && !question.lists.includes(list)) question.lists.push(list);
    for (const { value, label = value } of field.rows ?? [])
      memberOf(question, value, label, question.options);
    if (isRepeat(field)) addFields(question, flatten(field.fields));
  }
}

const forms = new WeakMap<Definition, Question>();

/** The form as one question, whose members are its fields. */
export function questionsOf(definition: Definition): Question {
  let form = forms.get(definition);
  if (!form) {
    form = { label: '', options: new Map(), lists: [], members: new Map() };
    for (const locale of definition.locales) addFields(form, fieldsOf(localise(definition, locale).form));
    forms.set(definition, form);
  }
  return form;
}

export function labelsOf({ options, lists }: Question, value: string): Folded[] {
  return [...(options.get(value) ?? []), ...lists.flatMap((list) => list.labelsOf(value).map(foldedText))];
}

export function listsIn({ lists, members }: Question): OptionList[] {
  return [...lists, ...members.values().flatMap(listsIn)];
}

const listLabels = new WeakMap<OptionList, [value: string, labels: Folded[]][]>();

/** Versions that have one file share these. */
export function labelledRows(list: OptionList): [value: string, labels: Folded[]][] {
  if (!listLabels.has(list))
    listLabels.set(
      list,
      list.values().map((value) => [value, list.labelsOf(value).map(foldedText)]),
    );
  return listLabels.get(list)!;
}

/** Each option that has a label, anywhere within the question. */
export function* labelledOptions({
  options,
  members,
}: Question): Generator<[value: string, labels: Folded[]]> {
  yield* options;
  // A matrix's rows share its columns.
  for (const member of members.values()) if (member.options !== options) yield* labelledOptions(member);
}
