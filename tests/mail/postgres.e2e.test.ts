import { expect, test } from 'vitest';
import { unsubscribedAmong } from '../../src/delivery/letters/unsubscribe.ts';
import { mailboxOf, signerOf } from '../../src/delivery/letters/signing.ts';
import { listDeliveries } from '../../src/store/deliveries/log.ts';
import { resendMail } from '../../src/store/deliveries/mail.ts';
import { isFailing } from '../../src/store/deliveries/trouble.ts';
import { setUnsubscribed } from '../../src/store/deliveries/unsubscribed.ts';
import { startMailServer } from '../support/mail.ts';
import { startPostgres } from '../support/postgres.ts';
import { CONTACT, PUBLIC, startMailing, WORKSHOP } from './support.ts';

const [postgres, smtp] = await Promise.all([startPostgres(), startMailServer()]);

async function twoInstances(form: typeof CONTACT, limits = {}) {
  const env = { ...smtp.env, ...PUBLIC, ...limits, ASKWELL_DATABASE_URL: await postgres.createDatabase() };
  return [await startMailing([form], env), await startMailing([form], env)] as const;
}

test('two instances hold the limits exactly, and send nothing twice', async () => {
  const [one, other] = await twoInstances(CONTACT, {
    ASKWELL_MAIL_PER_RECIPIENT: '5/3600',
    ASKWELL_MAIL_PER_FORM: '12/3600',
  });
  const burst = (address: (index: number) => string) =>
    Promise.all(
      Array.from({ length: 20 }, (_, index) => (index % 2 ? one : other).submit({ email: address(index) })),
    );
  await burst((index) => `eve+${index}@example.org`);
  await one.settled();
  expect(smtp.mails).toHaveLength(5);
  await burst((index) => `person${index}@example.org`);
  const [sent] = (await one.settled()).filter(({ state }) => state === 'delivered');
  expect(new Set(smtp.mails.map(({ to }) => to)).size).toBe(12);
  expect(smtp.mails).toHaveLength(12);

  const to = sent!.recipient!;
  expect(
    await listDeliveries(one.db, one.form, { limit: 9, toPeople: true, to: to.toUpperCase() }),
  ).toHaveLength(1);
  expect(await resendMail(one.db, one.form, { id: sent!.id, state: 'delivered' })).toBe(1);
  const again = await smtp.waitFor(to, 2);
  expect(again.headers['message-id']).not.toBe(smtp.to(to)[0]!.headers['message-id']);
  expect(await isFailing(one.db, one.form)).toBe(false);
  expect([...one.lines, ...other.lines]).toEqual([]);
});

test('a response’s mails keep their order across instances, and both know who has unsubscribed', async () => {
  const [one, other] = await twoInstances(WORKSHOP);
  const first = await one.submit({ email: 'first@example.org' });
  const second = await other.submit({ email: 'second@example.org' });
  await one.cancel(first.id);
  await other.cancel(second.id);
  await one.settled();
  expect(smtp.to('second@example.org').map(({ subject }) => subject.split(' – ')[0])).toEqual([
    'You are on the waiting list',
    'You have a place',
    'Your response is cancelled',
  ]);
  await setUnsubscribed(one.db, one.form, mailboxOf(await signerOf(one.db), 'first@example.org'), true);
  expect([
    ...(await unsubscribedAmong(other.db, other.form, ['first@example.org', 'second@example.org'])),
  ]).toEqual(['first@example.org']);
});
