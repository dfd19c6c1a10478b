import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { findOwnedForm } from '../../src/catalogue/owned-forms.ts';
import { runRead } from '../../src/mcp/tools/reads.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { summarise } from '../../src/results/summary/summarise.ts';
import { admitSubmission } from '../../src/store/places/change.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { define, startApp } from '../parity/app.ts';
import { callerOf } from '../studies/support.ts';

const OWNER = { id: 'u', name: 'Owner' };

const STUDY = `partials: true
screenOut: [{ when: "check != 'blue'", text: Out }, { when: age < 18, text: Out }]
quotas: [{ key: adults, when: age >= 18, limit: 100 }, { key: seniors, when: age >= 65, limit: 1 }]
pages:
  - key: you
    fields:
      - { key: age, type: number, label: Age, required: true }
      - { key: frame, type: assign, options: [{ value: gain, label: Gain }, loss] }
  - { key: colours, fields: [{ key: check, type: select, label: Blue, options: [red, blue], required: true }] }
`;

const app = await startApp(['reasons', 'arms', 'restored'].map((handle) => define(handle, STUDY)));
const { services } = app;
const { store } = services;
const formOf = async (handle: string) => (await findOwnedForm(services, 'default', handle))!;
const text = async (chunks) => (await Array.fromAsync(chunks)).join('');

async function reasonsOf(handle: string) {
  const job = { store, form: (await formOf(handle)).id, filter: {} };
  const reasons = parse(await text(exportCsv(job)), { bom: true, columns: true }).map(({ reason }) => reason);
  const lines = (await text(exportJsonl(job))).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).reason ?? '')).toEqual(reasons);
  expect(lines.join()).not.toContain('fullQuota');
  return reasons;
}

test('exports and summaries name the screen-out, and the quota that was full among those that match', async () => {
  const { call, start } = callerOf(app, 'reasons');
  await call('page', { age: 70, check: 'blue' });
  await call('page', { age: 12, check: 'red' });
  await call('page', { age: 30, check: 'red' });
  const atTurn = await call(`turn?page=colours&start=${await start()}`, { age: 71 });
  const atSubmit = await call('page', { age: 72, check: 'blue' });
  expect(JSON.stringify([atTurn, atSubmit])).not.toContain('seniors');

  expect(await reasonsOf('reasons')).toEqual(['', 'age < 18', "check != 'blue'", 'seniors', 'seniors']);
  const summary = await runRead({ services, workspace: 'default', onlyForms: null }, 'summarize_form', {
    form: 'reasons',
  });
  expect(summary).toMatchObject({
    total: 1,
    outcomes: { complete: 1, screened: 2, over_quota: 2 },
    reasons: [
      { outcome: 'over_quota', reason: 'seniors', count: 2 },
      { outcome: 'screened', reason: 'age < 18', count: 1 },
      { outcome: 'screened', reason: "check != 'blue'", count: 1 },
    ],
  });
  expect(JSON.stringify(summary)).not.toContain('unfinished');

  await admitSubmission(store.db, (await formOf('reasons')).id, atSubmit.id, OWNER);
  expect((await reasonsOf('reasons')).at(-1)).toBe('');
});

test('a response that comes back from spam to a full quota names it', async () => {
  const { call } = callerOf(app, 'restored');
  const { id: form } = await formOf('restored');
  const { id } = await call('page', { age: 70, check: 'blue' });
  await setStatus(store.db, form, [id], 'spam', OWNER);
  await call('page', { age: 71, check: 'blue' });
  await setStatus(store.db, form, [id], 'new', OWNER);
  expect(await reasonsOf('restored')).toEqual(['seniors', '']);
});

test('each condition has its responses of every outcome, and its unfinished ones', async () => {
  const { call } = callerOf(app, 'arms');
  const expected = {};
  const people = [
    ['complete', 'page?', { age: 70, check: 'blue' }],
    ['screened', 'page?', { age: 12 }],
    ['screened', 'page?', { age: 30, check: 'red' }],
    ['over_quota', 'turn?page=colours&', { age: 80 }],
    ...[31, 32, 33].map((age) => ['unfinished', 'turn?page=colours&', { age }] as const),
  ] as const;
  for (const [fate, path, given] of people) {
    const { start, answers } = await call('start');
    await call(`${path}start=${start}`, given);
    const counts = (expected[answers.frame] ??= {});
    counts[fate] = (counts[fate] ?? 0) + 1;
  }
  async function counted(filter: object) {
    const { conditions } = await summarise(store, await formOf('arms'), filter, { withPartials: true });
    expect(conditions).toMatchObject([{ key: 'frame', options: [{ label: 'Gain' }, { label: 'loss' }] }]);
    const rows = conditions![0]!.options.map(({ value, outcomes, unfinished }) => [
      value,
      Object.fromEntries(Object.entries({ ...outcomes, unfinished }).filter(([, amount]) => amount)),
    ]);
    return Object.fromEntries(rows);
  }
  expect(await counted({})).toEqual(expected);
  expect(await counted({ outcome: 'screened' })).toEqual(expected);
  expect(await counted({ field: 'frame', value: 'gain' })).toEqual({ ...expected, loss: {} });
  expect(JSON.stringify(await counted({ status: 'new' }))).not.toContain('unfinished');
});
