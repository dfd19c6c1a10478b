/** The subjects of all of a form's versions, with the words that people know them by. */
import { isNumeral } from '../../definition/expression/types.ts';
import { fieldsOf, flatten, type Definition, type Field, type Option } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { localise } from '../../i18n/localise.ts';
import { shorten } from '../../syntax/phrases.ts';
import { subjectsOf, type Subject } from './subjects.ts';
import { findOption, labelAmong } from '../../fields/list/rows.ts';
import { isHeld, listOfRows } from '../../fields/list/option-list.ts';

export interface Question extends Subject {
  label: string;
  /** Labels by value, where the answer is a choice. */
  choices?: Map<string, string>;
  /** In each version where its options come from a file, the latest first. They are too many for `choices`. */
  listed: Field[];
  /** The ends of its scale, wide enough for every version's. */
  range?: [min: number, max: number];
  /** The live version no longer has it. */
  isEarlier: boolean;
}

/** By name. */
export type Questions = Map<string, Question>;

const LONGEST_LABEL = 60;

function brief(label: string): string {
  return shorten(label.replace(PIPE, '…'), LONGEST_LABEL).toWellFormed();
}

type Wording = [name: string, { label: string; options?: Option[]; listed?: Field }];

function wordingOf(fields: Field[], prefix = '', around = ''): Wording[] {
  return fields.flatMap((field): Wording[] => {
    const { key, label: own, options, rows = [], columns, fields: members } = field;
    const name = prefix + key;
    const label = around + brief(own || key);
    return [
      [name, field.optionsFrom ? { label, listed: field } : { label, options }],
      ...rows.map(({ value, label: row = value }): Wording => [
        `${name}.${value}`,
        { label: `${label}: ${brief(row)}`, options: columns },
      ]),
      ...wordingOf(flatten(members ?? []), `${name}.`, `${label}: `),
    ];
  });
}

function choicesOf({ type }: Subject, options: Option[] | undefined): Question['choices'] {
  if (type.kind === 'boolean') return new Map(Object.entries({ true: 'Yes', false: 'No' }));
  const all = options ?? type.values?.map((value): Option => ({ value }));
  return all && new Map(all.map(({ value, label = value }) => [value, brief(label)]));
}

/** The label of a value in the latest list that has it. */
export function listedLabel({ listed }: Question, value: string): string | undefined {
  const label = labelAmong(listed, value);
  return label === value ? undefined : brief(label);
}

/** The value of the option that was typed by its label. */
export function listedValue({ listed }: Question, text: string): string | undefined {
  const options = listed.values().map((field) => findOption(field, text));
  return options.find(Boolean)?.value;
}

/** Only then is one option more or less than another. A code that is made of digits is no amount. */
function listsNumbers({ optionsFrom }: Field): boolean {
  const list = listOfRows(optionsFrom!);
  return list.values().every((value) => isNumeral(value) && list.labelsOf(value).every(isNumeral));
}

const known = new WeakMap<Definition[], Questions>();

/** `versions` has the live one first. A question has its latest type, and every option that it ever had. */
export function questionsOf(versions: Definition[]): Questions {
  const questions = known.get(versions) ?? new Map<string, Question>();
  if (known.has(versions)) return questions;
  for (const [index, definition] of versions.entries()) {
    const wording = new Map(wordingOf(fieldsOf(localise(definition).form)));
    for (const [name, subject] of subjectsOf(definition)) {
      const { label = name, options, listed } = wording.get(name) ?? {};
      const choices = choicesOf(subject, options);
      const later = questions.get(name);
      const { range } = subject.type;
      if (!later)
        questions.set(name, { ...subject, label, choices, listed: [], range, isEarlier: index > 0 });
      else if (later.type.kind === subject.type.kind) {
        for (const [value, words] of choices ?? [])
          if (!later.choices?.has(value)) later.choices?.set(value, words);
        later.range &&= range && [Math.min(later.range[0], range[0]), Math.max(later.range[1], range[1])];
      }
      if (!listed || !isHeld(listed.optionsFrom!)) continue;
      const question = questions.get(name)!;
      question.listed.push(listed);
      if (!later) question.type = { ...subject.type, numeric: subject.type.numeric && listsNumbers(listed) };
    }
  }
  known.set(versions, questions);
  return questions;
}
