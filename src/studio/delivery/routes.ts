import { h } from 'hastscript';
import { addDestination, findDestination } from '../../delivery/destinations.ts';
import { enableDestination, removeDestination } from '../../store/deliveries/destinations.ts';
import { firstAttempt, requestTest } from '../../delivery/history.ts';
import { replay } from '../../store/deliveries/log.ts';
import { DESTINATION_KINDS, type Destination } from '../../store/deliveries/tables.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { redirect } from '../page.ts';
import { route, type FormVisit, type Route } from '../route.ts';
import { problem, shownOnce } from '../widgets.ts';
import { deliveryPage, removalPage } from './delivery-page.ts';

const TEST_PATIENCE_MS = 5000;

function chosen({ services, form, body, query }: FormVisit): Promise<Destination> {
  const id = body.get('id') ?? query.id;
  if (!id) throw new Refusal(400, 'The request names no destination.');
  return findDestination(services.store.db, form.id, id);
}

function back(visit: FormVisit, done: string): Response {
  return redirect(visit, visit.formUrl('/delivery'), done);
}

async function add(visit: FormVisit): Promise<Response> {
  const { services, form, body } = visit;
  const kind = DESTINATION_KINDS.find((each) => each === body.get('kind'));
  try {
    if (!kind) throw new Refusal(400, 'Choose a webhook, Slack or mail.');
    const wanted = { form: form.id, kind, target: body.get('target') ?? '' };
    const { secret } = await addDestination(services.store.db, services.settings, wanted);
    if (!secret) return back(visit, 'Added.');
    const notice = shownOnce('Added. Your receiver checks signatures with this secret.', secret);
    return await deliveryPage(visit, { notice });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return deliveryPage(visit, { error: error.message });
  }
}

async function test(visit: FormVisit): Promise<Response> {
  const { db } = visit.services.store;
  const delivery = await firstAttempt(db, await requestTest(db, await chosen(visit)), TEST_PATIENCE_MS);
  if (!delivery) return back(visit, 'The test is on its way. The log will show its outcome.');
  if (delivery.state === 'delivered') return back(visit, 'The test was delivered.');
  return deliveryPage(visit, { notice: problem(h('p', `The test failed. ${delivery.outcome}.`)) });
}

export const DELIVERY_ROUTES: Route[] = [
  route('form', 'GET', '/delivery', (visit) => deliveryPage(visit), 'owner'),
  route('form', 'POST', '/delivery', add),
  route('form', 'POST', '/delivery/test', test),
  route('form', 'GET', '/delivery/remove', async (visit) => removalPage(visit, await chosen(visit)), 'owner'),
  route('form', 'POST', '/delivery/remove', async (visit) => {
    await removeDestination(visit.services.store.db, await chosen(visit));
    return back(visit, 'Removed.');
  }),
  route('form', 'POST', '/delivery/enable', async (visit) => {
    await enableDestination(visit.services.store.db, await chosen(visit));
    return back(visit, 'Enabled. What waited is being sent.');
  }),
  route('form', 'POST', '/delivery/replay', async (visit) => {
    const queued = await replay(visit.services.store.db, visit.form.id, visit.body.get('id') ?? undefined);
    return back(visit, `${counted(queued, 'delivery', 'deliveries')} queued.`);
  }),
];
