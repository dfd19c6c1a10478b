import { describe, expect, test } from 'vitest';
import { addDestination } from '../../src/delivery/destinations.ts';
import { enableDestination, listDestinations } from '../../src/store/deliveries/destinations.ts';
import { requestTest } from '../../src/delivery/history.ts';
import { claim, settle } from '../../src/delivery/leases.ts';
import { dueDestinations } from '../../src/store/deliveries/pace.ts';
import { readSettings } from '../../src/config/settings.ts';
import { definition, ENGINES } from '../store/fixtures.ts';
import { startOutbox, startReceiver, until } from './support.ts';

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  /** Two instances of one site. */
  async function startPair() {
    const env = { ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true', ASKWELL_DATABASE_URL: await createUrl() };
    return [await startOutbox(env), await startOutbox(env)] as const;
  }

  test('two instances and two forms together keep Slack’s Retry-After, and its one message a second', async () => {
    const [one, other] = await startPair();
    const arrivals: number[] = [];
    const slack = await startReceiver((response, nth) => {
      arrivals.push(Date.now());
      (nth === 1 ? response.writeHead(429, { 'Retry-After': '2' }) : response).end();
    });
    await one.add(slack.url, 'slack');
    const meetup = definition('v1');
    await one.store.saveVersions([meetup]);
    const form = one.store.formIdOf(meetup);
    const shared = await addDestination(one.store.db, readSettings({}), {
      form,
      kind: 'slack',
      target: slack.url,
    });
    await requestTest(one.store.db, shared);
    await requestTest(one.store.db, shared);
    for (const outbox of [one, other, one]) await outbox.submit();
    one.work();
    other.work();

    await until(async () => expect(await one.rows()).toMatchObject(Array(3).fill({ state: 'delivered' })));
    // A busy machine only makes these longer.
    const gaps = arrivals.slice(1).map((arrival, index) => arrival - arrivals[index]!);
    expect(gaps).toHaveLength(4);
    expect(gaps[0]).toBeGreaterThanOrEqual(2000);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(1000);
  });

  test.each(['slack', 'webhook'] as const)(
    'a pause that a %s asks for holds until it is enabled',
    async (kind) => {
      const [{ store, add, submit }, other] = await startPair();
      const destination = await add((await startReceiver()).url, kind);
      await submit();
      const [delivery] = await claim(store.db, destination, 1);
      await settle(store.db, [
        { delivery: delivery!, destination, result: 'failed', summary: 'HTTP 429', retryAfter: '600' },
      ]);
      await other.submit();
      expect(await dueDestinations(other.store.db)).toEqual([]);
      const [paused] = await listDestinations(store.db, destination.form);
      expect(() => requestTest(store.db, paused!)).toThrow('asked for a pause until');
      await enableDestination(store.db, paused!);
      expect(await dueDestinations(other.store.db)).toMatchObject([{ id: destination.id }]);
    },
  );

  test('a receiver that is slow with large submissions gets them one at a time', async () => {
    const [outbox] = await startPair();
    const leased: number[] = [];
    const receiver = await startReceiver(async (response) => {
      leased.push((await outbox.rows()).filter(({ lease }) => lease).length);
      response.end();
    });
    await outbox.add(receiver.url);
    for (let count = 0; count < 3; count++) await outbox.submit({ note: 'a'.repeat(1_000_000) });
    outbox.work();
    await until(() => expect(leased).toHaveLength(3));
    expect(leased).toEqual([1, 1, 1]);
  });
});
