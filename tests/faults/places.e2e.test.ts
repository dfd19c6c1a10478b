import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import type { TestServer } from '../support/server.ts';
import { ENGINES, newStore, serve } from './fixture.ts';

const SENDERS = 8;
const KILLS = 3;
const OFTEN = { interval: 10, timeout: 60_000 };

const LIMITS = {
  all: [40, (answers) => 1 + answers.extra],
  am: [12, (answers) => (answers.slot === 'am' ? 1 + answers.extra : 0)],
  pm: [35, (answers) => (answers.slot === 'pm' ? 1 + answers.extra : 0)],
  young: [5, (answers) => Number(answers.age < 30)],
} as const;

/** Each address comes twice in a row, in two spellings, and so from two senders at once. */
function answersOf(number: number) {
  const person = Math.floor(number / 2);
  const email = `${number % 2 ? 'P' : 'p'}${person}@example.org`;
  return { email, slot: person % 2 ? 'am' : 'pm', extra: person % 3, age: person % 5 ? 40 : 20 };
}

/** Sends until some instance answers. */
async function insist(servers: TestServer[], turn: number, path: string, init: RequestInit) {
  for (; ; turn++) {
    try {
      const response = await fetch(servers[turn % servers.length]!.url + path, init);
      if (response.status < 500) return { ...(await response.json()), status: response.status };
    } catch {
      await sleep(10);
    }
  }
}

describe.concurrent.each(ENGINES)('two instances on %s', { timeout: 200_000 }, (engine) => {
  test('racing submits, edits and cancellations through kill -9 oversell and double nothing', async ({
    expect,
  }) => {
    const databaseUrl = await newStore(engine);
    const servers = await Promise.all([serve({ databaseUrl }), serve({ databaseUrl })]);
    const told = { places: new Map<string, string>(), queue: new Map<string, string>() };
    const statuses = new Set<number>();
    let [sent, isFinishing] = [0, false];

    async function visit(handle: keyof typeof told, number: number) {
      const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': `key-${number}` };
      const answers = answersOf(number);
      const post = { method: 'POST', headers, body: JSON.stringify(answers) };
      const { status, id, outcome, edit } = await insist(servers, number, `/api/v1/f/${handle}/page`, post);
      statuses.add(status);
      if (!id) return;
      told[handle].set(id, outcome);
      if (outcome === 'over_quota') return;
      const path = `/api/v1/responses/${edit}`;
      const moved = JSON.stringify({ ...answers, slot: answers.slot === 'am' ? 'pm' : 'am' });
      if (number % 7 < 2) {
        expect((await insist(servers, number, path, { method: 'DELETE' })).status).toBe(200);
        told[handle].set(id, 'cancelled');
      } else if (number % 7 === 2) {
        const changed = await insist(servers, number, path, { method: 'PUT', headers, body: moved });
        if (changed.outcome) told[handle].set(id, changed.outcome);
      }
    }

    const senders = Array.from({ length: SENDERS }, async () => {
      while (!isFinishing) {
        const number = sent++;
        await Promise.all([visit('places', number), visit('queue', number)]);
        await sleep(20);
      }
    });
    try {
      for (let kill = 0; kill < KILLS; kill++) {
        const before = sent;
        await expect.poll(() => sent, OFTEN).toBeGreaterThan(before + 20);
        await servers[kill % 2]!.stop('SIGKILL');
        servers[kill % 2] = await serve({ databaseUrl });
      }
      await expect.poll(() => sent, OFTEN).toBeGreaterThan(150);
    } finally {
      isFinishing = true;
      await Promise.all(senders);
    }

    for (const handle of ['places', 'queue'] as const) {
      const rows = await servers[0].submissions(handle);
      expect(rows.map(({ id }) => id).sort()).toEqual([...told[handle].keys()].sort());
      // Only someone who waited may have another outcome than they were told.
      const surprised = rows.filter(
        ({ id, outcome }) => ![outcome, 'waiting'].includes(told[handle].get(id)!),
      );
      expect(surprised).toEqual([]);

      const having = (outcome: string) =>
        rows.filter((row) => row.outcome === outcome).map(({ answers }) => answers);
      const addresses = [...having('complete'), ...having('waiting')].map(({ email }) => email.toLowerCase());
      expect(new Set(addresses).size).toBe(addresses.length);
      const left = Object.values(LIMITS).map(([limit, takes]) =>
        having('complete').reduce((rest, answers) => rest - takes(answers), limit),
      );
      expect(Math.min(...left)).toBeGreaterThanOrEqual(0);
      const fits = (answers) => Object.values(LIMITS).every(([, takes], at) => takes(answers) <= left[at]!);
      expect(having('waiting').filter(fits)).toEqual([]);
      expect(having('waiting').length > 0).toBe(handle === 'queue');
    }
    expect([...statuses]).toEqual(expect.arrayContaining([201, 400, 403]));
  });
});
