import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { post, survey } from '../integration/sites.ts';
import { writeFiles } from '../support/files.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite, draftSite } from '../support/site.ts';
import { SITE } from './site.ts';

const OWN_ROUTE = {
  'src/pages/llms.txt.ts':
    "export const prerender = false;\nexport const GET = () => new Response('Routed');",
};
const OWN_FILE = { 'public/llms.txt': 'Filed' };

describe.each(['serve', 'stock', 'dev'] as const)('%s', (mode) => {
  let server: TestServer;
  let dir: string;

  beforeAll(async () => {
    ({ dir } = await (mode === 'dev' ? draftSite : buildSite)(SITE));
    server = await startServer({ dir }, { mode });
  });

  const get = (path: string) => fetch(`${server.url}/x${path}`, { redirect: 'manual' });
  const text = async (path: string) => (await get(path)).text();

  test('a survey has JSON-LD, on its own page and once in another', async () => {
    const blocks = async (path: string) => {
      const $ = load(await text(path));
      return $('script[type="application/ld+json"]')
        .toArray()
        .map((script) => JSON.parse($(script).text()));
    };
    expect(await blocks('/f/trip/')).toEqual([
      {
        '@context': 'https://schema.org',
        '@type': 'WebPage',
        name: 'Trip [2031]',
        description: 'Two minutes, no account needed.',
      },
    ]);
    expect((await blocks('/several/')).map(({ name }) => name)).toEqual(['Tea </script>', 'Café', 'Quiet']);
  });

  test('llms.txt links to the forms that are open to agents', async () => {
    const response = await get('/llms.txt');
    expect(response.headers.get('content-type')).toMatch(/^text\/plain; ?charset=utf-8$/i);
    const body = await response.text();
    expect(body).toContain('- [Trip \\[2031\\]](https://forms.example/x/f/trip/): Two minutes');
    expect(body).toContain('- [Café](https://forms.example/x/f/caf%C3%A9/)\n');
    expect(body).toContain('- [In app](https://forms.example/x/api/v1/f/inapp/page/)');
    expect(body).toContain('(https://forms.example/x/api/v1/openapi.json)');
    expect(body).not.toMatch(/quiet/i);
  });

  test('the OpenAPI document is valid, and the server does what it says', async () => {
    const response = await get('/api/v1/openapi.json');
    expect(response.status).toBe(200);
    const validator = new Validator();
    expect(await validator.validate(await response.json())).toEqual({ valid: true });
    expect(validator.version).toBe('3.1');
    const { servers, paths } = validator.resolveRefs() as any;
    expect(Object.keys(paths).filter((path) => path.endsWith('/page/'))).toHaveLength(10);
    expect(Object.keys(paths).filter((path) => path.endsWith('/upload/'))).toEqual([
      '/api/v1/f/trip/upload/',
    ]);

    const ajv = new Ajv2020({ validateFormats: false });
    const fits = (part: any, type: string, value: unknown) => ajv.validate(part.content[type].schema, value);
    async function documented(path: string, status: number, send: (url: string) => Promise<Response>) {
      const reply = await send(server.url + servers[0].url + path);
      const body: any = await reply.json();
      const { responses } = paths[path].post ?? paths[path].get;
      expect([reply.status, fits(responses[status], reply.headers.get('content-type')!, body)]).toEqual([
        status,
        true,
      ]);
      return body;
    }
    const { file } = await documented('/api/v1/f/trip/upload/', 201, (url) =>
      fetch(`${url}?field=photo&name=a.txt`, { method: 'POST', body: Buffer.from('Hello') }),
    );
    const path = '/api/v1/f/trip/page/';
    const good = {
      who: 'Ada',
      stay: false,
      email: 'ada@example.org',
      photo: file.id,
      guests: [{ name: 'Cy' }],
    };
    const bad = { ...good, stay: 3 };
    const { requestBody } = paths[path].post;
    expect([good, bad].map((answers) => fits(requestBody, 'application/json', answers))).toEqual([
      true,
      false,
    ]);
    for (const [status, answers] of [
      [400, bad],
      [201, good],
      [200, good],
      [422, { ...good, who: 'Bo' }],
    ] as const)
      await documented(path, status, (url) => post(url, { 'Idempotency-Key': 'one' }, answers));
    await documented('/api/v1/submit/', 401, post);
    await documented('/api/v1/f/trip/status/', 200, fetch);
    await documented('/api/v1/form/', 200, (url) => fetch(url, { headers: { 'X-Forma-Key': 'trip' } }));
  });

  if (mode === 'dev') {
    test('both follow the definitions, and a site’s own llms.txt wins', async () => {
      const patient = { timeout: 30_000, interval: 250 };
      writeFiles(dir, { 'content/surveys/fresh.yaml': survey('Fresh') });
      for (const path of ['/llms.txt', '/api/v1/openapi.json'])
        await expect.poll(() => text(path), patient).toContain('/f/fresh/');
      writeFiles(dir, OWN_FILE);
      await expect.poll(() => text('/llms.txt'), patient).toBe('Filed');
      rmSync(join(dir, 'public/llms.txt'));
      writeFiles(dir, OWN_ROUTE);
      await expect.poll(() => text('/llms.txt'), patient).toBe('Routed');
    });
  }
});

test.for([
  ['Filed', OWN_FILE],
  ['Routed', OWN_ROUTE],
] as const)('a built site keeps its own llms.txt: %s', async ([expected, own]) => {
  const files = { 'content/surveys/tea.yaml': survey('Tea'), ...own };
  const server = await startServer(await buildSite({ name: 'own-llms', files }));
  expect(await (await fetch(`${server.url}/llms.txt`)).text()).toBe(expected);
});
