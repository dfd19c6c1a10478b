/** The keys at the top of a definition. */
import type { Definition, Text } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { WORKSPACE_ADVICE, workspaceName } from '../engine/workspace.ts';
import { checks } from '../syntax/readers/checks.ts';
import type { PartialField } from '../syntax/readers/field-keys.ts';
import { fieldsKey } from './field.ts';
import { settingsOf, type Keys } from '../syntax/readers/keys.ts';
import { locales } from '../syntax/readers/locales.ts';
import { lifeKeys } from './life-keys.ts';
import { lookKeys, type WrittenLook } from './look-keys.ts';
import { messages } from './messages.ts';
import { origins } from './origins.ts';
import { pages, type PartialPage } from './pages.ts';
import { duration, moment, timezone, type WrittenSchedule } from './schedule.ts';
import { tests, type FormTest } from './tests.ts';
import { thanks } from './thanks.ts';
import { editedAs, flag, oneOf, optOut, scalar, text, wholeNumber } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';
import { markdown, words } from '../syntax/readers/author-text.ts';

/** The keys of a definition that are worked out, or written in another way. */
type Derived =
  | 'handle'
  | 'version'
  | 'wording'
  | 'pages'
  | 'access'
  | 'layout'
  | keyof WrittenLook
  | keyof WrittenSchedule;

/** A form as its author writes it. */
export interface Written extends WrittenSchedule, WrittenLook, Omit<Definition, Derived> {
  $schema: string;
  fields: PartialField[];
  pages: PartialPage[];
  messages: Record<string, Text>;
  access: 'public' | 'key' | 'invite';
  layout: 'pages' | 'one-at-a-time';
  tests: FormTest[];
}

const workspace = scalar(
  { type: 'string' },
  (typed, refuse) =>
    workspaceName(typed) ?? refuse(`${code(typed)} cannot name a workspace`, WORKSPACE_ADVICE),
);

