/** A link may name the person who opens it, as a panel's does with its id. */
import type { AnswerTypes } from './answer-type.ts';
import { fieldsOf, type Form } from './form.ts';
import { pipedKeys } from './pipe.ts';

type Keyed<T> = Pick<Form<T>, 'pages'>;

/** The hidden fields whose value only one response may hold. */
export function singleUseKeys<T>(types: AnswerTypes, form: Keyed<T>): string[] {
  return fieldsOf(form).flatMap(({ key, type, unique }) => (unique && types[type]?.isFromLink ? key : []));
}

/** The hidden fields that tell people apart: those that are `unique`, or that a redirect hands on. */
export function personalKeys<T>(types: AnswerTypes, form: Form<T>): string[] {
  const redirects = [...form.thanks, ...(form.screenOut ?? [])].map(({ redirect }) => redirect);
  const handedOn = new Set(pipedKeys(JSON.stringify(redirects)));
  return fieldsOf(form).flatMap(({ key, type, unique }) =>
    types[type]?.isFromLink && (unique ?? handedOn.has(key)) ? key : [],
  );
}

/** Whether a link's query fills any of these fields. */
export function fillsAny(link: string, keys: string[]): boolean {
  const query = new URLSearchParams(link);
  return keys.some((key) => query.getAll(key).at(-1)?.trim());
}
