import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startStudio, STUDIO_SURVEYS, type Studio, type Visitor } from '../studio/support.ts';
import { buildSite, draftSite } from '../support/site.ts';
import { beginConnecting } from './official-client.ts';

const ORIGIN = 'https://forms.example';
const RETURN = 'https://app.example/callback';

/** Stands for a proxy at `ORIGIN` that passes on only the paths under `prefix`. */
function proxyTo(studio: Studio, prefix: string) {
  return async (address: string | URL, init?: RequestInit) => {
    const { origin, pathname, search } = new URL(address);
    if (origin !== ORIGIN || !pathname.startsWith(prefix)) return new Response(null, { status: 404 });
    const headers = new Headers(init?.headers);
    headers.set('X-Forwarded-Host', 'forms.example');
    headers.set('X-Forwarded-Proto', 'https');
    return fetch(studio.url + pathname + search, { ...init, headers, redirect: 'manual' });
  };
}

async function connect(studio: Studio, owner: Visitor, path: string, prefix = '/') {
  const proxy = proxyTo(studio, prefix);
  const app = await beginConnecting(ORIGIN + path, RETURN, { fetch: proxy });
  const allowed = await proxy(app.consentUrl, {
    method: 'POST',
    headers: { cookie: owner.cookie, 'Sec-Fetch-Site': 'same-origin' },
    body: new URLSearchParams({ decision: 'allow', workspace: 'default', drafts: 'on', person: owner.id }),
  });
  const answer = new URL(allowed.headers.get('location')!).searchParams;
  return { issuer: answer.get('iss'), ...(await app.finish(answer)) };
}

test('both servers are found under a base with trailing slashes, whatever the proxy passes on', async () => {
  const config = { base: '/x', trailingSlash: 'always' };
  const site = await buildSite({ name: 'studio-base', files: STUDIO_SURVEYS, config });
  const serve = await startStudio({ site, base: '/x', env: { ASKWELL_TRUST_PROXY: 'true' } });
  const stock = await startStudio({
    site,
    base: '/x',
    mode: 'stock',
    databaseUrl: serve.databaseUrl,
    env: { ASKWELL_PUBLIC_URL: ORIGIN },
  });
  const owner = await serve.signIn('owner');
  for (const studio of [serve, stock]) {
    for (const prefix of ['/', '/x/']) {
      const remote = await connect(studio, owner, '/x/mcp/', prefix);
      expect(remote.issuer).toBe(`${ORIGIN}/x`);
      expect(await remote.call('list_forms')).toMatchObject({ workspace: 'default' });
    }
    const proxy = proxyTo(studio, '/');
    const described = await proxy(`${ORIGIN}/.well-known/oauth-protected-resource/x/mcp`);
    expect(await described.json()).toMatchObject({ resource: `${ORIGIN}/x/mcp` });
    expect((await proxy(`${ORIGIN}/.well-known/oauth-authorization-server/x`)).status).toBe(200);
    expect((await proxy(`${ORIGIN}/.well-known/oauth-authorization-server`)).status).not.toBe(200);
  }
}, 180_000);

test('under astro dev, the site keeps its own metadata, and a draft leaves the files alone', async () => {
  const own = {
    'public/.well-known/oauth-authorization-server': 'own file',
    'src/pages/.well-known/[...path].ts': `export const prerender = false;
export const GET = ({ params }) =>
  new Response('own route', { status: params.path === 'oauth-protected-resource' ? 200 : 404 });`,
  };
  const site = await draftSite({ name: 'dev', files: { ...STUDIO_SURVEYS, ...own } });
  const studio = await startStudio({ site, mode: 'dev', env: { ASKWELL_PUBLIC_URL: ORIGIN } });
  const textAt = async (path: string) => (await fetch(studio.url + path)).text();
  expect(await textAt('/.well-known/oauth-authorization-server')).toBe('own file');
  expect(await textAt('/.well-known/oauth-protected-resource')).toBe('own route');
  const remote = await connect(studio, await studio.signIn('owner'), '/mcp');
  expect(remote.issuer).toBe(`${ORIGIN}/mcp`);

  const source = 'name: Changed\nfields: [{ key: note, type: text, label: Note }]\n';
  for (const form of ['note', 'fresh']) {
    expect(await remote.call('save_draft', { form, source })).toMatchObject({ draft: true });
    expect(await remote.call('get_form', { form, source: true })).toMatchObject({ draft: true, source });
  }
  const folder = join(site.dir, 'content/surveys');
  expect(readdirSync(folder).sort()).toEqual(['everything.yaml', 'note.yaml', 'private.yaml']);
  expect(readFileSync(join(folder, 'note.yaml'), 'utf8')).toBe(STUDIO_SURVEYS['content/surveys/note.yaml']);
  expect(await remote.call('get_form', { form: 'note' })).toMatchObject({ name: 'Note' });
}, 180_000);
