/** Sending from the log. What has arrived goes again only after a question that says so. */
import { h } from 'hastscript';
import { findDestination, shownTarget } from '../../delivery/destinations.ts';
import { counted } from '../../i18n/counted.ts';
import { getDelivery, replay } from '../../store/deliveries/log.ts';
import { isToPerson } from '../../store/deliveries/mail.ts';
import type { Delivery, DestinationKind } from '../../store/deliveries/tables.ts';
import { confirmPage } from '../confirm.ts';
import { redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { moment } from '../widgets.ts';
import { back } from './actions.ts';

const ON_ARRIVAL: Record<DestinationKind, string> = {
  webhook:
    'It has the same webhook-id, so a receiver that drops repeats will ignore it. Any other will act on it twice.',
  slack: 'The channel will show the message twice.',
  mail: 'It has the same Message-ID, so some mailboxes will hide it as a duplicate.',
};

async function ownDelivery({ db, form }: FormVisit, id: string): Promise<Delivery | undefined> {
  const delivery = await getDelivery(db, id);
  return delivery?.form === form.id && !isToPerson(delivery) ? delivery : undefined;
}

export async function askToResend(visit: FormVisit): Promise<Response> {
  const { db, form, query } = visit;
  const frame = {
    action: visit.formUrl('/delivery/replay'),
    back: visit.formUrl('/delivery'),
    tab: '/delivery',
  };
  if (!query.id) {
    return confirmPage(visit, {
      ...frame,
      question: 'Resend every failed delivery?',
      effects: [
        'Each delivery that was given up is sent again, to its own destination. Those that were delivered are not.',
        'A receiver that acted on one, but answered too late or with an error, will get it twice.',
      ],
      button: 'Resend all failed',
      kind: 'primary',
    });
  }
  const delivery = await ownDelivery(visit, query.id);
  if (delivery?.state !== 'delivered') return redirect(visit, frame.back);
  const destination = await findDestination(db, form.id, delivery.destination_id);
  const arrival = `This ${delivery.submission_id ? 'submission' : 'test'} was delivered to ${shownTarget(destination)} on `;
  return confirmPage(visit, {
    ...frame,
    question: 'Send it a second time?',
    effects: [h('span', arrival, moment(delivery.attempted_at!), '.'), ON_ARRIVAL[destination.kind]],
    button: 'Resend it',
    values: { id: delivery.id },
    kind: 'primary',
  });
}

/** With `unless=delivered`, a button on a page that has grown stale sends nothing twice. */
export async function postReplay(visit: FormVisit): Promise<Response> {
  const { db, form, body } = visit;
  const id = body.get('id') ?? undefined;
  const queued = await replay(db, form.id, id, { unlessDelivered: body.get('unless') === 'delivered' });
  const delivery = id === undefined ? undefined : await ownDelivery(visit, id);
  if (!delivery) return back(visit, `${counted(queued, 'delivery', 'deliveries')} queued.`);
  if (queued > 0) return back(visit, delivery.resent_at ? 'It is being resent.' : 'It is being sent.');
  const isDelivered = delivery.state === 'delivered';
  return back(
    visit,
    isDelivered ? 'It was delivered meanwhile, so it was not sent again.' : 'It is being sent already.',
  );
}
