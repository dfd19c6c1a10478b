/** The keys that say what becomes of a response: its place, its mail, its changes and its part in a study. */
import type { Definition, Ending, Quota, Receipt, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { rule } from '../syntax/expression/rule.ts';
import { markdown, words } from '../syntax/readers/author-text.ts';
import { fieldKey } from '../syntax/readers/field-keys.ts';
import { mapOf, type Keys } from '../syntax/readers/keys.ts';
import { editedAs, flag, listOf, optOut, wholeNumber, type ValueReader } from '../syntax/readers/values.ts';
import { endingShape } from './thanks.ts';

const MOST_RULES = 200;

const fieldName = editedAs({ kind: 'fieldName' }, fieldKey);

const quota = mapOf<Quota>(
  {
    noun: 'quota',
    keys: {
      key: {
        value: editedAs({ kind: 'text', isCode: true }, fieldKey),
        description: 'Names the quota.',
        label: 'Name',
        hint: '',
        requiredAs: 'under_30',
      },
      when: {
        value: rule,
        description: 'Which responses count toward it.',
        label: 'Counts when',
        hint: '',
        requiredAs: 'age < 30',
      },
      limit: {
        value: wholeNumber(0, LIMITS.places),
        description: 'The most complete responses that may match.',
        label: 'Most responses',
        hint: '',
        requiredAs: '100',
      },
    },
  },
  '{ key: under_30, when: age < 30, limit: 100 }',
) as ValueReader<Quota>;

const screenOut = mapOf<Ending<Text>>(
  {
    ...endingShape,
    noun: 'screen-out',
    keys: { ...endingShape.keys, when: { ...endingShape.keys.when!, requiredAs: 'age < 18' } },
  },
  '{ when: age < 18, text: This study is for adults. }',
);

const receipt = mapOf<Receipt<Text>>(
  {
    noun: 'receipt',
    keys: {
      when: { value: rule, description: 'The condition for this receipt.', label: 'Send when', hint: '' },
      to: {
        value: fieldName,
        description: 'The key of the `email` field that it goes to.',
        label: 'Send to',
        hint: '',
        requiredAs: 'email',
      },
      subject: {
        value: words,
        description: 'The subject, which holds no answer.',
        label: 'Subject',
        hint: '',
      },
      text: {
        value: markdown,
        description: 'What the person reads, in Markdown.',
        label: 'Message',
        hint: '',
      },
    },
  },
  '{ to: email, subject: Your place }',
) as ValueReader<Receipt<Text>>;

const receiptList = listOf(receipt, 'receipt', { max: MOST_RULES });

const receipts: ValueReader<Receipt<Text>[]> = {
  ...receiptList,
  schema: { anyOf: [receipt.schema, receiptList.schema] },
  read: (node, report, name) =>
    node.kind === 'list'
      ? receiptList.read(node, report, name)
      : [receipt.read(node, report, name)].filter((each) => each !== null),
};

export const lifeKeys = {
  seats: {
    value: editedAs({ kind: 'expression', isValue: true }, rule),
    description: 'The places that one response takes, under `limit` and `capacity`; by default 1.',
    label: 'Places that one response takes',
    hint: 'Such as one, and one more for each guest.',
    section: 'Opening and closing',
  },
  waitlist: {
    value: flag,
    description: 'Whether what does not fit under `limit` or a `capacity` waits for a place.',
    label: 'Waiting list',
    hint: 'People who do not fit wait, and move up in order when places come free.',
    section: 'Opening and closing',
  },
  quotas: {
    value: listOf(quota, 'quota', { max: MOST_RULES }),
    description: 'Limits on the complete responses of some kind.',
    label: 'Quotas',
    hint: '',
    section: 'Logic',
  },
  screenOut: {
    value: listOf(screenOut, 'screen-out', { max: MOST_RULES }),
    description: 'Endings for people whom the form is not meant for.',
    label: 'Screen out',
    hint: '',
    section: 'Logic',
  },
  editable: {
    value: flag,
    description: 'Whether people get a link with which to change or cancel their response.',
    label: 'Let people change or cancel',
    hint: '',
    section: 'After sending',
  },
  resume: {
    value: flag,
    description: 'Whether “Finish later” gives a link that works on another device.',
    label: 'Offer “Finish later”',
    hint: '',
    section: 'Filling in',
  },
  funnel: {
    value: flag,
    description: 'Whether views, starts and pages reached are counted.',
    label: 'Count where people leave',
    hint: '',
    section: 'Filling in',
  },
  partials: {
    value: flag,
    description: 'Whether unfinished answers are kept at each page turn. The person is told.',
    label: 'Keep unfinished answers',
    hint: '',
    section: 'Filling in',
  },
  duration: {
    value: flag,
    description: 'Whether the page times each response, as it does in any study.',
    label: 'Time each response',
    hint: '',
    section: 'Filling in',
  },
  anonymous: {
    value: optOut,
    description: 'Whether the owner is kept from seeing whose invitation a response used, as by default.',
    label: 'Keep invited people anonymous',
    hint: '',
    section: 'Access',
  },
  replyTo: {
    value: fieldName,
    description: 'The key of the `email` field that the owner’s mail is answered to.',
    label: 'Reply to',
    hint: '',
    section: 'After sending',
  },
  receipt: {
    value: receipts,
    description: 'A mail to the person who answered, or several of which the first match wins.',
    label: 'Receipt',
    hint: '',
    section: 'After sending',
  },
} satisfies Keys<Definition>;

type LifeKeys = Pick<Definition, keyof typeof lifeKeys>;

/** As the definition holds them. An empty list is as good as none. */
export function lifeOf(written: LifeKeys): LifeKeys {
  const names = Object.keys(lifeKeys) as (keyof LifeKeys)[];
  const isEmpty = (value: unknown): boolean => Array.isArray(value) && value.length === 0;
  return Object.fromEntries(names.map((name) => [name, isEmpty(written[name]) ? undefined : written[name]]));
}
