import { expect, test } from 'vitest';
import { checkAdapter, originWarnings } from '../../integrations/askwell/build/hosting.ts';
import { resolveOptions } from '../../integrations/askwell/options.ts';
import { define, siteOf, startApp } from '../parity/app.ts';

const SITE = 'https://site.example';
const form = define('note', `origins: [${SITE}]\nfields: [{ key: note, type: text, label: Note }]`);

test.each([
  'forms.example',
  'ftp://a.example',
  'https://a.example/?b',
  'https://u@a.example',
  'https://a.example/api/v1',
  'https://a;b',
  '',
  1,
])('the endpoint %j is refused by name', (endpoint) =>
  expect(() => resolveOptions({ endpoint } as never)).toThrow(/endpoint: expected/),
);

test('with neither adapter nor endpoint, the advice names both', () => {
  expect(() => checkAdapter({} as never, true, console as never)).toThrow(/Node adapter or an `endpoint`/);
});

test('the build warns of an unknown site and of mixed content, and not of a sound set-up', () => {
  const site = siteOf([form], { endpoint: 'https://forms.example' }).site;
  expect(originWarnings({ ...site, origin: SITE }, [form])).toEqual([]);
  expect(originWarnings(site, [form])).toEqual([expect.stringContaining('Set `site`')]);
  expect(originWarnings({ ...site, origin: SITE, endpoint: 'http://forms.example' }, [form])).toEqual([
    expect.stringContaining('https address'),
  ]);
});

test.each([
  ['/x/f/', `${SITE}/x/f/note/thanks/`],
  [`${SITE}/f`, `${SITE}/f/note/thanks`],
  ['https://other.example/f', '/f/note/thanks'],
  ['//other.example/f', '/f/note/thanks'],
  ['/elsewhere', '/f/note/thanks'],
])('success with the home %s leads to %s', async (home, location) => {
  const { send } = await startApp([form]);
  const response = await send(`/api/v1/f/note/page?home=${encodeURIComponent(home)}`, {
    method: 'POST',
    body: new URLSearchParams({ note: 'Hi' }),
    headers: { accept: 'text/html', origin: SITE },
  });
  expect(response.headers.get('location')).toBe(location);
});

test('a browser that keeps no cookie is sent round only once', async () => {
  const { send } = await startApp([form]);
  const post = (query: string) =>
    send(`/api/v1/f/note/page${query}`, {
      method: 'POST',
      body: new URLSearchParams({ note: 'Hi' }),
      headers: { accept: 'text/html', origin: SITE, 'sec-fetch-site': 'cross-site' },
    });
  const first = await post('');
  expect([first.status, (await post(first.headers.get('location')!)).status]).toEqual([307, 303]);
});

test('where a third-party cookie is kept, it serves as the attempt with no bounce', async () => {
  const { send } = await startApp([form]);
  const crossSite = { 'sec-fetch-site': 'cross-site' };
  const [cookie] = (await send('/api/v1/f/note/attempt', { headers: crossSite })).headers.getSetCookie();
  expect(cookie).toMatch(/Secure; SameSite=None$/);
  const headers = { ...crossSite, accept: 'text/html', origin: SITE, cookie: cookie!.split(';')[0]! };
  const post = async () => {
    // An agent's ending names the submission.
    const body = new URLSearchParams({ note: 'Hi', _assisted: '1' });
    return (await send('/api/v1/f/note/page', { method: 'POST', body, headers })).headers.get('location');
  };
  const first = await post();
  expect(first).toContain('thanks?id=');
  expect(await post()).toBe(first);
});
