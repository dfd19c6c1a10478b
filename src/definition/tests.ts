/** A definition's own tests. They are not part of the form, so they change no version. */
import type { Answer } from '../engine/submission.ts';
import { mapOf, type Keys } from '../syntax/readers/keys.ts';
import { anything, editedAs, listOf, scalar, text, type ValueReader } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { choicesOf } from '../syntax/readers/control.ts';
import { FAULT_LABELS } from '../syntax/readers/field-keys.ts';

export interface FormTest {
  name?: string;
  answers?: Answer;
  locale?: string;
  today?: string;
  fields?: string[];
  shown?: string[];
  hidden?: string[];
  errors?: Answer;
  stored?: Answer;
  ending?: string;
}

const MOST_TESTS = 500;
const names = listOf(editedAs({ kind: 'fieldName' }, text), 'key', { max: 20_000 });
const keyed: ValueReader<Answer> = { ...anything, schema: { type: 'object' }, control: { kind: 'answers' } };
const faults = editedAs(
  { kind: 'faults', codes: choicesOf({ ...FAULT_LABELS, check: 'A check fails' }) },
  anything,
);

const day = scalar({ type: 'string' }, (typed, refuse) =>
  /^\d{4}-\d\d-\d\d$/.test(typed) && Date.parse(typed)
    ? typed
    : refuse(`${code(typed)} is not a date`, 'write it like `2030-03-27`'),
);

const keys: Keys<FormTest> = {
  name: { value: text, description: 'What the test shows.', label: 'Name of the test', hint: '' },
  answers: {
    value: keyed,
    description: 'What is sent, by key.',
    label: 'Someone answers',
    hint: '',
    requiredAs: '{ age: 17 }',
  },
  locale: {
    value: editedAs({ kind: 'language' }, text),
    description: 'The language that they are sent in.',
    label: 'In the language',
    hint: '',
    unset: 'The form’s main language',
    isAdvanced: true,
  },
  today: {
    value: editedAs({ kind: 'date' }, day),
    description: 'The date that `today()` and `age()` see.',
    label: 'On the day',
    hint: 'The date that conditions take for today.',
    isAdvanced: true,
  },
  fields: {
    value: names,
    description: 'Every question that is asked.',
    label: 'Exactly these questions are asked',
    hint: '',
    section: 'Then expect',
    isAdvanced: true,
  },
  shown: {
    value: names,
    description: 'Some fields that must be shown.',
    label: 'These are shown',
    hint: '',
    section: 'Then expect',
  },
  hidden: {
    value: names,
    description: 'Some fields that must be hidden.',
    label: 'These are hidden',
    hint: '',
    section: 'Then expect',
  },
  errors: {
    value: faults,
    description: 'Every field with an error, as a list or with its code; `[]` for none.',
    label: 'Exactly these have errors',
    hint: '',
    section: 'Then expect',
  },
  stored: {
    value: keyed,
    description: 'Some answers as they are stored, such as calculated ones.',
    label: 'These answers are stored',
    hint: 'Such as the result of a calculation.',
    section: 'Then expect',
    isAdvanced: true,
  },
  ending: {
    value: text,
    description: 'Part of the thanks, or of the address that they lead to.',
    label: 'The ending includes',
    hint: 'Some words of the thanks, or part of the address that it leads to.',
    section: 'Then expect',
  },
};

const test = mapOf<FormTest>(
  { noun: 'test', keys, synonyms: { visible: 'shown', thanks: 'ending', redirect: 'ending' } },
  '{ answers: { age: 17 }, hidden: [licence] }',
);

export const tests: ValueReader<FormTest[]> = listOf(test, 'test', { max: MOST_TESTS });
