import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { addDestination } from '../../src/delivery/destinations.ts';
import { listDeliveries, replay } from '../../src/store/deliveries/log.ts';
import { startReceiver, until } from '../delivery/support.ts';
import { define } from '../parity/app.ts';
import { startMailServer } from '../support/mail.ts';
import { FIELDS, PUBLIC, startMailing } from './support.ts';

const smtp = await startMailServer();
const FORM = define(
  'talks',
  `limit: 1\nwaitlist: true\neditable: true\nreplyTo: email\nscreenOut: [{ when: "slot == 'am'", text: No. }]\n${FIELDS}`,
);

async function start(kind: 'webhook' | 'mail', target: string) {
  const site = await startMailing([FORM], { ...smtp.env, ...PUBLIC }, { isWorking: false });
  const { secret } = await addDestination(site.db, site.services.settings, { form: site.form, kind, target });
  return { ...site, secret, log: () => listDeliveries(site.db, site.form, { limit: 100 }) };
}

test('a submission’s webhooks wait for each other, and each shows it as it was then', async () => {
  let isDown = true;
  const receiver = await startReceiver((response) => response.writeHead(isDown ? 503 : 200).end());
  const site = await start('webhook', receiver.url);
  const first = await site.submit({ name: 'One', note: 'Soon gone' });
  const second = await site.submit({ name: 'Two' });
  await site.edit(first, { name: 'Uno', slot: 'pm' });
  await site.cancel(first.id);
  site.work();
  const failed = async () => (await site.log()).filter(({ attempts }) => attempts > 0);
  await until(async () => expect(await failed()).toHaveLength(2));
  expect(receiver.requests.map(({ body }) => JSON.parse(body).sequence)).toEqual([0, 0]);

  isDown = false;
  receiver.requests.length = 0;
  for (const { id } of await failed()) await replay(site.db, site.form, id);
  await until(() => expect(receiver.requests).toHaveLength(5));
  const events = receiver.requests.map(({ body, headers }) =>
    new Webhook(site.secret!).verify(body, headers),
  );
  const eventsOf = (id: string) =>
    events
      .filter(({ data }) => data.id === id)
      .map(({ type, change, sequence, data }) => [type, change, sequence, data.outcome, data.answers]);
  expect(eventsOf(first.id)).toEqual([
    ['submission.created', undefined, 0, 'complete', { name: 'One', note: 'Soon gone' }],
    ['submission.updated', 'edited', 1, 'complete', { name: 'Uno', slot: 'pm' }],
    ['submission.cancelled', 'cancelled', 2, 'cancelled', { name: 'Uno', slot: 'pm' }],
  ]);
  expect(eventsOf(second.id)).toEqual([
    ['submission.created', undefined, 0, 'waiting', { name: 'Two' }],
    ['submission.updated', 'moved_up', 1, 'complete', { name: 'Two' }],
  ]);
  expect(events.every(({ timestamp, data }) => timestamp === (data.updatedAt ?? data.submittedAt))).toBe(
    true,
  );
});

test('the owner’s mail says what happened, leaves out the screened, and is answered to one valid address', async () => {
  const site = await start('mail', 'team@example.org');
  await site.submit({ slot: 'am' });
  const { id } = await site.submit({ email: 'ada@example.org' });
  await site.submit({ email: '"x"(y)@example.org' });
  await site.cancel(id);
  site.work();
  await smtp.waitFor('team@example.org', 4);
  expect(await site.log()).toHaveLength(4);
  expect(smtp.mails.map(({ subject, headers }) => [subject, headers['reply-to']]).sort()).toEqual([
    ['Cancelled submission: Test', 'ada@example.org'],
    ['Moved up from the waiting list: Test', undefined],
    ['New on the waiting list: Test', undefined],
    ['New submission: Test', 'ada@example.org'],
  ]);
});
