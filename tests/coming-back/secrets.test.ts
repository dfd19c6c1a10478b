import { expect, test } from 'vitest';
import { LONG, startSite } from './support.ts';

const site = await startSite();
const form = await site.publish(`${LONG}editable: true\nfunnel: true\npartials: true`);
const { edit } = (await form.submit({ name: 'Ada', age: 30 })).body;
const { resume } = (await site.call('POST', `${form.api}/later`, { name: 'Unfinished thought' })).body;

const ADDRESSES = [
  `/api/v1/responses/${edit}`,
  `/api/v1/responses/${edit}0`,
  `${form.api}/later?_resume=${resume}`,
  ...[
    `_edit=${edit}`,
    `_edit=${edit}&_cancel`,
    `_edit=${edit}&_saved`,
    `_edit=${edit}0`,
    `_resume=${resume}`,
  ].flatMap((query) => ['view', 'page', 'cancel'].map((operation) => `${form.api}/${operation}?${query}`)),
  `/api/v1/f/missing/view?_resume=${resume}0`,
];

async function openAll() {
  const responses: Response[] = [];
  for (const address of ADDRESSES) {
    for (const method of ['HEAD', 'GET'])
      responses.push(await site.send(address, { method, headers: { Accept: 'text/html' } }));
  }
  return responses;
}

test('the store has neither secret, nor the saved answers', async () => {
  const rows = await site.dump();
  expect(rows).toContain('Ada');
  for (const text of [edit.slice(4), resume.slice(4), 'Unfinished']) expect(rows).not.toContain(text);
});

test('opening a link changes nothing, and no reply is cached, indexed or named as a referrer', async () => {
  await site.services.store.funnel.flush();
  const before = await site.dump();
  const responses = await openAll();
  await site.services.store.funnel.flush();
  expect(await site.dump()).toBe(before);
  const names = ['cache-control', 'referrer-policy', 'x-robots-tag', 'set-cookie'];
  const policies = new Set(
    responses.map(({ headers }) => names.map((name) => headers.get(name)).join(' | ')),
  );
  expect([...policies]).toEqual(['no-store | strict-origin | noindex, nofollow | ']);
});

test('a dead link in the referrer is not carried on in the form', async () => {
  const headers = { Accept: 'text/html', Referer: `http://localhost/f/x?source=a&_edit=${edit}0` };
  const body = new URLSearchParams({ _step: '0' });
  const page = await site.pageOf(await site.send(`${form.api}/page`, { method: 'POST', body, headers }));
  expect(page.$('[name=_link]').val()).toBe('source=a');
});

test('a store that fails is not taken for a dead link, and the log has no secret', async () => {
  await site.services.store.close();
  await openAll();
  const replies = [
    await site.response(edit).put({ name: 'Ada' }),
    await site.response(edit).cancel(),
    await form.submit({ name: 'Ada', age: 1 }, {}, `?_edit=${edit}`),
    await site.call('POST', `${form.api}/later?_resume=${resume}`, {}),
    (await form.view(`_edit=${edit}`)).response,
  ];
  expect(replies.map(({ status }) => status)).toEqual([503, 503, 503, 503, 503]);
  expect(site.logged()).toContain('The store did not answer');
  expect(site.logged()).not.toMatch(/aw[er]_|[\da-f]{64}/);
});
