/** A study on a fake clock, against the real store. */
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { factorsOf } from '../../src/engine/factors.ts';
import { createQueries } from '../../src/store/queries.ts';
import { openSqlite } from '../../src/store/sqlite/database.ts';
import { define } from '../parity/app.ts';
import { temporaryDirectory } from '../support/files.ts';
import { FRAMING, tally } from './forms.ts';

const PEOPLE = 420;
const MINUTES_TO_ANSWER = 5;

test('the conditions end level when one loses half its people, and ties fall at random', async () => {
  const store = createQueries(await openSqlite(join(temporaryDirectory(), 'askwell.db')));
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => store.close().then(() => void vi.useRealTimers()));
  const definition = define('study', FRAMING);
  const [form] = await store.saveVersions([definition]);
  const common = { form: form!, version: definition.version, locale: 'en' };
  const drawn: string[] = [];
  const complete: string[] = [];

  // One person arrives each minute, and every second one in `loss` leaves.
  for (let minute = 0; minute < PEOPLE + MINUTES_TO_ANSWER; minute++) {
    vi.advanceTimersByTime(60_000);
    const person = minute - MINUTES_TO_ANSWER;
    const arm = drawn[person];
    if (arm && !(arm === 'loss' && tally(drawn.slice(0, person + 1)).loss! % 2 === 0)) {
      const answers = JSON.stringify({ arm });
      await store.addSubmission({ ...common, channel: 'page', status: 'new', answers, start: `${person}` });
      complete.push(arm);
    }
    if (minute >= PEOPLE) continue;
    const wanted = { id: `${minute}`, form: form!, seed: '', factors: factorsOf(definition) };
    drawn.push((await store.drawStarts([wanted]))[0]!.assigned.arm!);
  }

  const counts = Object.values(tally(complete));
  expect(counts).toHaveLength(3);
  // Only those who left in the last quarter of an hour have not been made up for.
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(8);
  expect(tally(drawn).loss).toBeGreaterThan(1.8 * tally(drawn).gain!);
  const pairs = tally(drawn.slice(1).map((arm, index) => `${drawn[index]} ${arm}`));
  expect(pairs).toMatchObject({ 'gain placebo': expect.any(Number), 'placebo gain': expect.any(Number) });
});
