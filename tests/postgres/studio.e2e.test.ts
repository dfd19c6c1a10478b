import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { startStudio } from '../studio/support.ts';
import { startPostgres } from '../support/postgres.ts';

const WORKSPACE = '/studio/w/default';
const FORM = `${WORKSPACE}/forms/everything`;

const postgres = await startPostgres();
const databaseUrl = await postgres.createDatabase();
const first = await startStudio({ databaseUrl });
const second = await startStudio({ databaseUrl, mode: 'stock' });
const owner = await first.signIn('owner');

async function textOf(pending: Promise<Response>) {
  const response = await pending;
  expect(response.status, `${response.url}\n${first.output}`).toBe(200);
  return response.text();
}

test('an owner reads, triages, sums up, exports and deletes', async () => {
  const ada = await first.submit('everything', { name: 'Ada Zoë', score: 9 });
  const bob = await second.submit('everything', { name: 'Bob', score: 2 });
  const page = (path: string) => textOf(owner.fetch(FORM + path));

  expect(await textOf(second.client(owner.cookie).fetch(FORM))).toContain('Ada Zoë');
  const found = await page('?search=ADA&from=2020-01-01&status=new');
  expect([found.includes(ada), found.includes(bob)]).toEqual([true, false]);

  expect((await owner.post(`${FORM}/status`, { id: bob, status: 'spam' })).status).toBe(303);
  await owner.post(`${FORM}/submissions/${ada}/notes`, { note: 'Call\0 back' });
  expect(await page(`/submissions/${ada}`)).toContain('Call back');
  expect(await page('?status=spam')).toContain(bob);
  expect(await page('/summary')).toContain('Ada Zoë');
  const csv = await page('/export/csv');
  expect([csv.includes('Ada Zoë'), csv.includes('Bob')]).toEqual([true, false]);
  for (const path of [
    '/export?search=a',
    '/export/xlsx',
    '/export/zip',
    '/export/sav?meta=true',
    '/edit',
    '/access',
  ])
    await page(path);
  await textOf(owner.fetch(WORKSPACE));

  await owner.post(`${FORM}/delete`, { id: ada, confirmed: 'yes' });
  expect(await second.store.countSubmissions('everything')).toBe(0);
});

test('a token from one instance reads through the other', async () => {
  const id = await first.submit('note', { note: 'Hello' });
  await textOf(owner.post(`${WORKSPACE}/settings/tokens`, { name: 'Reports' }));
  expect(await textOf(owner.fetch(`${WORKSPACE}/settings`))).toContain('Reports');
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { Authorization: `Bearer ${await first.token()}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', second.url), { requestInit }));
  onTestFinished(() => client.close());
  const listed = await client.callTool({ name: 'list_submissions', arguments: { form: 'note' } });
  expect(JSON.stringify(listed.structuredContent)).toContain(id);
});

test('NUL is only a text that matches nothing', async () => {
  await textOf(owner.fetch(`${FORM}?search=a%00b`));
  expect((await owner.fetch(`${FORM}/submissions/a%00b`)).status).toBe(404);
  expect((await owner.post(`${WORKSPACE}/settings/revoke-token`, { token: '\0' })).status).toBeLessThan(500);
});

test('wrong passwords count across instances', async () => {
  const another = await startStudio({ databaseUrl });
  const statuses = [];
  for (let n = 0; n < 11; n++) {
    const fields = { email: 'nobody@example.com', password: 'not the password' };
    statuses.push((await [first, another][n % 2].client().post('/studio/sign-in', fields)).status);
  }
  expect(statuses.indexOf(429)).toBe(10);
});
