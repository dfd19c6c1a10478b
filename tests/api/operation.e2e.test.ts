import { setTimeout as sleep } from 'node:timers/promises';
import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { connectBeside } from '../support/stored.ts';
import { apiSite, created, intake, postForm, postJson, problem, SURVEYS } from './fixture.ts';

async function expectKept(pending: Promise<Response>, status: number, notice: string) {
  const response = await pending;
  expect([response.status, response.headers.has('retry-after')]).toEqual([status, true]);
  const $ = load(await response.text());
  expect($('[role=alert]').text()).toContain(notice);
  expect($('[name=note]').val()).toBe('kept');
}

test('300 people behind one address are all stored', async () => {
  const server = await startServer(await apiSite());
  await Promise.all(Array.from({ length: 300 }, () => created(postJson(intake(server, 'note'), {}))));
  expect(await server.submissions('note')).toHaveLength(300);
});

test('past the rate limit comes 429, for that form only', async () => {
  const server = await startServer(await apiSite(), { env: { ASKWELL_RATE_LIMIT: '2/600' } });
  const url = intake(server, 'note');
  await problem(postJson(url, { typo: 1 }), 400);
  await created(postJson(url, {}));
  const refused = await postJson(url, {});
  await expectKept(postForm(url, 'note=kept'), 429, 'try again');
  await problem(refused, 429);
  await created(postJson(intake(server, 'meal'), {}));
});

test('a refused caller gets in after Retry-After', async () => {
  const server = await startServer(await apiSite(), { env: { ASKWELL_RATE_LIMIT: '1/2' } });
  const url = intake(server, 'note');
  // On a busy machine a window can end between two posts.
  let refused = await postJson(url, {});
  while (refused.status === 201) refused = await postJson(url, {});
  const wait = refused.headers.get('retry-after');
  expect([refused.status, wait]).toEqual([429, expect.stringMatching(/^[12]$/)]);
  await sleep(Number(wait) * 1000);
  await created(postJson(url, {}));
});

test('while the store is down a post is 503, and the same request works afterwards', async () => {
  const server = await startServer(await apiSite());
  const database = connectBeside(server.databaseUrl);
  const send = () => postJson(intake(server, 'note'), { note: 'a' }, { 'Idempotency-Key': 'retry' });
  database.exec('alter table submissions rename to away');
  expect(JSON.stringify(await problem(send(), 503))).not.toContain('no such table');
  await expectKept(postForm(intake(server, 'note'), 'note=kept'), 503, 'try again');
  await expect.poll(() => server.output).toContain('no such table');
  database.exec('alter table away rename to submissions');
  database.close();
  await created(send());
  expect(await server.submissions('note')).toHaveLength(1);
});

test('a tab from before a deploy is judged by its own version, and the export has both columns', async () => {
  const before = await startServer(await apiSite());
  const action = load(await (await fetch(`${before.url}/f/meal`)).text())('form').attr('action')!;
  const version = new URL(action, before.url).searchParams.get('version');
  await before.stop();
  const meal = 'name: Meal\nfields: [{ key: size, type: text, label: Size, required: true }]\n';
  const site = await buildSite({
    name: 'api-deployed',
    files: { ...SURVEYS, 'content/surveys/meal.yaml': meal },
  });
  const server = await startServer(site, { databaseUrl: before.databaseUrl });

  expect((await postForm(server.url + action, 'diet=vegan')).status).toBe(303);
  await created(postJson(server.url + action, { diet: 'halal' }));
  await problem(postJson(intake(server, 'meal'), { diet: 'vegan' }), 400);
  await created(postJson(intake(server, 'meal', '?version=never-seen'), { size: 'M' }));
  const refused = load(await (await postForm(server.url + action, 'diet=a&diet=b')).text());
  expect([refused('form').attr('action'), refused('[name=diet]').length]).toEqual([action, 1]);

  const rows = await server.submissions('meal');
  expect(rows.map((row) => [row.version === version, row.answers])).toEqual([
    [true, { diet: 'vegan' }],
    [true, { diet: 'halal' }],
    [false, { size: 'M' }],
  ]);
  const { stdout } = await server.cli(['export', 'meal', '--format', 'csv']);
  expect(stdout.split(/\r?\n/)[0]!.split(',')).toEqual(expect.arrayContaining(['diet', 'size']));
});
