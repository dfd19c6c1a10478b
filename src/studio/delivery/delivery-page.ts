import { h, type Child } from 'hastscript';
import { listDestinations } from '../../store/deliveries/destinations.ts';
import { shownTarget } from '../../delivery/destinations.ts';
import { DESTINATION_KINDS, type Destination, type DestinationKind } from '../../store/deliveries/tables.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { logSection } from './log.ts';
import { inputField, postButton, selectField, cardForm, capitalised } from '../controls.ts';

const KIND_NAMES: Record<DestinationKind, string> = { webhook: 'Webhook', slack: 'Slack', mail: 'Mail' };

function entry(visit: FormVisit, destination: Destination): Child {
  const { id, kind, disabled_at } = destination;
  const target = shownTarget(destination);
  const named = (verb: string): Child => withUnseen(verb, ` ${target}`);
  return h(
    'li',
    h(
      'div.delivery',
      h('p', h('strong', KIND_NAMES[kind]), ` ${target}`),
      disabled_at ? h('p', badge('disabled'), ' It answered 410 Gone on ', moment(disabled_at), '.') : null,
    ),
    h(
      'div.row',
      disabled_at
        ? postButton(visit.formUrl('/delivery/enable'), named('Enable'), { id })
        : postButton(visit.formUrl('/delivery/test'), named('Send a test'), { id }),
      h('a.button', { href: visit.formUrl('/delivery/remove', { id }) }, named('Remove')),
    ),
  );
}

function addForm(visit: FormVisit, error?: string): Child {
  const typed = (name: string): string | undefined => (error && visit.body.get(name)) ?? undefined;
  const hint = 'Your receiver’s URL, a Slack incoming webhook’s URL, or one mail address.';
  const control = { required: true, autoComplete: ['off'], inputMode: 'email', autoFocus: !!error };
  return cardForm(visit.formUrl('/delivery'), 'Add the destination', [
    selectField({ name: 'kind', label: 'Send by' }, capitalised(DESTINATION_KINDS), typed('kind')),
    inputField({ name: 'target', label: 'Address', hint, error }, { value: typed('target'), ...control }),
  ]);
}

export async function deliveryPage(visit: FormVisit, notice?: Child, error?: string): Promise<Response> {
  const destinations = await listDestinations(visit.db, visit.form.id);
  return page(
    visit,
    { title: 'Delivery', tab: '/delivery', status: error ? 400 : 200 },
    notice,
    h('h2', 'Destinations'),
    h('p.muted', 'Each new submission goes to every destination. Spam goes only if you restore it.'),
    destinations.length > 0 ? h('ul.entries', ...destinations.map((each) => entry(visit, each))) : null,
    addForm(visit, error),
    ...(destinations.length > 0 ? await logSection(visit, destinations) : []),
  );
}
