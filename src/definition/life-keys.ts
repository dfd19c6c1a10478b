/** The keys that say what becomes of a response: its place, its mail, its changes and its part in a study. */
import type { Definition, Ending, Quota, Receipt, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { rule } from '../syntax/expression/rule.ts';
import { markdown, words } from '../syntax/readers/author-text.ts';
import { fieldKey } from '../syntax/readers/field-keys.ts';
import { mapOf, settingsOf, type Keys } from '../syntax/readers/keys.ts';
import { editedAs, flag, listOf, optOut, wholeNumber, type ValueReader } from '../syntax/readers/values.ts';
import { claimKey } from './structure.ts';
import { endingShape, refuseAfterLast } from './thanks.ts';
import type { Report } from '../syntax/report.ts';

const MOST_RULES = 200;

const addressField = editedAs({ kind: 'fieldName', isMailAddress: true }, fieldKey);

const quotaKeys: Keys<Quota> = {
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
};

const quota = mapOf<Quota>(
  {
    noun: 'quota',
    keys: quotaKeys,
    synonyms: { name: 'key', id: 'key', if: 'when', max: 'limit', capacity: 'limit' },
  },
  '{ key: under_30, when: age < 30, limit: 100 }',
) as ValueReader<Quota>;

function claimQuotaKeys(all: Quota[], report: Report): void {
  const taken = new Map<string, Quota>();
  for (const each of all) claimKey(each, taken, 'quota', report);
}

const quotas = editedAs(
  { kind: 'quotas', noun: 'quota', settings: settingsOf(quotaKeys), max: MOST_RULES },
  listOf(quota, 'quota', { max: MOST_RULES, settle: claimQuotaKeys }),
);

const screenOutKeys: Keys<Ending<Text>> = {
  ...endingShape.keys,
  when: {
    value: rule,
    description: 'Who is screened out.',
    label: 'Screen out when',
    hint: '',
    requiredAs: 'age < 18',
  },
};

const screenOut = mapOf<Ending<Text>>(
  { ...endingShape, noun: 'screen-out', keys: screenOutKeys },
  '{ when: age < 18, text: This study is for adults. }',
);

function checkOneEnding(all: Ending<Text>[], report: Report): void {
  for (const each of all.filter((one) => report.wrote(one, 'text') && report.wrote(one, 'redirect')))
    report.error(report.placeOf(each), 'this screen-out has both `text` and `redirect`', 'keep one');
}

const screenOuts = editedAs(
  { kind: 'screenOuts', noun: 'screen-out', settings: settingsOf(screenOutKeys), max: MOST_RULES },
  listOf(screenOut, 'screen-out', { max: MOST_RULES, settle: checkOneEnding }),
);

const receiptKeys: Keys<Receipt<Text>> = {
  when: { value: rule, description: 'The condition for this receipt.', label: 'Send when', hint: '' },
  to: {
    value: addressField,
    description: 'The key of the `email` field that it goes to.',
    label: 'Send to',
    hint: '',
    requiredAs: 'email',
  },
  subject: { value: words, description: 'The subject, which holds no answer.', label: 'Subject', hint: '' },
  text: { value: markdown, description: 'What the person reads, in Markdown.', label: 'Message', hint: '' },
};

const receipt = mapOf<Receipt<Text>>(
  {
    noun: 'receipt',
    keys: receiptKeys,
    synonyms: { if: 'when', body: 'text', message: 'text', title: 'subject' },
  },
  '{ to: email, subject: Your place }',
) as ValueReader<Receipt<Text>>;

const receiptList = listOf(receipt, 'receipt', {
  max: MOST_RULES,
  settle: (all, report) => refuseAfterLast(all, 'receipt', report),
});

const receipts: ValueReader<Receipt<Text>[]> = {
  schema: { anyOf: [receipt.schema, receiptList.schema] },
  control: { kind: 'receipts', noun: 'receipt', settings: settingsOf(receiptKeys), max: MOST_RULES },
  read: (node, report, name) =>
    node.kind === 'list'
      ? receiptList.read(node, report, name)
      : [receipt.read(node, report, name)].filter((each) => each !== null),
};

export const lifeKeys = {
  seats: {
    value: editedAs({ kind: 'expression', isValue: true, isSeats: true }, rule),
    description: 'The places that one response takes, under `limit` and `capacity`; by default 1.',
    label: 'Places that one response takes',
    hint: 'For people who bring others along.',
    section: 'Places',
  },
  waitlist: {
    value: flag,
    description: 'Whether what does not fit under `limit` or a `capacity` waits for a place.',
    label: 'Waiting list',
    hint: 'People who do not fit wait, and move up in order when places come free.',
    section: 'Places',
  },
  screenOut: {
    value: screenOuts,
    description: 'Endings for people whom the form is not meant for.',
    label: 'Screen-outs',
    hint: 'End the form early for people whom it is not meant for. They cannot see the rule.',
    section: 'Studies',
  },
  quotas: {
    value: quotas,
    description: 'Limits on the complete responses of some kind.',
    label: 'Quotas',
    hint: 'Take only so many responses of one kind. Once a quota is full, the form ends early for those who match it.',
    section: 'Studies',
  },
  editable: {
    value: flag,
    description: 'Whether people get a link with which to change or cancel their response.',
    label: 'Let people change or cancel',
    hint: 'They get a private link to their response, on the last page and in the receipt.',
    section: 'After sending',
  },
  resume: {
    value: flag,
    description: 'Whether “Finish later” gives a link that works on another device.',
    label: 'Offer “Finish later”',
    hint: 'People get a private link that brings their answers back, on any device.',
    section: 'Filling in',
  },
  funnel: {
    value: flag,
    description: 'Whether views, starts and pages reached are counted.',
    label: 'Count where people leave',
    hint: 'Charts views, starts and each page reached. It keeps no answer, and nothing about the person.',
    section: 'Studies',
  },
  partials: {
    value: flag,
    description: 'Whether unfinished answers are kept at each page turn. The person is told.',
    label: 'Keep unfinished answers',
    hint: 'Stores each page when it is turned, even if the form is never sent. People are told so.',
    section: 'Studies',
  },
  duration: {
    value: flag,
    description: 'Whether the page times each response, as it does in any study.',
    label: 'Time each response',
    hint: 'Stores how long it took. Any other setting here does that too, as does a random condition.',
    section: 'Studies',
  },
  anonymous: {
    value: optOut,
    description: 'Whether the owner is kept from seeing whose invitation a response used, as by default.',
    label: 'Keep invited people anonymous',
    hint: 'You see who has answered, but not which response is theirs. Turn it off to see that too.',
    section: 'Access',
  },
  receipt: {
    value: receipts,
    description: 'A mail to the person who answered, or several of which the first match wins.',
    label: 'Receipt',
    hint: 'An email to the person who answered.',
    section: 'After sending',
  },
  replyTo: {
    value: addressField,
    description: 'The key of the `email` field that the owner’s mail is answered to.',
    label: 'Your replies go to',
    hint: 'When you reply to the email about a new response, your reply goes to this address.',
    unset: 'Nobody',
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
