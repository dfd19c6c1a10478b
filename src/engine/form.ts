/**
 * A checked, normalised definition. It is plain JSON: the store keeps one for every version,
 * so a change to this shape is a change to the storage format.
 */
import type { Rule } from './expression.ts';
import type { Look } from './look.ts';
import type { Answer } from './submission.ts';
import { MEMBERS } from './uses.ts';
import type { Picture, ReferredFile } from './referred.ts';

export type AgentAccess = 'basic' | 'full' | 'read' | 'off';

/** An author's words: the same in every locale, one text a locale, or a built-in message by name. */
export type Text = string | { translations: Record<string, string> } | { builtIn: string };

export interface Option<T = string> {
  value: string;
  /** Absent when the value is its own label. */
  label?: T;
  when?: Rule;
  /** Cannot be chosen with any other. */
  exclusive?: true;
  /** Keeps its place in a shuffle. */
  pinned?: true;
  /** How many places it has. */
  capacity?: number;
  /** Its label is its text. */
  image?: Picture;
}

/** A row is offered only if its cell in this column equals what the rule gives, or one item of that. */
export interface Match {
  column: string;
  rule: Rule;
}

/** Options that are the rows of a file. The rows are never in a definition, or in a page. */
export interface OptionsFrom<T = string> {
  file: ReferredFile;
  /** Headings of columns. Without `label`, a value is its own. */
  value: string;
  label?: T;
  match?: Match[];
}

export interface Check<T = string> {
  assert: Rule;
  message: T;
  /** The key of the field that shows the message: the author's choice, or the last one that `assert` names. */
  field: string;
}

/** The keys that a field of any type may have. Those at their default (`required: false`) are absent. */
export interface CommonKeys<T = string> {
  key: string;
  /** A site's own type, of which `type` is the base; its description; and the values of its own keys. */
  custom?: string;
  about?: string;
  settings?: Record<string, string>;
  /** Plain text. Empty where the type needs none and the author gave none. */
  label: T;
  /** Markdown. */
  hint?: T;
  /** Plain text, shown in an empty box. */
  placeholder?: T;
  required?: true | Rule;
  when?: Rule;
  /** A valid answer. It is the control's first value; a hidden or locked field also falls back on it. */
  default?: Answer;
  /** The person cannot change it: it holds its `default` or, with none, the link's value. */
  locked?: true;
  /** No two responses that are complete or waiting may give the same answer, or for a phone number the same digits. */
  unique?: true | 'digits';
  /** The store counts the complete responses of each option, so that the server can keep them level. */
  isBalanced?: true;
  autocomplete?: string;
  /** The author's wording for errors, by fault code. */
  messages?: Record<string, T>;
  /** On `<key>_other`, which takes the text of the option `other`: the key of that choice. */
  otherOf?: string;
}

/** Keys that mean the same on every type that has them. Any field may be asked for one, and a test of it narrows the field. */
export interface SharedKeys<T = string> {
  options: Option<T>[];
  /** Its `options` then come after the file's, and may be none. */
  optionsFrom: OptionsFrom<T>;
  /** The last option has the value `other`, and the next field takes its text. */
  other: true;
  /** Each row is answered with one of the columns. */
  rows: Option<T>[];
  columns: Option<T>[];
  shuffle: true;
  /** `hidden` keeps the field off the page. */
  display: string;
  /** What the field computes, in place of asking. */
  value: Rule;
  /** Its members. With `max` they are asked once for each instance; without, they share the keys around them. */
  fields: Field<T>[];
  /** Rules across the members of one instance. */
  checks: Check<T>[];
}

/** The keys of each type, by its name. A type adds itself here from its own folder in `fields/`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars
export interface TypeKeys<T> {}

export type FieldType = keyof TypeKeys<string>;

/** A field of one of these types. */
export type FieldOf<Type extends FieldType, T = string> = {
  [Name in Type]: CommonKeys<T> & { type: Name } & TypeKeys<T>[Name] &
    Partial<Record<Exclude<keyof SharedKeys, keyof TypeKeys<string>[Name]>, undefined>>;
}[Type];

export type Field<T = string> = FieldOf<FieldType, T>;

/** The fields whose type has these keys. */
export type FieldWith<Keys, T = string> = Extract<Field<T>, Keys>;

export type Repeat<T = string> = FieldWith<{ fields: unknown; max: number }, T>;

export interface Page<T = string> {
  key: string;
  title?: T;
  when?: Rule;
  /** It trades places with the pages beside it that have this too. */
  shuffle?: true;
  fields: Field<T>[];
}

export interface Ending<T = string> {
  when?: Rule;
  /** Markdown. */
  text?: T;
  redirect?: T;
}

export interface Quota {
  key: string;
  when: Rule;
  /** The most complete responses that may match. */
  limit: number;
}

/** A mail to the person who answered. */
export interface Receipt<T = string> {
  when?: Rule;
  /** The key of the field that holds their address. */
  to: string;
  subject?: T;
  /** Markdown. */
  text?: T;
}

