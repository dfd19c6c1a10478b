/** `select` and `multiselect` in a page that has a list. They judge by what the page has looked up. */
import type { Field } from '../../engine/form.ts';
import type { Scope } from '../../engine/verdict.ts';
import * as choice from '../choice/answer.ts';
import { filterOf, listed, type FindOption, type HasRows } from './listed.ts';
import type { ListedOption } from './option-list.ts';

/** What the server has said of a list, by the query that was answered. */
interface Heard {
  meant: Map<string, ListedOption | null>;
  hasRows: Map<string, boolean>;
}

const heard = new WeakMap<Field, Heard>();

export function heardOf(field: Field): Heard {
  if (!heard.has(field)) heard.set(field, { meant: new Map(), hasRows: new Map() });
  return heard.get(field)!;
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
    ? heardOf(field).meant.get(queryOf(field, text, scope))
    : [...heardOf(field).meant.values()].find((option) => option?.value === text);

const hasRows: HasRows = (field, scope) => heardOf(field).hasRows.get(queryOf(field, '', scope));

export const select = /* @__PURE__ */ listed(choice.select, findKnown, hasRows);
export const multiselect = /* @__PURE__ */ listed(choice.multiselect, findKnown, hasRows);
