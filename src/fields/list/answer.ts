/** `select` and `multiselect` in a page that has a list. They judge by what the page has looked up. */
import type { Field } from '../../engine/form.ts';
import type { Scope } from '../../engine/verdict.ts';
import * as choice from '../choice/answer.ts';
import { filterOf, listed, type FindOption } from './listed.ts';
import type { ListedOption } from './option-list.ts';

/** By the query that was answered. */
const known = new WeakMap<Field, Map<string, ListedOption | null>>();

export function knownOf(field: Field): Map<string, ListedOption | null> {
  if (!known.has(field)) known.set(field, new Map());
  return known.get(field)!;
}

/** Of a lookup. It has the earlier answers that count, so what was heard under other ones does not hold. */
export function queryOf(field: Field, text: string, scope: Scope): string {
  const query = new URLSearchParams({ field: scope.prefix + field.key, q: text });
  for (const [column, texts] of filterOf(field, scope))
    for (const each of texts) query.append(`match.${column}`, each);
  return query.toString();
}

/** With no scope, as for a label from outside a repeat, any row with that value will do. */
export const findKnown: FindOption = (field, text, scope) =>
  scope
    ? knownOf(field).get(queryOf(field, text, scope))
    : [...knownOf(field).values()].find((option) => option?.value === text);

export const select = /* @__PURE__ */ listed(choice.select, findKnown);
export const multiselect = /* @__PURE__ */ listed(choice.multiselect, findKnown);
