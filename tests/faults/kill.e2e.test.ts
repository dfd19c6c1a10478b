import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import type { Outcome } from '../support/process.ts';
import type { TestServer } from '../support/server.ts';
import { ENGINES, newStore, serve, submit } from './fixture.ts';
import { receiveWebhooks } from './receiver.ts';

const KILLS = 20;
const SENDERS = 8;
const OFTEN = { interval: 20, timeout: 30_000 };

/** Senders that never give up on a submission, until `finish`. */
function startLoad(url: string, signal: AbortSignal) {
  const load = { acknowledged: new Map<string, string>(), foundStored: 0, killWith, finish };
  let onReply: (() => void) | undefined;
  const client = createClient({
    url,
    key: 'note',
    retries: Infinity,
    maxWaitMs: 100,
    async fetch(...request) {
      const response = await fetch(...request);
      if (onReply && response.status === 201) {
        onReply();
        throw new Error('The reply was lost.');
      }
      if (response.status === 200) load.foundStored++;
      return response;
    },
  });
  let isFinishing = false;
  const senders = Promise.allSettled(
    Array.from({ length: SENDERS }, async (_, sender) => {
      for (let turn = 0; !isFinishing; turn++) {
        const who = `${sender}-${turn}`;
        load.acknowledged.set(who, (await client.submit({ who }, { signal })).id);
        await sleep(sender * 2);
      }
    }),
  );
  /** Kills at the next success and loses that reply, as chance seldom hits the gap between a commit and its reply. */
  function killWith(server: TestServer) {
    return new Promise<Outcome>((resolve) => {
      onReply = () => {
        onReply = undefined;
        resolve(server.stop('SIGKILL'));
      };
    });
  }
  async function finish() {
    isFinishing = true;
    expect((await senders).filter(({ status }) => status === 'rejected')).toEqual([]);
  }
  return load;
}

describe.concurrent.each(ENGINES)('on %s', { timeout: 400_000 }, (engine) => {
  test('20 kills under load lose nothing and double nothing', async (context) => {
    const { expect, signal, annotate } = context;
    let server = await serve({ databaseUrl: await newStore(engine) });
    const { port, databaseUrl } = server;
    const receiver = await receiveWebhooks(server, 'note');
    const load = startLoad(server.url, signal);
    context.onTestFinished(() => load.finish());

    for (let kill = 0; kill < KILLS; kill++) {
      const [submitted, delivered] = [load.acknowledged.size, receiver.arrivals.length];
      await expect.poll(() => load.acknowledged.size, OFTEN).toBeGreaterThan(submitted + 20 + kill);
      // Every second kill lands among deliveries.
      if (kill % 2) await expect.poll(() => receiver.arrivals.length, OFTEN).toBeGreaterThan(delivered);
      expect((await (kill % 2 ? server.stop('SIGKILL') : load.killWith(server))).signal).toBe('SIGKILL');
      server = await serve({ port, databaseUrl });
    }
    await load.finish();

    expect(load.foundStored).toBeGreaterThanOrEqual(KILLS / 2);
    const stored = await server.submissions('note');
    expect(stored).toHaveLength(load.acknowledged.size);
    expect(new Map(stored.map(({ id, answers }) => [answers.who, id]))).toEqual(load.acknowledged);

    const received = () => new Map(receiver.arrivals.map(({ submission }) => [submission.id, submission]));
    await expect.poll(() => received().size, { timeout: 60_000 }).toBe(stored.length);
    expect(received()).toEqual(new Map(stored.map((submission) => [submission.id, submission])));
    expect(new Set(receiver.arrivals.map(({ webhookId }) => webhookId)).size).toBe(stored.length);
    expect(receiver.unverified).toEqual([]);
    await annotate(
      `${stored.length} stored; ${load.foundStored} retries found theirs stored already; ` +
        `${receiver.arrivals.length - stored.length} webhooks came again`,
    );
  });

  test('a webhook refused with 503 arrives after a kill, under the same id', async ({ expect }) => {
    const server = await serve({ databaseUrl: await newStore(engine) });
    const receiver = await receiveWebhooks(server, 'note');
    receiver.status = 503;
    const { id } = await submit(server, 'note', { who: 'Zoë' });
    await expect.poll(() => receiver.arrivals.length, OFTEN).toBeGreaterThan(0);
    await server.stop('SIGKILL');
    receiver.status = 200;
    await serve({ databaseUrl: server.databaseUrl });

    await expect.poll(() => receiver.arrivals.at(-1)!.status, OFTEN).toBe(200);
    const [refused] = receiver.arrivals;
    expect(refused).toMatchObject({ status: 503, submission: { id, answers: { who: 'Zoë' } } });
    expect(receiver.arrivals.at(-1)).toEqual({ ...refused, status: 200 });
    expect(receiver.unverified).toEqual([]);
  });
});
