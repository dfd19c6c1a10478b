import { h } from 'hastscript';
import { addDestination, findDestination, shownTarget } from '../../delivery/destinations.ts';
import { enableDestination, removeDestination } from '../../store/deliveries/destinations.ts';
import { firstAttempt, requestTest } from '../../delivery/history.ts';
import { replay } from '../../store/deliveries/log.ts';
import { DESTINATION_KINDS, type Destination } from '../../store/deliveries/tables.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { redirect, orRefusal, page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { problem, shownOnce } from '../widgets.ts';
import { deliveryPage } from './delivery-page.ts';
import { postButton } from '../controls.ts';

const TEST_PATIENCE_MS = 5000;

function chosen({ db, form, body, query }: FormVisit): Promise<Destination> {
  const id = body.get('id') ?? query.id;
  if (!id) throw new Refusal(400, 'The request names no destination.');
  return findDestination(db, form.id, id);
}

function back(visit: FormVisit, done: string): Response {
  return redirect(visit, visit.formUrl('/delivery'), done);
}

export async function postDestination(visit: FormVisit): Promise<Response> {
  const { services, db, form, body } = visit;
  const kind = DESTINATION_KINDS.find((each) => each === body.get('kind'));
  if (!kind) return deliveryPage(visit, null, 'Choose a webhook, Slack or mail.');
  const wanted = { form: form.id, kind, target: body.get('target') ?? '' };
  const added = await orRefusal(() => addDestination(db, services.settings, wanted));
  if (added instanceof Refusal) return deliveryPage(visit, null, added.message);
  if (!added.secret) return back(visit, 'Added.');
  const notice = shownOnce('Added. Your receiver checks signatures with this secret.', added.secret);
  return deliveryPage(visit, notice);
}

export async function postTest(visit: FormVisit): Promise<Response> {
  const { db } = visit;
  const delivery = await firstAttempt(db, await requestTest(db, await chosen(visit)), TEST_PATIENCE_MS);
  if (!delivery) return back(visit, 'The test is on its way. The log will show its outcome.');
  if (delivery.state === 'delivered') return back(visit, 'The test was delivered.');
  return deliveryPage(visit, problem(h('p', `The test failed. ${delivery.outcome}.`)));
}

export async function askToRemove(visit: FormVisit): Promise<Response> {
  const destination = await chosen(visit);
  const warning = `The log of ${shownTarget(destination)} is deleted, and what still waits for it is never sent.`;
  return page(
    visit,
    { title: 'Remove a destination', tab: '/delivery' },
    h('h2', 'Remove this destination?'),
    h('p.delivery', warning),
    h(
      'div.row',
      postButton(visit.formUrl('/delivery/remove'), 'Remove it', { id: destination.id }, 'danger'),
      h('a.button', { href: visit.formUrl('/delivery') }, 'Keep it'),
    ),
  );
}

export async function postRemove(visit: FormVisit): Promise<Response> {
  await removeDestination(visit.db, await chosen(visit));
  return back(visit, 'Removed.');
}

export async function postEnable(visit: FormVisit): Promise<Response> {
  await enableDestination(visit.db, await chosen(visit));
  return back(visit, 'Enabled. What waited is being sent.');
}

export async function postReplay(visit: FormVisit): Promise<Response> {
  const queued = await replay(visit.db, visit.form.id, visit.body.get('id') ?? undefined);
  return back(visit, `${counted(queued, 'delivery', 'deliveries')} queued.`);
}
