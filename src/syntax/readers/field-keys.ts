/** What a field type's `define.ts` is made of. */
import type { CommonKeys, FieldType, SharedKeys, Text, TypeKeys } from '../../engine/form.ts';
import { LIMITS } from '../../engine/limits.ts';
import { pluralFault } from '../../i18n/slots.ts';
import { autocomplete } from './autocomplete.ts';
import { rule } from '../expression/rule.ts';
import { mapOf, type Key, type Keys } from './keys.ts';
import type { Report } from '../report.ts';
import { anything, editedAs, flag, flagOr, oneOf, scalar, text, type ValueReader } from './values.ts';
import { code, either } from '../phrases.ts';
import { byLocale, markdown, words } from './author-text.ts';

/** A field while it is read: any key may be missing, or have been faulty. */
export interface PartialField extends Partial<CommonKeys<Text> & Omit<SharedKeys<Text>, 'other' | 'fields'>> {
  type?: FieldType;
  other?: true | Text;
  fields?: PartialField[];
}

/** With the keys of its own type. */
export type PartialOf<Type extends FieldType> = PartialField &
  Partial<Omit<TypeKeys<Text>[Type], keyof SharedKeys>>;

export type Category =
  'Text' | 'Choice' | 'Rating' | 'Numbers and dates' | 'Files' | 'Layout' | 'Advanced' | 'This site';

/** How the Studio's builder offers a type. */
export interface TypeCard {
  name: string;
  /** In place of the type's own, where that speaks of the file's syntax. */
  description?: string;
  category: Category;
  /** The `d` of a stroked path in a box of 24 by 24. */
  icon: string;
  /** The keys of a new question, as they are written. The builder adds `type`, and gives it and its members a `key`. */
  starter: Record<string, unknown>;
  /** More words that find it in the builder's search. */
  searchWords?: string;
  /** Of a further card: the place in a question that makes it this one. If the starter has a `display`, that must match. */
  mark?: (string | number)[];
}

/** How a type is written in a definition. */
export interface FieldDefinition<Read = PartialField> {
  /** One sentence for authors. */
  description: string;
  card: TypeCard;
  /** More cards, for the displays that authors look for by name. */
  variants?: TypeCard[];
  /** Other tools' names for the type, in lower case. */
  synonyms?: string[];
  /** Every key but `type` and `fields`. */
  keys: Keys<Read>;
  /** It has `fields`. They share the keys around them, or have a level of their own in each instance. */
  members?: 'shared' | 'repeated';
  /** Values for the keys that the author leaves out or cannot set. */
  defaults?: Partial<Read>;
  /** Rules across keys, and values that follow from other keys. It runs once the defaults are in. */
  check?(field: Read, report: Report): void;
  /** A field that comes after this one without being written. */
  follower?(field: Read, report: Report): PartialField | undefined;
  /** How many choices it puts on the page, where that is not its number of options. */
  countChoices?(field: Read): number;
}

export type DefinitionOf<Type extends FieldType> = FieldDefinition<PartialOf<Type>>;

const KEY = /^\p{L}[\p{L}\p{M}\p{Nd}_]*$/u;

const keyName = scalar({ type: 'string', maxLength: LIMITS.keyLength }, (typed, refuse) => {
  const key = typed.normalize();
  if (key.length > LIMITS.keyLength) {
    return refuse(`the key has ${key.length} characters`, `keep to the limit of ${LIMITS.keyLength}`);
  }
  if (key === 'form_id') {
    return refuse('the key `form_id` is reserved, because tools use it to name a form', 'choose another');
  }
  if (KEY.test(key)) return key;
  const tidy = key.replace(/[^\p{L}\p{M}\p{Nd}]+/gu, '_').replace(/^_|_$/g, '');
  const example = KEY.test(tidy) ? tidy : `q${tidy}`;
  const fix = `use a letter, then letters, digits or \`_\`, such as ${code(example)}`;
  return refuse(`${code(key)} cannot be a key`, fix);
});

export const fieldKey = editedAs({ kind: 'key' }, keyName);

/** By fault code, what is wrong with an answer. */
export const FAULTS: Record<string, string> = {
  required: 'is missing',
  invalid: 'is not of the right kind',
  minLength: 'is too short',
  maxLength: 'is too long',
  pattern: 'does not match `pattern`',
  min: 'is below `min`',
  max: 'is above `max`',
  step: 'is not on a `step`',
  option: 'is not one of the options',
  exclusive: 'joins an `exclusive` option with another',
  locked: 'changes a `locked` field',
  rows: 'leaves rows open',
  accept: 'is a file of a type outside `accept`',
  maxSize: 'is a file above `maxSize`',
  capacity: 'is an option that has no place left',
  unique: 'has been given before, to a `unique` field',
};

