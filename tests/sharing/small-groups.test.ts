import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeGroups } from '../../src/results/sharing/small-groups.ts';
import { MOST_WAITING, Turns } from '../../src/results/sharing/turns.ts';

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const shownOf = (parts: number[], whole = sum(parts)) => safeGroups([...parts.keys()], [{ whole, parts }]);

test('only as many groups are hidden as need be', () => {
  expect(shownOf([9, 5, 7])).toEqual([0, 1, 2]);
  expect(shownOf([9, 2, 7])).toEqual([0]);
  expect(shownOf([9, 2, 3, 7])).toEqual([0, 3]);
  expect(shownOf([9, 4])).toEqual([]);
  // Two people are in no group.
  expect(shownOf([10, 8], 20)).toEqual([0]);
});

test('no sum or difference of what is shown is about one to four people', () => {
  const tables = fc.array(fc.array(fc.nat(9), { minLength: 6, maxLength: 6 }), {
    minLength: 1,
    maxLength: 3,
  });
  const holds = (table: number[][]) => {
    const counts = table.map((parts) => ({ whole: sum(parts), parts })).filter(({ whole }) => whole >= 5);
    const shown = safeGroups([0, 1, 2, 3, 4, 5], counts);
    for (const { whole, parts } of counts)
      for (let subset = 0; subset < 2 ** shown.length; subset++) {
        const inside = sum(shown.map((group, bit) => (subset & (1 << bit) ? parts[group]! : 0)));
        for (const people of [inside, whole - inside]) expect(people === 0 || people >= 5).toBe(true);
      }
  };
  fc.assert(fc.property(tables, holds), { seed: 1, numRuns: 300 });
});

test('readers who wait for one link share a count, and one count runs at a time', async () => {
  const turns = new Turns<string>();
  const gate = Promise.withResolvers<undefined>();
  const begun: string[] = [];
  const take = (key: string, left = new AbortController().signal) =>
    turns.take(key, left, async () => {
      const count = `${key} ${begun.push(key)}`;
      await gate.promise;
      return count;
    });
  const first = take('a');
  await expect.poll(() => begun).toEqual(['a']);
  const leaving = new AbortController();
  const abandoned = take('c', leaving.signal).catch(() => 'stopped');
  const later = [take('a'), take('b'), take('a', leaving.signal), take('a')];
  leaving.abort();
  expect(begun).toEqual(['a']);
  gate.resolve(undefined);
  expect(await Promise.all([first, abandoned, ...later])).toEqual([
    'a 1',
    'stopped',
    'a 2',
    'b 3',
    'a 2',
    'a 2',
  ]);
});

test('a count stops when its last reader leaves', async () => {
  const readers = [new AbortController(), new AbortController()];
  const turns = new Turns<void>();
  const begun = Promise.withResolvers<AbortSignal>();
  for (const { signal } of readers)
    void turns.take('a', signal, (stop) => new Promise(() => begun.resolve(stop)));
  const stop = await begun.promise;
  readers[0]!.abort();
  expect(stop.aborted).toBe(false);
  readers[1]!.abort();
  expect(stop.aborted).toBe(true);
});

test('a rest follows each count, a failed one too, and the queue has an end', async () => {
  const rested = Promise.withResolvers<undefined>();
  const turns = new Turns<number>(() => rested.promise);
  let counts = 0;
  const take = (work = async () => ++counts) => turns.take('a', new AbortController().signal, work);
  await expect(take(() => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  const waiting = Array.from({ length: MOST_WAITING }, () => take());
  await expect(take()).rejects.toMatchObject({ status: 503 });
  await new Promise(setImmediate);
  expect(counts).toBe(0);
  rested.resolve(undefined);
  expect(new Set(await Promise.all(waiting))).toEqual(new Set([1]));
  expect(await take()).toBe(2);
});
