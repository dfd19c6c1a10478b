/** A definition's own tests. They are not part of the form, so they change no version. */
import type { Answer, Outcome } from '../engine/submission.ts';
import { mapOf, type Keys } from '../syntax/readers/keys.ts';
import {
  ANY_SCALAR,
  flag,
  oneOf,
  truthOf,
  wholeNumber,
  anything,
  editedAs,
  listOf,
  scalar,
  text,
  type ValueReader,
} from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { choicesOf } from '../syntax/readers/control.ts';
import { FAULT_LABELS } from '../syntax/readers/field-keys.ts';
import { LIMITS } from '../engine/limits.ts';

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
  /** What holds when the answers arrive. Without these, no place is taken. */
  full?: Full;
  placesLeft?: number;
  taken?: Answer;
  cancelled?: true;
  outcome?: Outcome | 'refused';
  seats?: number;
  quotas?: string[];
  /** False for no receipt, and true for any. */
  receipt?: string | boolean;
}

interface Full {
  limit?: true;
  options?: Answer;
  quotas?: string[];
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

const quotaNames = editedAs({ kind: 'quotaNames' }, listOf(text, 'quota', { max: 200 }));

const full = mapOf<Full>(
  {
    noun: 'list of what is full',
    keys: {
      limit: { value: flag, description: 'Whether `limit` has no room.', label: 'The whole form', hint: '' },
      options: {
        value: keyed,
        description: 'The options with no place left, written as answers.',
        label: 'These options',
        hint: '',
      },
      quotas: {
        value: quotaNames,
        description: 'The keys of the full quotas.',
        label: 'These quotas',
        hint: '',
      },
    },
  },
  '{ limit: true, options: { slot: am }, quotas: [under_30] }',
);

const outcome = oneOf(
  {
    complete: 'Complete',
    waiting: 'On the waiting list',
    over_quota: 'Over a quota',
    screened: 'Screened out',
    cancelled: 'Cancelled',
    refused: 'Refused',
  },
  'outcome',
);

const receipt = editedAs(
  { kind: 'text', suggestions: choicesOf({ true: 'Is sent', false: 'Is not sent' }) },
  scalar<string | boolean>(ANY_SCALAR, (typed) => truthOf(typed) ?? typed),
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
  full: {
    value: full,
    description: 'What is full when the answers arrive.',
    label: 'Already full',
    hint: '',
    isAdvanced: true,
  },
  placesLeft: {
    value: wholeNumber(0, LIMITS.places),
    description: 'How many places are left under `limit`.',
    label: 'Places left in the form',
    hint: '',
    unset: 'All',
    isAdvanced: true,
  },
  taken: {
    value: keyed,
    description: 'Answers to `unique` fields that others have given.',
    label: 'Others have already answered',
    hint: 'For questions that take each answer only once.',
    isAdvanced: true,
  },
  cancelled: {
    value: flag,
    description: 'Whether the response is cancelled once it is stored.',
    label: 'Afterwards, they cancel',
    hint: '',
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
  outcome: {
    value: outcome,
    description: 'What becomes of the response, or `refused`.',
    label: 'The response is',
    hint: '',
    unset: 'Anything',
    section: 'Then expect',
  },
  seats: {
    value: wholeNumber(0, LIMITS.places),
    description: 'How many places it asks for.',
    label: 'It asks for this many places',
    hint: '',
    section: 'Then expect',
    isAdvanced: true,
  },
  quotas: {
    value: quotaNames,
    description: 'The key of every quota that it matches; `[]` for none.',
    label: 'It matches exactly these quotas',
    hint: '',
    section: 'Then expect',
    isAdvanced: true,
  },
  receipt: {
    value: receipt,
    description: 'Part of the subject or the text of the receipt, or whether one is sent.',
    label: 'The receipt',
    hint: 'Choose “Something else” for words that it must include.',
    unset: 'Does not matter',
    section: 'Then expect',
    isAdvanced: true,
  },
};

const test = mapOf<FormTest>(
  { noun: 'test', keys, synonyms: { visible: 'shown', thanks: 'ending', redirect: 'ending' } },
  '{ answers: { age: 17 }, hidden: [licence] }',
);

export const tests: ValueReader<FormTest[]> = listOf(test, 'test', { max: MOST_TESTS });
