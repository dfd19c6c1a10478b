/** The questions of a form as it is written, for menus that name one. */
import type { Format, TypeFormat } from '../../../definition/format.ts';
import type { Choice } from '../../../syntax/readers/control.ts';
import { truthOf } from '../../../syntax/readers/values.ts';
import { isMap, listOf, valueAt, type Entries } from '../values.ts';
import { anyWords } from './words.ts';
import { typeOf } from '../model/types.ts';
import { entriesOf, isSet, scalarOf } from './written.ts';

export interface Question {
  /** Its key or, inside a repeat, such as `guests[0].age`. */
  name: string;
  label: string;
  /** With the defaults of its type. */
  field: Entries;
  type?: TypeFormat;
}

function offersOther({ other }: Entries): boolean {
  return isSet(other) && truthOf(scalarOf(other)) !== false;
}

export function questionOf(written: unknown, format: Format, locales: string[]): Question {
  const type = typeOf(format.types, written);
  const field = { ...type?.defaults, ...entriesOf(written) };
  const name = scalarOf(field.key);
  return { name, label: anyWords(field.label, locales) || name, field, type };
}

/** Those that share one level of keys: of a form, or of a repeat. */
export function questionsIn(parent: unknown, format: Format, locales: string[]): Question[] {
  const { pages, fields } = entriesOf(parent);
  const inPages = listOf(pages).flatMap((page) => questionsIn(page, format, locales));
  const own = listOf(fields).flatMap((written) => {
    const question = questionOf(written, format, locales);
    const { name, label, field, type } = question;
    const all = name ? [question] : [];
    if (type?.members === 'shared') return [...all, ...questionsIn(field, format, locales)];
    if (!name || !offersOther(field)) return all;
    return [question, { name: `${name}_other`, label: `${label} (Other)`, field: {} }];
  });
  return [...inPages, ...own];
}

/** With the members of each entry that `answers` give a repeat, and of one at least. */
export function withEntries(
  questions: Question[],
  answers: unknown,
  format: Format,
  locales: string[],
): Question[] {
  return questions.flatMap((question) => {
    if (question.type?.members !== 'repeated') return [question];
    const given = listOf(valueAt(answers, [question.name]));
    const members = questionsIn(question.field, format, locales);
    const inside = (given.length > 0 ? given : [{}]).flatMap((entry, index) =>
      withEntries(members, entry, format, locales).map((member) => ({
        ...member,
        name: `${question.name}[${index}].${member.name}`,
        label: `${question.label} ${index + 1}: ${member.label}`,
      })),
    );
    return [question, ...inside];
  });
}

/** The options, rows or columns of a field. */
export function choicesIn(field: Entries, list: string, locales: string[]): Choice[] {
  const choices = listOf(field[list]).map((item) => {
    const value = scalarOf(isMap(item) ? item.value : item);
    return { value, label: anyWords(entriesOf(item).label, locales) || value };
  });
  const addsOther = offersOther(field) && !choices.some(({ value }) => value === 'other');
  return addsOther ? [...choices, { value: 'other', label: 'Other' }] : choices;
}

/** Two questions may read alike, so those are told apart by name. */
export function asChoices(questions: Question[]): Choice[] {
  const byLabel = Map.groupBy(questions, ({ label }) => label);
  return questions.map(({ name, label }) => ({
    value: name,
    label: byLabel.get(label)!.length > 1 ? `${label} (${name})` : label,
  }));
}
