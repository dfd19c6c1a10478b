/** A search of one question's list, as a query asks for it. */
import { namedFields } from '../../engine/claims.ts';
import type { Field } from '../../engine/form.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { foundInWords } from '../../fields/list/found-in-words.ts';
import type { Filter, OptionsReply } from '../../fields/list/option-list.ts';
import { Lookup } from '../../fields/list/rows.ts';

/** Stated in docs/limits.md. */
export const LOOKUP_LIMITS = { defaultOptions: 50, options: 500 };

const MATCH = 'match.';

function named(names: string[]): string {
  return names
    .slice(0, 20)
    .map((name) => `“${name}”`)
    .join(', ');
}

/** `guests[1].town` and `guests.town` are the same question. */
function fieldIn(query: URLSearchParams, { form }: LocalisedForm): Field {
  const fields = namedFields(form.pages.flatMap((page) => page.fields));
  const lists = new Map(fields.filter(([, field]) => field.optionsFrom));
  const field = lists.get((query.get('field') ?? '').replace(/\[\d+]/g, '').normalize());
  if (field) return field;
  const advice = lists.size > 0 ? `: one of ${named([...lists.keys()])}` : ', and this form has none';
  throw new Refusal(400, `“field” must name a question with “optionsFrom”${advice}.`);
}

/** A column that the query leaves out does not narrow the list. */
function filterIn(query: URLSearchParams, { optionsFrom }: Field): Filter {
  const names = (optionsFrom!.match ?? []).map(({ column }) => MATCH + column);
  const stray = [...query.keys()].find((name) => name.startsWith(MATCH) && !names.includes(name));
  if (stray) {
    const advice = names.length > 0 ? `use ${named(names)}` : 'leave it out';
    throw new Refusal(400, `This list is not narrowed by “${stray.slice(0, 80)}”; ${advice}.`);
  }
  return names
    .filter((name) => query.has(name))
    .map((name) => [name.slice(MATCH.length), query.getAll(name)]);
}

function wholeNumberIn(query: URLSearchParams, name: string, most: number): number | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Refusal(400, `“${name}” must be a whole number from 0 to ${most}.`);
}

export function searchList(localised: LocalisedForm, query: URLSearchParams): OptionsReply {
  const field = fieldIn(query, localised);
  const filter = filterIn(query, field);
  const limit = wholeNumberIn(query, 'limit', LOOKUP_LIMITS.options) ?? LOOKUP_LIMITS.defaultOptions;
  const offset = wholeNumberIn(query, 'offset', Number.MAX_SAFE_INTEGER) ?? 0;
  const text = (query.get('q') ?? '').trim();
  const lookup = new Lookup(localised.form, field, filter);
  const found = lookup.search(text, limit, offset);
  return {
    options: found.options,
    total: found.total,
    nextOffset: limit > 0 && offset + limit < found.total ? offset + limit : undefined,
    approximate: found.areNear,
    exact: text ? lookup.exact(text) : undefined,
    notice: foundInWords(found, field, filter, localised, text),
  };
}
