import { afterEach, expect, test, vi } from 'vitest';
import { expire } from '../../src/intake/expire.ts';
import { sweepUploads } from '../../src/intake/uploads/sweep.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { expectValidHtml } from '../support/html.ts';
import { LONG, startSite } from './support.ts';

const site = await startSite();
const { services, publish, call, pageOf } = site;
const DAY = 24 * 60 * 60 * 1000;

const later = (ms: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
afterEach(() => void vi.useRealTimers());

async function saved(yaml = LONG, answers: object = { name: 'Ada', age: 'thirty' }, query = '?page=two') {
  const form = await publish(yaml);
  const reply = await call('POST', `${form.api}/later${query}`, answers);
  const link = `_resume=${reply.body.resume}`;
  return { form, reply, link, address: `${form.api}/later?${link}` };
}

test('the API keeps wrong answers under one link, which one submit ends', async () => {
  const { form, reply, link, address } = await saved();
  expect([reply.status, reply.body.url]).toEqual([201, `http://localhost/f/${form.handle}?${link}`]);
  expect((await call('GET', address)).body).toMatchObject({ answers: { age: 'thirty' }, page: 'two' });
  const again = await call('POST', address, { name: 'Ada L' });
  expect([again.status, again.body.resume]).toEqual([200, reply.body.resume]);
  expect((await call('POST', address, { nmae: 'x' })).body.errors).toMatchObject([{ code: 'unknown' }]);

  expect((await form.submit({ name: 'Ada' }, {}, `?${link}`)).status).toBe(400);
  expect((await call('GET', address)).body.answers).toEqual({ name: 'Ada L' });
  const statuses = [];
  for (const age of [30, 30, 31])
    statuses.push((await form.submit({ name: 'Ada', age }, {}, `?${link}`)).status);
  expect([statuses, await form.count()]).toEqual([[201, 200, 410], 1]);
  expect([(await call('GET', address)).status, (await call('POST', address, {})).status]).toEqual([410, 410]);
  expect((await form.view(link)).text).toContain('have already been sent');
});

test('a save that names an earlier one does not replace a later one', async () => {
  const { reply, address } = await saved();
  later(1000);
  const based = `${address}&_base=${reply.body.expiresAt}`;
  expect([(await call('POST', based, {})).status, (await call('POST', based, {})).status]).toEqual([
    200, 409,
  ]);
});

test('with scripts off, the link has the page, the language, the link’s values and what was typed', async () => {
  const form = await publish(LONG);
  const first = await form.view('locale=de&link=source%3Dposter');
  first.fill({ name: 'Ada' });
  const second = await pageOf(await first.press());
  second.fill({ age: 'dreißig' });
  const kept = await pageOf(await second.press('later'));
  await expectValidHtml(kept.html);
  const url = new URL(kept.$('.aw-link input').val() as string);
  expect([url.pathname, await form.count()]).toEqual([`/de/f/${form.handle}`, 0]);

  const resumed = await form.view(url.search.slice(1));
  await expectValidHtml(resumed.html);
  expect(resumed.visible('input[type=text]').map((input) => input.val())).toEqual(['dreißig', undefined]);
  expect(resumed.$('[name=_link]').val()).toBe('source=poster');
  resumed.fill({ age: '30' });
  expect((await pageOf(await resumed.press('later'))).$('.aw-link input').val()).toBe(url.href);
  const english = await pageOf(await resumed.press('locale:en'));
  expect((await english.press()).status).toBe(303);
  const [row] = await services.store.db
    .selectFrom('submissions')
    .selectAll()
    .where('form', '=', form.formId)
    .execute();
  expect(JSON.parse(row!.answers)).toEqual({ source: 'poster', name: 'Ada', age: 30 });
  expect((await form.view(url.search.slice(1))).response.status).toBe(410);
});

test('a declarative agent saves with `_later`, and gets the link', async () => {
  const form = await publish(LONG);
  const body = new URLSearchParams({ name: 'Ada', _later: 'true' });
  const page = await pageOf(
    await site.send(`${form.api}/page`, { method: 'POST', body, headers: { Accept: 'text/html' } }),
  );
  expect(JSON.parse(page.$('[type="application/ld+json"]').text()).resume.url).toContain('?_resume=awr_');
});

test('the start, its condition and its order go along', async () => {
  const form = await publish(`
resume: true
fields:
  - { key: arm, type: assign, options: [a, b] }
  - { key: pick, type: select, label: Pick, shuffle: true, options: [p, q, r, s, t, u] }`);
  const first = await form.view();
  const kept = await pageOf(await first.press('later'));
  const resumed = await form.view(new URL(kept.$('.aw-link input').val() as string).search.slice(1));
  const drawn = ({ $ }: typeof first) => [
    /start=\w+&seed=[^&]+/.exec($('form').attr('action')!)![0],
    $('.aw-choices').text(),
  ];
  expect(drawn(resumed)).toEqual(drawn(first));
});

test('its files outlive the sweep, until the link expires and says so', async () => {
  const form = await publish(LONG);
  const upload = await site.send(`${form.api}/upload?field=photo&name=me.txt`, {
    method: 'POST',
    body: 'hello',
  });
  const { file } = await upload.json();
  const link = `_resume=${(await call('POST', `${form.api}/later`, { photo: file })).body.resume}`;
  await call('DELETE', `${form.api}/upload?id=${file.id}`);
  later(29 * DAY);
  await expire(services);
  await sweepUploads(services);
  expect(await services.store.getUploads([file.id])).toHaveLength(1);
  expect((await form.view(link)).$('.aw-files').text()).toBe('me.txt');

  later(2 * DAY);
  expect((await form.view(link)).text).toContain('This link has expired');
  await expire(services);
  await sweepUploads(services);
  expect(await services.store.getUploads([file.id])).toEqual([]);
  expect((await form.view(link)).text).toContain('This link has expired');
  const rows = await services.store.db
    .selectFrom('saved_answers')
    .select('sealed')
    .where('form', '=', form.formId)
    .execute();
  expect(rows).toEqual([{ sealed: null }]);
  // A page that was open all along loses nothing.
  expect((await call('POST', `${form.api}/later?${link}`, { name: 'Ada' })).status).toBe(201);
});

test('a changed form starts at its first page and names what it drops; a closed one lists the answers', async () => {
  const { form, link, address } = await saved(LONG, { name: 'Ada', city: 'Faro' });
  await publish(LONG.replace(/.*key: city.*/, ''), form.handle);
  const page = await form.view(link);
  expect([page.$('[name=_step]').val(), page.$('.aw-back dl').text()]).toEqual(['0', 'CityFaro']);
  await publish(`${LONG}closes: 2001-01-01T00:00:00Z`, form.handle);
  expect((await form.view(link)).text).toMatch(/has closed.*Ada.*Faro/s);
  expect((await call('POST', address, {})).status).toBe(403);
});

test('saving is bounded, and only for a form that offers it', async () => {
  expect((await saved(LONG.replace('resume: true', ''))).reply.status).toBe(403);
  expect((await saved(`${LONG}access: key`)).reply.status).toBe(401);
  expect((await saved(LONG, { name: 'x'.repeat(1_100_000) })).reply.status).toBe(413);

  const { form, address } = await saved();
  await services.store.db
    .updateTable('saved_answers')
    .set({ bytes: LIMITS.savedBytes })
    .where('form', '=', form.formId)
    .execute();
  expect((await call('POST', `${form.api}/later`, {})).status).toBe(429);
  expect((await call('DELETE', address)).status).toBe(204);
  expect([(await call('GET', address)).status, (await call('POST', `${form.api}/later`, {})).status]).toEqual(
    [410, 201],
  );

  const slow = await startSite({ ASKWELL_RATE_LIMIT: '1/60', ASKWELL_RETENTION_DAYS: '3' });
  const { api, submit } = await slow.publish(LONG);
  const [first, second] = [
    await slow.call('POST', `${api}/later`, {}),
    await slow.call('POST', `${api}/later`, {}),
  ];
  expect(Math.round((Date.parse(first.body.expiresAt) - Date.now()) / DAY)).toBe(3);
  expect([second.status, (await submit({ name: 'Ada', age: 1 })).status]).toEqual([429, 201]);
});