/** The same, as the builder says it. */
export const FAULT_LABELS: Record<string, string> = {
  required: 'Left unanswered',
  invalid: 'Wrong kind of answer',
  minLength: 'Too short',
  maxLength: 'Too long',
  pattern: 'Wrong format',
  min: 'Below the minimum',
  max: 'Above the maximum',
  step: 'Between two steps',
  option: 'Not one of the options',
  exclusive: 'Options that rule each other out',
  locked: 'Locked answer changed',
  rows: 'Rows left open',
  accept: 'Wrong type of file',
  maxSize: 'File too large',
  capacity: 'No place left',
  unique: 'Already given',
};

/** A field's message has no count but `{limit}`. */
function messageFor(fault: string): ValueReader<string> {
  return {
    ...text,
    read(node, report, name) {
      const message = text.read(node, report, name);
      const mistake = message && pluralFault(fault, message, ['{limit}']);
      return mistake ? report.error(node, ...mistake) : message;
    },
  };
}

const messageKeys = Object.entries(FAULTS).map(([fault, cause]): [string, Key<Text>] => [
  fault,
  {
    value: byLocale(messageFor(fault)),
    description: `Shown when the answer ${cause}.`,
    label: FAULT_LABELS[fault] ?? fault,
    hint: '',
  },
]);

const messages = mapOf<Record<string, Text>>(
  { noun: 'set of messages', keys: Object.fromEntries(messageKeys) },
  '{ required: Tell us your name }',
) as ValueReader<Record<string, Text>>;

/** The keys of every field that takes an answer. */
export const blankQuestionKeys = {
  key: {
    value: fieldKey,
    description: 'Names the answer in the API, tools and exports.',
    label: 'Name in exports',
    hint: 'Heads this answer’s column in exports, and names it in links and the API.',
    isAdvanced: true,
    requiredAs: 'full_name',
  },
  label: {
    value: words,
    description: 'The question, as plain text.',
    label: 'Question',
    hint: '',
    requiredAs: 'Your name',
  },
  hint: {
    value: markdown,
    description: 'Help under the label, in Markdown.',
    label: 'Help text',
    hint: 'Shown under the question.',
  },
  required: {
    value: flagOr(rule),
    description: 'Whether the question must be answered, or a condition for that.',
    label: 'Required',
    hint: 'The form cannot be sent without an answer.',
    section: 'Logic',
  },
  when: {
    value: rule,
    description: 'The field is hidden unless this holds.',
    label: 'Show this when',
    hint: 'While it is hidden, no answer is stored.',
    section: 'Logic',
  },
  autocomplete: {
    value: autocomplete,
    description: 'What a browser may fill in, as an HTML autofill token.',
    label: 'Browser autofill',
    hint: 'What a browser may fill in for the person.',
    unset: 'Left to the browser',
    isAdvanced: true,
  },
  messages: {
    value: messages,
    description: 'Your own wording for errors, by code.',
    label: 'Error messages',
    hint: 'Your own wording for what can be wrong with this answer.',
    isAdvanced: true,
  },
} satisfies Keys<PartialField>;

/** With those of a field that may start with an answer. */
export const questionKeys = {
  ...blankQuestionKeys,
  default: {
    value: anything,
    description: 'The answer that the field starts with.',
    label: 'Starting answer',
    hint: 'Filled in when the form opens.',
    isAdvanced: true,
  },
  locked: {
    value: flag,
    description: "Whether it keeps its default, or else the link's value.",
    label: 'Lock the answer',
    hint: 'People cannot change the starting answer or, without one, the answer in their link.',
    isAdvanced: true,
  },
} satisfies Keys<PartialField>;

export const placeholderKey: Key<Text> = {
  value: words,
  description: 'An example, shown in the empty box until the person types.',
  label: 'Placeholder',
  hint: 'An example in the empty box. It goes when people type, so put instructions in the help text.',
};

export const uniqueKey: Key<true> = {
  value: flag,
  description: 'Whether an answer that a complete or waiting response holds is refused, in any letter case.',
  label: 'Each answer only once',
  hint: 'Refuses an answer that someone has already given, such as the same email address.',
};

/** `labels` has what the builder calls each way to show the field. */
export function displayKey(labels: Record<string, string>, unset = 'Automatic'): Key<string> {
  return {
    value: oneOf(labels, 'display', {
      radio: 'radios',
      select: 'dropdown',
      smileys: 'emoji',
      none: 'hidden',
    }),
    description: `How it is shown: ${either(Object.keys(labels))}.`,
    label: 'Show as',
    hint: '',
    unset,
  };
}

/** Reports a lower bound that is above the upper one. ISO dates compare as text. */
export function checkBounds(
  field: Partial<Record<'min' | 'max' | 'minLength' | 'maxLength', number | string>>,
  report: Report,
  lower: 'min' | 'minLength' = 'min',
  upper: 'max' | 'maxLength' = 'max',
): void {
  const [low, high] = [field[lower], field[upper]];
  if (low === undefined || high === undefined || low <= high) return;
  const message = `${code(lower)} (${low}) is above ${code(upper)} (${high})`;
  report.error(report.placeOf(field, lower), message, 'swap them, or change one');
}
