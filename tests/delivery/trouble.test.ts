import { expect, test } from 'vitest';
import { explainFailure } from '../../src/delivery/explain.ts';
import { replay } from '../../src/store/deliveries/log.ts';
import { failingForms, retryStuck, troubleOf } from '../../src/store/deliveries/trouble.ts';
import { ENGINES } from '../store/fixtures.ts';
import { startOutbox, startReceiver, until } from './support.ts';

test.each(ENGINES)('a form is flagged until its submissions arrive ($name)', async ({ createUrl }) => {
  const outbox = await startOutbox({
    ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true',
    ASKWELL_DATABASE_URL: await createUrl(),
  });
  const { db } = outbox.store;
  let status = 404;
  const receiver = await startReceiver((response) => response.writeHead(status).end());
  const destination = await outbox.add(receiver.url);
  await outbox.submit();
  expect(await failingForms(db, 'default')).toEqual(new Set());
  const worker = outbox.work();
  await until(async () => expect(await failingForms(db, 'default')).toEqual(new Set(['note'])));
  expect(await failingForms(db, 'other')).toEqual(new Set());
  expect(await troubleOf(db, destination)).toMatchObject({ stuck: 1, outcome: 'HTTP 404' });

  status = 200;
  expect(await retryStuck(db, destination)).toBe(1);
  worker.wake();
  await until(async () =>
    expect(await outbox.rows()).toMatchObject([{ state: 'delivered', resent_at: null }]),
  );
  expect(await failingForms(db, 'default')).toEqual(new Set());

  // "Send now", on a page from before it arrived.
  const { id } = (await outbox.rows())[0]!;
  expect(await replay(db, 'note', id, { unlessDelivered: true })).toBe(0);
  expect(await replay(db, 'note', id)).toBe(1);
  expect(await outbox.rows()).toMatchObject([{ resent_at: expect.any(String) }]);
});

test.each([
  ['webhook', 'HTTP 302: redirects are not followed', /final address.*\(HTTP 302\)$/],
  ['webhook', 'HTTP 401', /signing secret/],
  ['webhook', 'HTTP 500', /error of its own/],
  ['webhook', 'Not sent (ECONNREFUSED)', /is running.*\(ECONNREFUSED\)$/],
  ['webhook', 'Not sent (ENOTFOUND)', /spelling/],
  ['webhook', 'Not sent (DEPTH_ZERO_SELF_SIGNED_CERT)', /not trusted/],
  ['webhook', 'No answer in 15 seconds', /too long/],
  ['webhook', 'Not sent (SOMETHING_NEW)', /Check the address/],
  ['slack', 'HTTP 404', /new incoming webhook/],
  ['mail', 'SMTP 535', /password/],
  ['mail', 'SMTP 550', /^[^_]*typing mistake[^_]*$/],
  ['mail', 'Not sent (ECONNREFUSED)', /ASKWELL_SMTP_URL/],
] as const)('%s: %s is put in words', (kind, outcome, words) => {
  expect(explainFailure(kind, outcome)).toMatch(words);
});
