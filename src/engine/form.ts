/**
 * A checked, normalised definition. It is plain JSON: the store keeps one for every version,
 * so a change to this shape is a change to the storage format.
 */
import type { Rule } from './expression.ts';
import type { Answer } from './submission.ts';

export type FieldType =
  | 'text'
  | 'textarea'
  | 'email'
  | 'url'
  | 'tel'
  | 'number'
  | 'scale'
  | 'satisfaction'
  | 'nps'
  | 'select'
  | 'multiselect'
  | 'boolean'
  | 'consent'
  | 'date'
  | 'time'
  | 'datetime'
  | 'matrix'
  | 'ranking'
  | 'file'
  | 'hidden'
  | 'calculated'
  | 'note'
  | 'group'
  | 'repeat';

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
}

export interface Check<T = string> {
  assert: Rule;
  message: T;
  /** The key of the field that shows the message: the author's choice, or the last one that `assert` names. */
  field: string;
}

/** Keys at their default (`required: false`) are absent, because every page carries its fields. */
export interface Field<T = string> {
  key: string;
  type: FieldType;
  /** A site's own type, of which `type` is the base; its description; and the values of its own keys. */
  custom?: string;
  about?: string;
  settings?: Record<string, string>;
  /** Plain text. Empty where the type needs none and the author gave none. */
  label: T;
  /** Markdown. */
  hint?: T;
  required?: true | Rule;
  when?: Rule;
  /** A valid answer. It is the control's first value; a hidden or locked field also falls back on it. */
  default?: Answer;
  /** The person cannot change it: it holds its `default` or, with none, the link's value. */
  locked?: true;
  autocomplete?: string;
  /** The author's wording for errors, by fault code. */
  messages?: Record<string, T>;
  minLength?: number;
  maxLength?: number;
  /** As the author typed it. It must match the whole answer. */
  pattern?: string;
  /** A value for numbers and scales (always set on a scale), a count for lists, ISO text for dates. */
  min?: number | string;
  max?: number | string;
  step?: number;
  minLabel?: T;
  maxLabel?: T;
  options?: Option<T>[];
  /** With `other`, the last option has the value `other`, and the next field takes its text. */
  other?: true;
  /** On that next field, `<key>_other`: the key of the choice that it belongs to. */
  otherOf?: string;
  shuffle?: true;
  /** `hidden` keeps a calculated field off the page. */
  display?: 'radios' | 'dropdown' | 'emoji' | 'hidden';
  rows?: Option<T>[];
  columns?: Option<T>[];
  /** Lower-case extensions with their dot, and media types such as `image/*`. */
  accept?: string[];
  /** Bytes in one file; always set on a file field. */
  maxSize?: number;
  /** With it, `max` is set too, as the number of files. */
  multiple?: true;
  /** What a calculated field computes. */
  value?: Rule;
  /** The members of a group or a repeat. A repeat always has `min` and `max`. */
  fields?: Field<T>[];
  /** What one instance of a repeat is called, such as "Guest". */
  itemLabel?: T;
  /** Rules across the fields of one instance of a repeat. */
  checks?: Check<T>[];
  /** A note's Markdown. */
  text?: T;
}

export interface Page<T = string> {
  key: string;
  title?: T;
  when?: Rule;
  fields: Field<T>[];
}

export interface Ending<T = string> {
  when?: Rule;
  /** Markdown. */
  text?: T;
  redirect?: T;
}

/** A definition in one locale. */
export interface Form<T = string> {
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
  /** A page of all the answers comes before the submit. */
  review?: true;
  drafts?: false;
  /** Instants, as `toISOString` gives them. The form is open from `opens` until just before `closes`. */
  opens?: string;
  closes?: string;
  /** An IANA zone, for `today()` and for showing those instants. UTC when absent. */
  timezone?: string;
  limit?: number;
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
  workspace: string;
}

/** A form with all of its translations. */
export type Definition = Form<Text>;

/** The fields that share one level of keys, in order: each group is followed by its members. */
export function flatten<T>(fields: Field<T>[]): Field<T>[] {
  return fields.flatMap((field) => (field.type === 'group' ? [field, ...flatten(field.fields!)] : field));
}

/** The fields with top-level keys, in the order in which they are asked. */
export function fieldsOf<T>(form: Pick<Form<T>, 'pages'>): Field<T>[] {
  return flatten(form.pages.flatMap((page) => page.fields));
}

/** Whether a tool's submit may need the person: only they can give a consent. */
export function asksPerson<T>(form: Pick<Form<T>, 'pages' | 'confirm'>): boolean {
  return !!form.confirm || everyField(form.pages).some((field) => field.type === 'consent');
}

/** Every field, those inside repeats too. */
export function everyField<T>(parents: { fields?: Field<T>[] }[]): Field<T>[] {
  return parents.flatMap(({ fields = [] }) => fields.flatMap((field) => [field, ...everyField([field])]));
}

/** The expressions of a field itself, without its checks and its members'. */
export function rulesOfField<T>({ when, required, value, options = [] }: Field<T>): Rule[] {
  const rules = [when, required, value, ...options.map((option) => option.when)];
  return rules.filter((rule) => typeof rule === 'object');
}
