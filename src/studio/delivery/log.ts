import { h, type Child } from 'hastscript';
import { shownTarget } from '../../delivery/destinations.ts';
import { explainFailure } from '../../delivery/explain.ts';
import { KEPT_DAYS } from '../../delivery/history.ts';
import { counted } from '../../i18n/counted.ts';
import { listDeliveries } from '../../store/deliveries/log.ts';
import { isUnsifted } from '../../store/deliveries/sifting.ts';
import type { Delivery, Destination } from '../../store/deliveries/tables.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { EVENT_NAMES } from './mail-log.ts';
import { postButton } from '../controls.ts';
import { wholeNumber } from '../whole-number.ts';

const PAGE_SIZE = 50;

function waitsForPause({ due_at }: Delivery, { paused_until: until }: Destination): boolean {
  return due_at !== null && until !== null && until >= due_at && Date.parse(until) > Date.now();
}

function lastAttempt({ state, attempts, outcome }: Delivery, { kind }: Destination): string {
  if (!outcome || attempts === 0) return '';
  const tries = counted(attempts, 'attempt');
  if (state === 'delivered') return `Arrived after ${tries} (${outcome}).`;
  return `${state === 'failed' ? `Given up after ${tries}` : `${tries} so far`}. ${explainFailure(kind, outcome)}`;
}

function progress(delivery: Delivery, destination: Destination): Child[] {
  const { due_at, lease } = delivery;
  if (!due_at) return [];
  if (destination.disabled_at) return ['Waits until the destination is enabled.'];
  if (lease) return ['Being sent.'];
  return waitsForPause(delivery, destination)
    ? ['Waits for the destination’s pause to end: ', moment(destination.paused_until!)]
    : ['Next attempt: ', moment(due_at)];
}

function sendButton(visit: FormVisit, { id, state }: Delivery): Child {
  if (state === 'delivered')
    return h('a.button', { href: visit.formUrl('/delivery/replay', { id }) }, withUnseen('Resend', ` ${id}`));
  const label = withUnseen(state === 'pending' ? 'Send now' : 'Try again', ` ${id}`);
  return postButton(visit.formUrl('/delivery/replay'), label, { id, unless: 'delivered' });
}

function entry(visit: FormVisit, delivery: Delivery, destination: Destination): Child {
  const { id, submission_id, event, state, queued_at, resent_at, lease } = delivery;
  const subject = submission_id
    ? h(
        'a',
        { href: visit.formUrl(`/submissions/${submission_id}`) },
        event ? EVENT_NAMES[event] : 'Submission',
      )
    : 'Test';
  const [past, next] = [lastAttempt(delivery, destination), progress(delivery, destination)];
  return h(
    'li',
    h(
      'div.delivery',
      h(
        'p',
        badge(state),
        ' ',
        resent_at ? [badge('resend'), ' '] : null,
        subject,
        ` to ${shownTarget(destination)}`,
      ),
      past ? h('p', past) : null,
      next.length > 0 ? h('p', ...next) : null,
      h('p.muted', moment(queued_at), ` · ${id}`),
    ),
    lease || destination.disabled_at || waitsForPause(delivery, destination)
      ? null
      : sendButton(visit, delivery),
  );
}

export async function logSection(visit: FormVisit, destinations: Destination[]): Promise<Child[]> {
  const { services, form, query } = visit;
  const state = (['pending', 'failed'] as const).find((each) => each === query.state);
  const before = wholeNumber(query.before);
  const range = { limit: PAGE_SIZE + 1, before, state };
  const found = await listDeliveries(services.store.reports, form.id, range);
  const shown = found.slice(0, PAGE_SIZE);
  const entries = shown.flatMap((delivery) => {
    const destination = destinations.find(({ id }) => id === delivery.destination_id);
    // Its condition may yet turn it away.
    return destination && !isUnsifted(delivery, destination) ? [entry(visit, delivery, destination)] : [];
  });
  const link = (label: string, wanted?: string, from?: number): Child => {
    const href = `${visit.formUrl('/delivery', { state: wanted, before: from })}#log`;
    return h('a', { href, ariaCurrent: wanted === state && from === before ? 'true' : undefined }, label);
  };
  return [
    h('h2#log', 'Log'),
    h('p.muted', `A failed attempt is repeated for about three days. The log is kept for ${KEPT_DAYS} days.`),
    h(
      'div.row.log-filter',
      link('All'),
      link('Pending', 'pending'),
      link('Failed', 'failed'),
      state === 'failed' && entries.length > 0
        ? h('a.button', { href: visit.formUrl('/delivery/replay') }, 'Resend all failed')
        : null,
    ),
    entries.length > 0 ? h('ul.entries', ...entries) : h('p', `No ${state ? `${state} ` : ''}deliveries.`),
    found.length > PAGE_SIZE ? h('p', link('Older deliveries', state, shown.at(-1)!.seq)) : null,
  ];
}
