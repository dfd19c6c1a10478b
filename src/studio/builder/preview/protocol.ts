/** What the server, the builder and the preview's frame say to each other. */
import type { Fault } from '../../../engine/faults.ts';
import type { Input } from '../../../engine/input.ts';
import type { NumberStyle } from '../../../engine/localised-form.ts';
import type { Answers, Outcome } from '../../../engine/submission.ts';
import type { Diagnostic } from '../../../syntax/diagnostic.ts';

/** A form's script and stylesheet. */
export interface Bundle {
  script: string;
  style: string;
}

/** A page or a field, with what it holds in the author's order, which a shuffle changes in the live form. */
export interface Part {
  key: string;
  fields?: Part[];
}

export interface Condition {
  key: string;
  label: string;
  options: [value: string, label: string][];
}

/** A submit or, with `page`, a turn to the page with that key. */
export interface Sending {
  answers: Answers;
  page?: string;
  seed?: string;
}

export interface Rendering {
  html: string;
  locale: string;
  dir: string;
  /** The element that its script defines. */
  tag: string;
  /** The form's random conditions. It is rendered with the first option of each. */
  conditions: Condition[];
  /** It has a waiting list or quotas, so an author may want to see it full. */
  canBeFull: boolean;
  pages: Part[];
  /** Names its bundle, which is left out where the builder said that it has it. */
  bundleKey: string;
  bundle?: Bundle;
}

export interface CheckReply {
  /** The request named its text by one that is no longer saved. */
  isStale?: boolean;
  diagnostics: Diagnostic[];
  /** Absent where it was not asked for, or the text has errors. */
  preview?: Rendering;
  /** Why a text without errors has no preview. */
  previewFault?: string;
}

/** As the server answers a real page. */
export interface EndingReply {
  isStale?: boolean;
  id?: string;
  outcome?: Outcome;
  ending?: { html: string; redirect?: string };
  errors?: Fault[];
  notice?: string;
}

/** A page, and the places of the groups and the question in it. */
export type Place = number[];

/** What goes from one rendering of the form to the next. */
export interface Carried {
  /** Only what was changed by hand, so that a new default shows. */
  input: Input;
  /** Each of those questions' type. */
  types: Map<string, string | undefined>;
  numbers: NumberStyle;
  step: number;
  pageKey?: string;
  seed?: string;
  isSent: boolean;
}

export type ToFrame =
  | { kind: 'show'; rendering: Rendering & { bundle: Bundle }; carried?: Carried }
  | { kind: 'restart' }
  | { kind: 'assign'; assigned: Answers }
  | { kind: 'reveal'; place: Place; isNew: boolean }
  | { kind: 'options'; id: number; reply: object }
  | { kind: 'ending'; reply: EndingReply };

export type FromFrame =
  | { kind: 'ready' }
  | { kind: 'submit'; sending: Sending }
  /** A search of a list. Its replies may come in any order. */
  | { kind: 'search'; id: number; query: string }
  /** For the next frame, as this one goes when the preview is closed. */
  | { kind: 'progress'; carried: Carried }
  | { kind: 'locale'; locale: string }
  /** What the real form would do now, or why the selected question is not on show. Empty takes the note away. */
  | { kind: 'note'; text: string };
