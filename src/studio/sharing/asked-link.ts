/** What the owner has chosen so far. It travels in the address, so Back and a reload lose nothing. */
import { Refusal } from '../../errors/refusal.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import { versionsLiveFirst } from '../../results/where/versions.ts';
import { checkExpiry, checkName, type NewLink } from '../../results/sharing/links.ts';
import { checkView } from '../../results/sharing/view.ts';
import { orRefusal, type Faults } from '../page.ts';
import type { FormVisit, Query } from '../route.ts';

export interface AskedLink {
  filter: Filter;
  by?: string;
  name: string;
  expires: string;
  show: string[];
  omit: string[];
}

export function askedLink({ request, body }: FormVisit): AskedLink {
  const fields = request.method === 'POST' ? body : new URL(request.url).searchParams;
  const text = (name: string): string => fields.get(name) ?? '';
  return {
    filter: parseFilter(Object.fromEntries(fields)),
    by: text('by').trim() || undefined,
    name: text('name'),
    expires: text('expires'),
    show: fields.getAll('show'),
    omit: fields.getAll('omit'),
  };
}

/** The filter and the split, as the Summary tab takes them. */
export function summaryQuery({ filter, by }: Pick<AskedLink, 'filter' | 'by'>): Query {
  return { ...filterQuery(filter), by };
}

export function askedFields(asked: AskedLink): [name: string, value: string][] {
  const single = Object.entries({ ...summaryQuery(asked), name: asked.name, expires: asked.expires });
  return [
    ...single.filter(([, value]) => value),
    ...(['show', 'omit'] as const).flatMap((name) => asked[name].map((key): [string, string] => [name, key])),
  ];
}

export async function checkAsked(visit: FormVisit, asked: AskedLink): Promise<NewLink | { faults: Faults }> {
  const { filter, by, show, omit } = asked;
  const versions = await versionsLiveFirst(visit.db, visit.form);
  const name = await orRefusal(async () => checkName(asked.name));
  const expiresAt = await orRefusal(async () => checkExpiry(asked.expires, filter.timezone));
  const view = await orRefusal(async () => checkView(versions, { filter, by, show, omit }));
  if (!(name instanceof Refusal || expiresAt instanceof Refusal || view instanceof Refusal))
    return { name, expiresAt, view };
  const faultOf = (checked: unknown): string | undefined =>
    checked instanceof Refusal ? checked.message : undefined;
  return { faults: { name: faultOf(name), expires: faultOf(expiresAt), scope: faultOf(view) } };
}
