/**
 * A checked, normalised definition. It is plain JSON: the store keeps one for every version,
 * so a change to this shape is a change to the storage format.
 */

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
  | 'note';

export type AgentAccess = 'basic' | 'full' | 'read' | 'off';

/** An author's words: the same in every locale, one text a locale, or a built-in message by name. */
export type Text = string | { translations: Record<string, string> } | { builtIn: string };

export interface Option<T = string> {
  value: string;
  /** Absent when the value is its own label. */
  label?: T;
}

/** Keys at their default (`required: false`) are absent, because every page carries its fields. */
export interface Field<T = string> {
  key: string;
  type: FieldType;
  /** Plain text. Empty for a note without a heading. */
  label: T;
  /** Markdown. */
  hint?: T;
  required?: true;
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
  /** A note's Markdown. */
  text?: T;
}

export interface Page<T = string> {
  key: string;
  title?: T;
  fields: Field<T>[];
}

export interface Ending<T = string> {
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
  /** The first match wins; with none, the built-in text shows. */
  thanks: Ending<T>[];
  /** Absent when the site's default applies. */
  agents?: AgentAccess;
  /** Other origins that may post to the form or frame it, each as `new URL(…).origin` gives it. */
  origins: string[];
  workspace: string;
}

/** A form with all of its translations. */
export type Definition = Form<Text>;

/** Every field in the order in which it is asked. */
export function fieldsOf<T>(form: Pick<Form<T>, 'pages'>): Field<T>[] {
  return form.pages.flatMap((page) => page.fields);
}
