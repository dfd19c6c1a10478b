import { Webhook } from 'standardwebhooks';
import { describe, expect, test, vi } from 'vitest';
import { enableDestination, listDestinations } from '../../src/store/deliveries/destinations.ts';
import { pruneDeliveries } from '../../src/delivery/history.ts';
import { replay } from '../../src/store/deliveries/log.ts';
import { claim, settle } from '../../src/delivery/leases.ts';
import { LEASE_MS } from '../../src/store/deliveries/leases.ts';
import { nextAttemptAt } from '../../src/delivery/schedule.ts';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { startOutbox, startReceiver, until } from './support.ts';

const ACTOR = { id: 'owner', name: 'Owner', viaAgent: false };
const DAY_MS = 86_400_000;

describe('webhooks', () => {
  test('a failed attempt is retried by the next worker, signed, under the same id', async () => {
    const outbox = await startOutbox();
    const receiver = await startReceiver((response, nth) => response.writeHead(nth === 1 ? 503 : 204).end());
    const { secret } = await outbox.add(receiver.url);
    const id = await outbox.submit({ note: 'Grüße' });
    const first = outbox.work();
    await until(() => expect(receiver.requests).toHaveLength(1));
    await first.stop();
    const [failed] = await outbox.rows();
    expect(failed).toMatchObject({ state: 'pending', outcome: 'HTTP 503', lease: null });
    expect(Date.parse(failed!.due_at!) - Date.parse(failed!.attempted_at!)).toBeLessThan(9000);
    outbox.work();
    await until(async () => expect(await outbox.rows()).toMatchObject([{ state: 'delivered', attempts: 2 }]));
    await replay(outbox.store.db, 'note', failed!.id);
    await until(() => expect(receiver.requests).toHaveLength(3));
    const { notShown, seed, ...data } = (await outbox.store.getSubmission(id))!;
    expect([notShown, seed]).toEqual(['', 'abc']);
    for (const { body, headers } of receiver.requests) {
      expect(headers['webhook-id']).toBe(failed!.id);
      expect(new Webhook(secret!).verify(body, headers)).toEqual({
        type: 'submission.created',
        sequence: 0,
        timestamp: data!.submittedAt,
        data,
      });
    }
    expect(outbox.lines).toHaveLength(1);
    expect(outbox.lines[0]).not.toMatch(/Grüße|whsec_|\/hook/);
  });

  test('two workers send a burst once, while another receiver hangs', async () => {
    const outbox = await startOutbox();
    const [slow, quick] = [await startReceiver(() => {}), await startReceiver()];
    const hanging = await outbox.add(slow.url);
    await outbox.add(quick.url);
    const ids = await Promise.all(Array.from({ length: 200 }, () => outbox.submit()));
    const workers = [outbox.work(), outbox.work()];
    await until(() => expect(quick.requests.length).toBeGreaterThanOrEqual(200));
    await Promise.all(workers.map((worker) => worker.stop()));
    expect(quick.requests.map(({ body }) => JSON.parse(body).data.id).sort()).toEqual(ids.sort());
    // The stop has handed back what hung.
    expect(await claim(outbox.store.db, hanging, 1000)).toHaveLength(200);
  });

  test('a lease that runs out passes on, and its first holder can no longer settle', async () => {
    const { store, add, submit, rows } = await startOutbox();
    const destination = await add((await startReceiver()).url);
    await submit();
    const [delivery] = await claim(store.db, destination, 1);
    expect(await claim(store.db, destination, 1)).toEqual([]);
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + LEASE_MS);
    const taken = await claim(store.db, destination, 1).finally(() => clock.mockRestore());
    await settle(store.db, [{ delivery: delivery!, destination, result: 'failed', summary: 'Late' }]);
    expect(await rows()).toMatchObject([{ lease: taken[0]!.lease, attempts: 0 }]);
  });

  test('Retry-After is kept, a redirect is not followed, and an endless reply is cut off', async () => {
    const outbox = await startOutbox();
    const elsewhere = await startReceiver();
    let isCut = false;
    const receivers = [
      await startReceiver((response) => response.writeHead(429, { 'Retry-After': '120' }).end()),
      await startReceiver((response) => response.writeHead(307, { Location: elsewhere.url }).end()),
      await startReceiver((response) =>
        response.on('close', () => (isCut = true)).write('x'.repeat(200_000)),
      ),
    ];
    for (const { url } of receivers) await outbox.add(url);
    await outbox.submit();
    outbox.work();
    await until(async () => expect((await outbox.rows()).every((row) => row.attempts) && isCut).toBe(true));
    const rows = (await outbox.rows()).sort((a, b) => a.outcome!.localeCompare(b.outcome!));
    expect(rows.map((row) => row.state)).toEqual(['delivered', 'pending', 'pending']);
    expect(Date.parse(rows[2]!.due_at!) - Date.parse(rows[2]!.attempted_at!)).toBe(120_000);
    expect(elsewhere.connections()).toBe(0);
  });

  test('410 disables a destination, and enabling it sends what waited', async () => {
    const outbox = await startOutbox();
    const receiver = await startReceiver((response, nth) => response.writeHead(nth === 1 ? 410 : 200).end());
    const destination = await outbox.add(receiver.url);
    await outbox.submit();
    const worker = outbox.work();
    await until(async () =>
      expect((await listDestinations(outbox.store.db, 'note'))[0]!.disabled_at).toBeTruthy(),
    );
    await outbox.submit();
    worker.wake();
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect(receiver.requests).toHaveLength(1);
    await enableDestination(outbox.store.db, destination);
    await until(async () =>
      expect(await outbox.rows()).toMatchObject([{ state: 'delivered' }, { state: 'delivered' }]),
    );
  });

  test('the worker outlasts a store that does not answer', async () => {
    const outbox = await startOutbox();
    const receiver = await startReceiver();
    await outbox.add(receiver.url);
    await outbox.submit();
    await outbox.store.db.schema.alterTable('deliveries').renameTo('away').execute();
    outbox.work();
    await until(() => expect(outbox.lines.join()).toContain('Deliveries wait for the store'));
    await outbox.store.db.schema.alterTable('away').renameTo('deliveries').execute();
    await until(() => expect(receiver.requests).toHaveLength(1));
  });
});

