/** How the Studio's builder edits a value. It is plain data, which the server sends to the browser. */

export interface Choice {
  value: string;
  label: string;
}

/** Text that a visitor reads: one value, or a map by locale. */
export interface WordsControl {
  kind: 'words';
  isMarkdown?: true;
  /** One value serves every language, so that none is missing. */
  mayStayPlain?: true;
  /** It replaces this built-in message, which a language that is left out keeps. */
  builtIn?: string;
}

/** A list with a card for each item. One receipt may be written without the list. */
export interface CardsControl {
  kind: 'screenOuts' | 'quotas' | 'receipts';
  noun: string;
  settings: Setting[];
  max: number;
}

/** A kind of file that a definition may refer to. */
export interface FileKind {
  /** As in "is not a picture". */
  noun: string;
  /** In lower case, each with its dot. */
  extensions: string[];
  maxBytes: number;
  /** It is served to visitors, and an address may stand in its place. */
  isPicture?: true;
}

export type Control =
  | ({ kind: 'file' } & FileKind)
  | WordsControl
  /** Text that is never translated. `isCode` is for what no spelling checker should touch. */
  | { kind: 'text'; isCode?: true; suggestions?: Choice[] }
  | { kind: 'flag'; isOnByDefault?: true }
  | { kind: 'flagOr'; other: Control }
  | { kind: 'number'; min?: number; max?: number; isWhole?: true }
  | { kind: 'choice'; choices: Choice[] }
  /** A `moment` is a day with an optional time and offset; a `datetime` has no zone. */
  | { kind: 'date' | 'time' | 'datetime' | 'moment' | 'timezone' | 'duration' | 'size' }
  | { kind: 'pattern'; suggestions: Choice[] }
  | { kind: 'fileTypes'; groups: Choice[] }
  /** A condition, or with `isValue` a calculation. With `isSeats`, a menu has the usual counts of people. */
  | { kind: 'expression'; isValue?: true; isSeats?: true }
  /** A field's own key, and an option's own value. */
  | { kind: 'key' | 'optionValue' }
  /** The heading of a column in a list's file, and the earlier answers that its columns must equal. */
  | { kind: 'column'; isByLocale?: true }
  | { kind: 'matches' }
  /** The key of some other field. */
  | { kind: 'fieldName'; isMailAddress?: true }
  /** The keys of some quotas. */
  | { kind: 'quotaNames' }
  /** The form's locales, and one of them. */
  | { kind: 'languages'; max: number }
  | { kind: 'language' }
  /** An answer to the field itself; answers by key; the faults that a test expects. */
  | { kind: 'answer' | 'answers' }
  | { kind: 'faults'; codes: Choice[] }
  /** The outline edits these. */
  | { kind: 'type' | 'fields' }
  /** It is shown, and cannot be changed. */
  | { kind: 'fixed' }
  /** A ready theme, and a colour that is checked against it. */
  | { kind: 'theme' | 'colour' }
  /** The value of `mainKey` may be written alone, in place of the map. So may the name of `flagKey`, for true. */
  | { kind: 'keys'; settings: Setting[]; mainKey?: string; flagKey?: string }
  | { kind: 'list'; noun: string; item: Control; max: number }
  /** Lists whose items each have these settings. An option or an ending may also be written as text alone. */
  | { kind: 'options' | 'pages' | 'checks' | 'endings'; noun: string; settings: Setting[]; max: number }
  | CardsControl;

/** The headings that keys stand under, in their order on the screen. */
export const SECTIONS = [
  'Look',
  'Filling in',
  'Opening and closing',
  'Places',
  'After sending',
  'Studies',
  'Access',
  'Languages and wording',
  'Logic',
  'Checks',
  'Tests',

  'Then expect',
] as const;

/** What the builder says of a key, to someone who has never seen a definition file. */
export interface Caption {
  label: string;
  /** By default the key's `description`. Give one where that speaks of the file's syntax, or '' for none. */
  hint?: string;
  /** Those without one come first. */
  section?: (typeof SECTIONS)[number];
  /** It is folded away until it is set. */
  isAdvanced?: true;
  /** What holds while the key is absent, in words. */
  unset?: string;
  /** It is offered only once this other key is on, or has a value. */
  needs?: string;
}

export interface Setting extends Caption {
  name: string;
  hint: string;
  control: Control;
  isRequired?: true;
}

export function choicesOf(labels: Record<string, string>): Choice[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
