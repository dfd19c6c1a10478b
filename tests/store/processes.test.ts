import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, openForTest, readAll } from './fixtures.ts';

async function runWriter(url: string, count: number, { killAfter = Infinity, limit = '' } = {}) {
  const child = spawn(
    process.execPath,
    [join(import.meta.dirname, 'writer-process.ts'), url, String(count), limit],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const results = [];
  for await (const line of createInterface(child.stdout)) {
    if (results.push(JSON.parse(line)) === killAfter) child.kill('SIGKILL');
  }
  const [code, signal] = await exited;
  return { results, code, signal };
}

describe.each(ENGINES)('$name', { timeout: 30_000 }, ({ createUrl }) => {
  test('every acknowledged submission survives kill -9, once', async () => {
    const url = await createUrl();
    const acknowledged = [];
    // Each run sends the earlier keys again, as clients do after a crash.
    for (const killAfter of [50, 300]) {
      const { results, signal } = await runWriter(url, Infinity, { killAfter });
      expect(signal).toBe('SIGKILL');
      acknowledged.push(...results);
    }
    const stored = await readAll(await openForTest(url));
    const ids = new Map(stored.map(({ id, answers }) => [answers.n, id]));
    expect(ids.size).toBe(stored.length);
    expect(acknowledged.length).toBeGreaterThanOrEqual(350);
    expect(acknowledged.filter(({ n, id }) => ids.get(n) !== id)).toEqual([]);
  });

  test('processes fill a limit exactly', async () => {
    const url = await createUrl();
    const runs = await Promise.all([1, 2, 3].map(() => runWriter(url, 200, { limit: '451' })));
    const results = runs.flatMap((run) => run.results);
    expect(results.filter(({ kind }) => kind === 'stored')).toHaveLength(451);
    expect(results.filter(({ kind }) => kind === 'short')).toHaveLength(149);
    const store = await openForTest(url);
    expect(await readAll(store)).toHaveLength(451);
    expect(await store.countSubmissions('meetup')).toBe(451);
  });

  test('processes that start at once on an empty store agree on one winner a key', async () => {
    const url = await createUrl();
    const runs = await Promise.all([1, 2, 3].map(() => runWriter(url, 200)));
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
    const results = runs.flatMap((run) => run.results);
    expect(results.filter(({ kind }) => kind === 'stored')).toHaveLength(200);
    expect(results.filter(({ kind }) => kind === 'repeated')).toHaveLength(400);
    const stored = await readAll(await openForTest(url));
    expect(new Set(results.map(({ id }) => id))).toEqual(new Set(stored.map(({ id }) => id)));
  });
});
