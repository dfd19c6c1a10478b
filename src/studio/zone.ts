/** The times on a page are in the zone that its filter counts days in. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { parse } from 'hono/utils/cookie';
import { zoneNamed } from '../definition/schedule.ts';
import type { Visit } from './route.ts';

/** The Studio's script sets it, on the sign-in page already. */
const COOKIE = 'askwell-zone';

/** Absent in UTC, which is what no zone means, and with scripts off. */
export function viewersZone({ request }: Visit): string | undefined {
  const zone = zoneNamed(parse(request.headers.get('cookie') ?? '', COOKIE)[COOKIE] ?? '');
  return zone === 'UTC' ? undefined : zone;
}

export function zoneOf({ query }: Visit): string | undefined {
  return zoneNamed(query.timezone?.trim().replaceAll(' ', '_') ?? '');
}

/** Rewrites each `moment`, which is drawn in UTC. */
export function inZone(visit: Visit, content: Child[]): Child[] {
  const timeZone = zoneOf(visit);
  if (!timeZone) return content;
  const date = { day: 'numeric', month: 'short', year: 'numeric' } as const;
  const format = new Intl.DateTimeFormat('en-GB', {
    ...date,
    hour: '2-digit',
    minute: '2-digit',
    timeZoneName: 'short',
    timeZone,
  });
  function rewrite(element: Element): void {
    const { dateTime } = element.properties;
    if (element.tagName === 'time' && typeof dateTime === 'string' && dateTime.includes('T'))
      element.children = [{ type: 'text', value: format.format(new Date(dateTime)) }];
    for (const child of element.children) if (child.type === 'element') rewrite(child);
  }
  const holder = h('div', ...content);
  rewrite(holder);
  return holder.children;
}
