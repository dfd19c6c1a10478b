/** What a reader sees of slow work. The stylesheet shows only the last step, and no panel once anything follows it. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { stringify } from '../../markup/stringify.ts';
import type { Visit } from '../route.ts';
import { problem } from '../widgets.ts';

const CANCELLED = 'cancelled';

/** A screen reader hears a step only as it passes a multiple of this. */
const SPOKEN_PERCENT = 25;

export function isCancelled({ request, query }: Visit): boolean {
  return request.method === 'GET' && query[CANCELLED] !== undefined;
}

function ownAddress({ request }: Visit, cancelled: boolean): string {
  const { pathname, searchParams } = new URL(request.url);
  if (cancelled) searchParams.set(CANCELLED, '1');
  else searchParams.delete(CANCELLED);
  return searchParams.size > 0 ? `${pathname}?${searchParams.toString()}` : pathname;
}

/** The HTML before the steps, and after them. Cancel comes first, so that no step moves the focus. */
export function openPanel(visit: Visit): [opening: string, closing: string] {
  const panel = h(
    'section.card.working',
    h('h2', 'Going through the submissions…'),
    h(
      'p.muted',
      'The result will appear here by itself. A large form takes longest the first time, while it is indexed. ',
      'Leaving this page stops the work. If the page stops loading with no result, reload it.',
    ),
    h('a.button', { href: ownAddress(visit, true) }, 'Cancel'),
    h('div.steps', { ariaLive: 'polite' }),
  );
  const html = stringify([panel]);
  const cut = html.lastIndexOf('</div>');
  return [html.slice(0, cut), html.slice(cut)];
}

export function progressStep(percent: number | undefined, before = 0): string {
  const isSpoken = Math.floor((percent ?? 0) / SPOKEN_PERCENT) > Math.floor(before / SPOKEN_PERCENT);
  const step = h(
    'p',
    { ariaLive: isSpoken ? undefined : 'off' },
    h('progress', { max: 100, value: percent, ariaLabel: 'Progress' }),
    h('span', percent === undefined ? 'Working' : `${percent}% done`),
  );
  return stringify([step]);
}

export function cancelledNotice(visit: Visit): Element {
  return h(
    'p.notice',
    { role: 'status' },
    h('strong', 'Cancelled.'),
    ' The work has stopped. ',
    h('a', { href: ownAddress(visit, false) }, 'Start again'),
  );
}

export function failureNotice(visit: Visit, message: string): Element {
  return problem(h('p', message), h('p', h('a', { href: ownAddress(visit, false) }, 'Try again')));
}
