import type { Form, Page } from './form.ts';
import { own, type Answers } from './submission.ts';

export type Messages = Record<string, string>;

export interface NumberStyle {
  decimal: string;
  /** Empty where thousands must not be marked. */
  group: string;
  /** Where `decimal` is a point, another mark that people use for it. */
  alsoDecimal?: string;
}

/** An ending may hold a reward code, and a screener that can be read can be passed. */
export const SERVER_KEYS = [
  'thanks',
  'screenOut',
  'quotas',
  'seats',
  'receipt',
  'replyTo',
  'anonymous',
  'origins',
  'workspace',
  'wording',
  'grace',
  // The page's markup has these.
  'theme',
  'accent',
  'logo',
  'cover',
  'files',
] as const;

/** The part of a form that anyone who may fill it may see. */
export type Questionnaire = Omit<Form, (typeof SERVER_KEYS)[number]>;

/** A form in one locale, with all that is needed to judge answers to it. */
export interface LocalisedForm {
  form: Questionnaire;
  locale: string;
  messages: Messages;
  numbers: NumberStyle;
  /** The values that the server chose for one response. */
  assigned?: Answers;
  /** The pages as the author wrote them, where `form` has them or their groups in one person's order. */
  authored?: Page[];
  /** The whole pages, where `form` has a page for each of their questions. */
  unsplit?: Page[];
}

/** Fills `{name}` slots in one pass, so that braces in a value stay as they are. */
export function fillIn(template: string, values: Record<string, string | number | undefined>): string {
  return template.replace(/{(\w+)}/g, (slot, name: string) => String(own(values, name) ?? slot));
}
