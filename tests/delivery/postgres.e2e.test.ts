import { expect, test } from 'vitest';
import { pruneDeliveries } from '../../src/delivery/history.ts';
import { startPostgres } from '../support/postgres.ts';
import { startOutbox, startReceiver, until } from './support.ts';

const postgres = await startPostgres();

test('two instances on PostgreSQL share a burst, and send nothing twice', async () => {
  const env = {
    ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true',
    ASKWELL_DATABASE_URL: await postgres.createDatabase(),
  };
  const [one, other] = [await startOutbox(env), await startOutbox(env)];
  const receiver = await startReceiver();
  await one.add(receiver.url);
  const ids = await Promise.all(
    Array.from({ length: 400 }, (_, index) => (index % 2 ? one : other).submit()),
  );
  const workers = [one.work(), other.work()];
  await until(async () =>
    expect((await one.rows()).filter(({ state }) => state === 'delivered')).toHaveLength(400),
  );
  await Promise.all(workers.map((worker) => worker.stop()));
  expect(receiver.requests.map(({ body }) => JSON.parse(body).data.id).sort()).toEqual(ids.sort());
  expect([...one.lines, ...other.lines]).toEqual([]);
  await pruneDeliveries(one.store.db, Date.now() + 31 * 86_400_000);
  expect(await one.rows()).toEqual([]);
});