test('spam is queued once, when it is first restored, and deleting removes the deliveries', async () => {
  const { services, store, add, submit, rows } = await startOutbox();
  await add((await startReceiver()).url);
  const ids = [await submit({}, 'spam'), await submit()];
  expect(await rows()).toMatchObject([{ submission_id: ids[1] }]);
  for (const status of ['new', 'spam', 'reviewed'] as const)
    await setStatus(store.db, 'note', ids, status, ACTOR);
  expect((await rows()).map((row) => row.submission_id)).toEqual(ids);
  await deleteSubmissions(services, 'note', [ids[0]!]);
  expect(await rows()).toMatchObject([{ submission_id: ids[1] }]);
});

test('pruning takes old log rows, and leaves what is still owed', async () => {
  const { store, add, submit, rows } = await startOutbox();
  const destination = await add((await startReceiver()).url);
  await submit();
  const [delivery] = await claim(store.db, destination, 1);
  await settle(store.db, [{ delivery: delivery!, destination, result: 'delivered', summary: 'HTTP 200' }]);
  await submit();
  await pruneDeliveries(store.db, Date.now() + 29 * DAY_MS);
  expect(await rows()).toHaveLength(2);
  await pruneDeliveries(store.db, Date.now() + 31 * DAY_MS);
  expect(await rows()).toMatchObject([{ state: 'pending' }]);
});

test('retries go on for about three days, and Retry-After may be a date', () => {
  let [now, failures] = [0, 1];
  for (let next; (next = nextAttemptAt({ failures, queuedAt: 0 }, now)); failures++) now = next;
  expect(now / DAY_MS).toBeGreaterThanOrEqual(3);
  expect(now / DAY_MS).toBeLessThan(3.4);
  const after = (retryAfter: string) => nextAttemptAt({ failures: 1, queuedAt: 0, retryAfter }, 0);
  expect(after(new Date(60_000).toUTCString())).toBe(60_000);
  expect(after('9'.repeat(400))).toBe(DAY_MS);
  expect(after('soon')).toBeLessThanOrEqual(5000);
});