/** A definition in one locale. */
export interface Form<T = string> extends Look<T> {
  handle: string;
  /** Twelve hex digits of a hash of everything else here. */
  version: string;
  name: T;
  /** Markdown. */
  description?: T;
  kind: 'survey' | 'feedback';
  /** Never empty; the first is the default. */
  locales: string[];
  /** A definition with `fields` has one page, with the key `main`. */
  pages: Page<T>[];
  checks?: Check<T>[];
  /** Absent where each page shows all of its questions. */
  layout?: 'one-at-a-time';
  /** A page of all the answers comes before the submit. */
  review?: true;
  drafts?: false;
  /** Instants, as `toISOString` gives them. The form is open from `opens` until just before `closes`. */
  opens?: string;
  closes?: string;
  /** An IANA zone, for `today()` and for showing those instants. UTC when absent. */
  timezone?: string;
  /** How many places the form has. */
  limit?: number;
  /** The places that one response takes, under `limit` and each `capacity`. One when absent. */
  seats?: Rule;
  waitlist?: true;
  quotas?: Quota[];
  /** Each has a `when`. The first that holds ends the form. */
  screenOut?: Ending<T>[];
  editable?: true;
  resume?: true;
  funnel?: true;
  partials?: true;
  /** The page times each response, even where nothing else needs a start. */
  duration?: true;
  /** The owner may see whose invitation a response used. */
  anonymous?: false;
  /** The key of the field whose address the owner's mail is answered to. */
  replyTo?: string;
  /** The first match wins. */
  receipt?: Receipt<T>[];
  /** For how many seconds a replaced version still takes submissions. Without end when absent. */
  grace?: number;
  /** The author's replacements for built-in messages, by locale and then by name. */
  wording?: Record<string, Record<string, string>>;
  /** The first match wins; with none, the built-in text shows. */
  thanks: Ending<T>[];
  /** Absent for a public form, whose handle is its key. */
  access?: 'key' | 'invite';
  /** Absent when the site's default applies. */
  agents?: AgentAccess;
  /** A tool's submit waits for the person to approve it on the page. */
  confirm?: true;
  /** Other origins that may post to the form or frame it, each as `new URL(…).origin` gives it. */
  origins: string[];
  /** The digest of each file that it refers to, by name. Absent when there is none. */
  files?: Record<string, string>;
  workspace: string;
}

/** A form with all of its translations. */
export type Definition = Form<Text>;

/** Whether its members are asked once for each instance. */
export function isRepeat<T>(field: Field<T>): field is Repeat<T> {
  return !!field.fields && 'max' in field;
}

/** The members that share a level of keys with the field itself, as a group's do. */
export function groupMembers<T>(field: Field<T>): Field<T>[] | undefined {
  return 'max' in field ? undefined : field.fields;
}

/** The fields that share one level of keys, in order: each group is followed by its members. */
export function flatten<T>(fields: Field<T>[]): Field<T>[] {
  if (!MEMBERS) return fields;
  return fields.flatMap((field) => [field, ...flatten(groupMembers(field) ?? [])]);
}

/** The fields with top-level keys, in the order in which they are asked. */
export function fieldsOf<T>(form: { pages: { fields: Field<T>[] }[] }): Field<T>[] {
  return flatten(form.pages.flatMap((page) => page.fields));
}

const shuffling = new WeakMap<object, boolean>();

/** Each view and each post asks, so a form is walked once. */
export function shuffles<T>({ pages }: Pick<Form<T>, 'pages'>): boolean {
  const answer = shuffling.get(pages) ?? [...pages, ...everyField(pages)].some((part) => part.shuffle);
  shuffling.set(pages, answer);
  return answer;
}

/** Every field, those inside repeats too. */
export function everyField<T>(parents: { fields?: Field<T>[] }[]): Field<T>[] {
  return parents.flatMap(({ fields = [] }) => fields.flatMap((field) => [field, ...everyField([field])]));
}

const places = new WeakMap<Option[], Map<unknown, number>>();

/** Where a value is among its options, or -1. A long list is indexed once, not searched for each answer. */
export function placeOf(options: Option[], value: unknown): number {
  if (!places.has(options)) places.set(options, new Map(options.map(({ value }, place) => [value, place])));
  return places.get(options)!.get(value) ?? -1;
}

/** The expressions of a field itself, without its checks and its members'. */
export function rulesOfField<T>({ when, required, value, options = [], optionsFrom }: Field<T>): Rule[] {
  const matched = optionsFrom?.match?.map(({ rule }) => rule) ?? [];
  const rules = [when, required, value, ...options.map((option) => option.when), ...matched];
  return rules.filter((rule) => typeof rule === 'object');
}

/** Whether earlier answers can narrow a question's list to nothing, with no option of its own left. */
export function mayOfferNothing<T>({ optionsFrom, options }: Field<T>): boolean {
  return !!optionsFrom?.match && !options.length;
}
