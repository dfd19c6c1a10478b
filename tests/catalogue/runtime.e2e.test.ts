import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { startBuiltRuntime } from '../../src/http/public.ts';
import { apiSite } from '../api/fixture.ts';
import { temporaryDirectory } from '../support/files.ts';

const built = JSON.parse(readFileSync(join((await apiSite()).dir, 'dist/server/askwell.json'), 'utf8'));
const { definition: meal } = readDefinition(
  `name: Meal
thanks: That is {{plates}} plates.
fields:
  - { key: guests, type: number, label: Guests }
  - { key: plates, type: calculated, value: guests + 1 }
`,
  'meal.yaml',
);

async function start() {
  const databaseUrl = `file:${join(temporaryDirectory(), 'askwell.db')}`;
  const settings = readSettings({ ASKWELL_DATABASE_URL: databaseUrl, ASKWELL_LOG_LEVEL: 'silent' });
  const runtime = await startBuiltRuntime(built, settings);
  onTestFinished(() => runtime.close());
  const send = (path, init?) =>
    runtime.app.fetch(new Request(`http://localhost/api/v1/f/${path}`, init), { address: '127.0.0.1' });
  const post = (handle, answers) =>
    send(`${handle}/page`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(answers),
    });
  return { runtime, send, post };
}

test('a program starts the app from askwell.json, and swaps its forms', async () => {
  const { runtime, post } = await start();
  expect((await post('note', { note: 'Hello' })).status).toBe(201);
  expect((await post('meal', { guests: 2 })).status).toBe(400);

  await runtime.swap({ ...built, definitions: [meal] });
  expect((await post('meal', { guests: 2 })).status).toBe(201);
  expect((await post('note', { note: 'Hello' })).status).toBe(401);
});

test('the thanks quote what was stored, and do not work it out again', async () => {
  const { runtime, send } = await start();
  await runtime.swap({ ...built, definitions: [meal] });
  const { id } = await runtime.store.addSubmission({
    form: runtime.store.formIdOf(meal),
    version: meal.version,
    channel: 'page',
    locale: 'en',
    status: 'new',
    answers: { guests: 2, plates: 7 },
    notShown: '',
  });
  const page = load(await (await send(`meal/thanks?id=${id}`)).text());
  expect(page('.aw-thanks').text()).toContain('That is 7 plates.');
});
