/** A definition's own tests. They are not part of the form, so they change no version. */
import type { Answer } from '../engine/submission.ts';
import { mapOf, type Keys } from '../syntax/readers/keys.ts';
import { anything, listOf, scalar, text, type ValueReader } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';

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
const names = listOf(text, 'key', { max: 20_000 });
const keyed: ValueReader<Answer> = { ...anything, schema: { type: 'object' } };

const day = scalar({ type: 'string' }, (typed, refuse) =>
  /^\d{4}-\d\d-\d\d$/.test(typed) && Date.parse(typed)
    ? typed
    : refuse(`${code(typed)} is not a date`, 'write it like `2030-03-27`'),
);

const keys: Keys<FormTest> = {
  name: { value: text, description: 'What the test shows.' },
  answers: { value: keyed, description: 'What is sent, by key.', requiredAs: '{ age: 17 }' },
  locale: { value: text, description: 'The language that they are sent in.' },
  today: { value: day, description: 'The date that `today()` and `age()` see.' },
  fields: { value: names, description: 'Every question that is asked.' },
  shown: { value: names, description: 'Some fields that must be shown.' },
  hidden: { value: names, description: 'Some fields that must be hidden.' },
  errors: {
    value: anything,
    description: 'Every field with an error, as a list or with its code; `[]` for none.',
  },
  stored: { value: keyed, description: 'Some answers as they are stored, such as calculated ones.' },
  ending: { value: text, description: 'Part of the thanks, or of the address that they lead to.' },
};

const test = mapOf<FormTest>(
  { noun: 'test', keys, synonyms: { visible: 'shown', thanks: 'ending', redirect: 'ending' } },
  '{ answers: { age: 17 }, hidden: [licence] }',
);

export const tests: ValueReader<FormTest[]> = listOf(test, 'test', { max: MOST_TESTS });