export const formKeys: Keys<Written> = {
  name: {
    value: words,
    description: 'The title of the form.',
    label: 'Title',
    hint: '',
    requiredAs: 'Spring meetup',
  },
  description: {
    value: markdown,
    description: 'An introduction, in Markdown.',
    label: 'Introduction',
    hint: 'Shown above the questions.',
  },
  kind: {
    value: oneOf(
      { survey: 'A survey with its own page', feedback: 'Feedback that your own app sends' },
      'kind',
    ),
    description: 'A survey has a page; feedback has none, and your own app posts it to the API.',
    label: 'Kind of form',
    hint: 'Feedback has no page: your app posts it to the API.',
    unset: 'A survey with its own page',
    section: 'Access',
    isAdvanced: true,
  },
  locales: {
    value: locales,
    description: 'The languages of the form, with the default first.',
    label: 'Languages',
    hint: 'The first is the main one.',
    section: 'Languages and wording',
  },
  fields: {
    value: fieldsKey.value,
    description: 'The questions of a form with one page, in order.',
    label: 'Questions',
    hint: '',
  },
  pages: { value: pages, description: 'The pages, in place of `fields`.', label: 'Pages', hint: '' },
  checks: {
    value: checks,
    description: 'Rules across fields.',
    label: 'Checks',
    hint: 'Rules across several answers, such as “leave after you arrive”.',
    section: 'Checks',
  },
  layout: {
    value: oneOf({ pages: 'A page at a time', 'one-at-a-time': 'One question at a time' }, 'layout'),
    description: 'Whether people see a whole page, as they do by default, or one question at a time.',
    label: 'Layout',
    hint: 'One at a time, a group with a heading stays together, and keys choose answers.',
    unset: 'A page at a time',
    section: 'Filling in',
  },
  review: {
    value: flag,
    description: 'Whether a page of all the answers comes before the submit.',
    label: 'Review before sending',
    hint: 'People see all their answers on one page before they submit.',
    section: 'Filling in',
  },
  drafts: {
    value: optOut,
    description: 'Whether unsent answers are kept on the device, as they are by default.',
    label: 'Keep unsent answers on the device',
    hint: 'People can close the tab and carry on later. Turn it off for shared devices or sensitive questions.',
    section: 'Filling in',
  },
  opens: {
    value: moment,
    description: 'The first day, or the date and time, for submissions.',
    label: 'Opens',
    hint: 'Without a time, at the start of that day.',
    section: 'Opening and closing',
  },
  closes: {
    value: moment,
    description: 'The last day for submissions, or the date and time at which they end.',
    label: 'Closes',
    hint: 'Without a time, at the end of that day.',
    section: 'Opening and closing',
  },
  timezone: {
    value: timezone,
    description: 'The IANA zone of `opens`, `closes` and `today()`, by default UTC.',
    label: 'Time zone',
    hint: 'For opening and closing, and for “today” in conditions.',
    unset: 'UTC',
    section: 'Opening and closing',
  },
  limit: {
    value: wholeNumber(1, LIMITS.places),
    description: 'How many places the form has. A response takes one, or its `seats`.',
    label: 'Places in all',
    hint: 'The form is full once this many are taken. To limit one option, choose “Limit places” on its question.',
    unset: 'No limit',
    section: 'Places',
  },

  grace: {
    value: duration,
    description:
      'How long a replaced version still takes submissions, such as 0, 30m, 2h or 7d. By default, without end.',
    label: 'Time to finish an old version',
    hint: 'After you publish a change, how long someone who began earlier can still send what they saw.',
    unset: 'No end',
    section: 'Opening and closing',
  },
  messages: {
    value: messages,
    description: 'Your own wording for built-in messages, by name.',
    label: 'Buttons and messages',
    hint: 'Your own wording for what the form says by itself.',
    section: 'Languages and wording',
  },
  thanks: {
    value: thanks,
    description: 'Shown after a submission: Markdown, or endings of which the first match wins.',
    label: 'Endings',
    hint: 'What people see once they have sent the form. The first ending that fits is used.',
    section: 'After sending',
  },
  access: {
    value: oneOf(
      { public: 'Anyone with the link', key: 'Senders with a key', invite: 'People with a personal link' },
      'access',
    ),
    description: 'Who may answer: anyone, senders with an issued key, or people with a single-use link.',
    label: 'Who may answer',
    hint: 'Keys and personal links are made in the form’s Access tab.',
    unset: 'Anyone with the link',
    section: 'Access',
  },
  agents: {
    value: oneOf(
      { basic: 'Fill in and send', full: 'Fill in, turn pages and send', read: 'Read only', off: 'Nothing' },
      'agent access',
      { false: 'off', no: 'off', none: 'off' },
    ),
    description: 'Which tools a browser agent gets on the page.',
    label: 'What AI assistants may do',
    hint: 'For an assistant that helps a person in their browser.',
    unset: 'As the site is set up',
    section: 'Access',
  },
  confirm: {
    value: flag,
    description: 'Whether the person must approve on the page before a tool submits.',
    label: 'Ask before an assistant sends',
    hint: 'The person approves the answers on the page first.',
    section: 'Access',
  },
  origins: {
    value: origins,
    description: 'Other origins that may post to the form from a browser, or frame it.',
    label: 'Other sites that may embed it',
    hint: 'Each may show the form in a frame or post to it, such as https://example.com.',
    section: 'Access',
  },
  workspace: {
    value: editedAs({ kind: 'fixed' }, workspace),
    description: 'The workspace that owns the form.',
    label: 'Workspace',
    hint: 'It owns the form and its responses, and cannot be changed here.',
    unset: 'default',
    section: 'Access',
    isAdvanced: true,
  },
  ...lifeKeys,
  ...lookKeys,
  tests: {
    value: tests,
    description: 'Answers, and what they must lead to. `npx askwell check` runs them.',
    label: 'Tests',
    hint: 'Sample answers, and what they must lead to. They run before each publish.',
    section: 'Tests',
  },
  $schema: {
    value: text,
    description: 'A JSON Schema for your editor, which Askwell ignores.',
    label: 'Schema for code editors',
    hint: 'Only a programmer’s editor reads it.',
    section: 'Access',
    isAdvanced: true,
  },
};

export const formSettings = settingsOf(formKeys);
