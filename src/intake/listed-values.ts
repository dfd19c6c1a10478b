/** The values that an invitation list gave to hidden fields. Only the server holds them, and nobody can change them. */
import { fieldsOf, type Form } from '../engine/form.ts';
import { own } from '../engine/submission.ts';
import { ANSWER_TYPES } from '../fields/types.ts';

export type ListedValues = Record<string, string>;

/** The fields that a link could fill unseen. */
export function listedKeys<T>(form: Form<T>): string[] {
  return fieldsOf(form)
    .filter((field) => ANSWER_TYPES[field.type]?.isFromLink && !(field.locked && field.default !== undefined))
    .map(({ key }) => key);
}

/** Those that this version still has a hidden field for. An empty cell counts, so a link cannot fill it either. */
export function listedIn<T>(form: Form<T>, listed: ListedValues | undefined): ListedValues | undefined {
  const keys = listed ? listedKeys(form).filter((key) => own(listed, key) !== undefined) : [];
  return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, listed![key]!])) : undefined;
}
