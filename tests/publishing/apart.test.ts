import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { APART_LIMITS, runApart } from '../../src/check/apart.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';

const dir = temporaryDirectory();
writeFiles(dir, {
  'jobs.mjs': `export function spin() { for (;;); }
    export const double = (number) => number * 2;
    export function fail() { throw new Error('Its own fault'); }`,
});
const run = (name: string, input?: unknown, seconds?: number) =>
  runApart(pathToFileURL(join(dir, 'jobs.mjs')).href, { name } as any, input, seconds);

test('a job that never ends is stopped and refused, while this thread and the next job go on', async () => {
  const [stuck, next] = [run('spin', undefined, 0.3), run('double', 2)];
  await expect(stuck).rejects.toMatchObject({ status: 413, message: expect.stringContaining('0.3 seconds') });
  expect(await next).toBe(4);
});

test('a job’s error comes back', async () => {
  await expect(run('fail')).rejects.toThrow('Its own fault');
});

test('a job past the length of the queue is refused', async () => {
  const waiting = Array.from({ length: APART_LIMITS.waiting }, (_, index) => run('double', index));
  await expect(run('double', 1)).rejects.toMatchObject({ status: 503 });
  expect((await Promise.all(waiting)).at(-1)).toBe((APART_LIMITS.waiting - 1) * 2);
});
