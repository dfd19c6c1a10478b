/** The subjects of all of a form's versions, with the words that people know them by. */
import { fieldsOf, flatten, type Definition, type Field, type Option } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { localise } from '../../i18n/localise.ts';
import { shorten } from '../../syntax/phrases.ts';
import { subjectsOf, type Subject } from './subjects.ts';

export interface Question extends Subject {
  label: string;
  /** Labels by value, where the answer is a choice. */
  choices?: Map<string, string>;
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

type Wording = [name: string, { label: string; options?: Option[] }];

function wordingOf(fields: Field[], prefix = '', around = ''): Wording[] {
  return fields.flatMap(({ key, label: own, options, rows = [], columns, fields: members }): Wording[] => {
    const name = prefix + key;
    const label = around + brief(own || key);
    return [
      [name, { label, options }],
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

const known = new WeakMap<Definition[], Questions>();

/** `versions` has the live one first. A question has its latest type, and every option that it ever had. */
export function questionsOf(versions: Definition[]): Questions {
  const questions = known.get(versions) ?? new Map<string, Question>();
  if (known.has(versions)) return questions;
  for (const [index, definition] of versions.entries()) {
    const wording = new Map(wordingOf(fieldsOf(localise(definition).form)));
    for (const [name, subject] of subjectsOf(definition)) {
      const { label = name, options } = wording.get(name) ?? {};
      const choices = choicesOf(subject, options);
      const later = questions.get(name);
      const { range } = subject.type;
      if (!later) questions.set(name, { ...subject, label, choices, range, isEarlier: index > 0 });
      else if (later.type.kind === subject.type.kind) {
        for (const [value, words] of choices ?? [])
          if (!later.choices?.has(value)) later.choices?.set(value, words);
        later.range &&= range && [Math.min(later.range[0], range[0]), Math.max(later.range[1], range[1])];
      }
    }
  }
  known.set(versions, questions);
  return questions;
}
