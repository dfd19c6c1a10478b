import { LINK_PARAMETER } from '../config/urls.ts';
import { fieldsOf, type Field, type Form } from '../engine/form.ts';
import { isGiven, linkQuery } from '../engine/opening.ts';
import { ANSWER_TYPES } from '../fields/types.ts';

/** Proxies refuse a much longer address. */
const LONGEST = 4000;

/**
 * The link's answers, for the front of a post's query. They are read only if that address is reopened.
 * Where there is no room for all, those that the person cannot give again come first.
 */
export function linkParameter<T>(form: Pick<Form<T>, 'pages'>, link = ''): string {
  if (!link) return '';
  const encode = (fields: Field<T>[]): string => {
    const keys = new Set(fields.map(({ key }) => key));
    const pairs = [...linkQuery(link)].filter(([name]) => keys.has(name.replace(/[.[].*/s, '')));
    return encodeURIComponent(new URLSearchParams(pairs).toString());
  };
  const all = fieldsOf(form);
  const given = all.filter((field) => isGiven(ANSWER_TYPES, field));
  const value = [all, given].map(encode).find(({ length }) => length <= LONGEST);
  return value ? `${LINK_PARAMETER}=${value}&` : '';
}
