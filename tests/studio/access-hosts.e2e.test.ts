import { expect, test } from 'vitest';
import { postJson, postRaw } from '../api/fixture.ts';
import { buildSite, draftSite } from '../support/site.ts';
import { PASSWORD, sessionCookie, startStudio, STUDIO_SURVEYS, type Studio } from './support.ts';

async function setUpLink(studio: Studio) {
  await expect.poll(() => studio.output, { timeout: 30_000 }).toContain('set-up');
  return new URL(/http\S+set-up\S+/.exec(studio.output)![0]);
}

const account = (link: URL, email: string) => ({
  token: link.searchParams.get('token')!,
  name: 'First',
  email,
  password: PASSWORD,
});

test('two instances print a link each, one account results, and both accept its session', async () => {
  const first = await startStudio();
  const second = await startStudio({ mode: 'stock', databaseUrl: first.databaseUrl });
  const links = [await setUpLink(first), await setUpLink(second)];
  expect(links.map(({ origin }) => origin)).toEqual([first.url, second.url]);
  const stored = JSON.stringify(await first.store.db.selectFrom('account_links').selectAll().execute());
  expect(stored).not.toContain(links[0]!.searchParams.get('token'));

  const responses = await Promise.all(
    [...links, ...links].map((link, index) =>
      first.client().post(link.href, account(link, `${index}@example.com`), { Origin: link.origin }),
    ),
  );
  expect(responses.map(({ status }) => status).sort()).toEqual([303, 410, 410, 410]);
  const cookie = responses.map(sessionCookie).find(Boolean);
  for (const studio of [first, second]) {
    expect((await studio.client(cookie).fetch('/studio/w/other/settings')).status).toBe(200);
  }
});

test('a restart prints no link, and names a workspace that has no owner', async () => {
  const first = await startStudio();
  await first.signIn('owner');
  await first.stop();
  const second = await startStudio({ databaseUrl: first.databaseUrl });
  await expect.poll(() => second.output).toContain('askwell user add EMAIL --workspace other');
  expect(second.output).not.toMatch(/set-up|--workspace default/);
});

test.each(['serve', 'stock'] as const)(
  '%s works under a base, behind an https proxy',
  async (mode) => {
    const config = { base: '/x', trailingSlash: 'always' };
    const site = await buildSite({ name: 'studio-base', files: STUDIO_SURVEYS, config });
    const origin = 'https://forms.example';
    const studio = await startStudio({ site, mode, base: '/x', env: { ASKWELL_PUBLIC_URL: origin } });
    const link = await setUpLink(studio);
    expect(link.origin + link.pathname).toBe(`${origin}/x/studio/set-up/`);

    const body = new URLSearchParams(account(link, 'first@example.com')).toString();
    const post = (from: string) =>
      postRaw(
        studio.url + link.pathname,
        { Origin: from, 'Content-Type': 'application/x-www-form-urlencoded' },
        body,
      );
    expect((await post('https://elsewhere.example')).status).toBe(403);
    const response = await post(origin);
    expect(response.headers.get('location')).toBe('/x/studio/');
    const attributes = response.headers.get('set-cookie')!.split('; ');
    expect(attributes).toEqual(
      expect.arrayContaining(['Path=/x/studio', 'HttpOnly', 'SameSite=Lax', 'Secure']),
    );
    const home = await studio.client(attributes[0]).fetch('/x/studio/');
    expect(home.headers.get('location')).toBe('/x/studio/w/default/');
  },
  180_000,
);

test('astro dev prints a link that works', async () => {
  const studio = await startStudio({
    site: await draftSite({ name: 'dev', files: STUDIO_SURVEYS }),
    mode: 'dev',
  });
  const link = await setUpLink(studio);
  expect(link.origin).toBe(studio.url);
  const cookie = sessionCookie(await studio.client().post(link.pathname, account(link, 'first@example.com')));
  expect((await studio.client(cookie).fetch('/studio/account')).status).toBe(200);
}, 180_000);

test.each(['serve', 'stock'] as const)(
  'studio: false leaves no Studio, MCP or link under %s',
  async (mode) => {
    const site = await buildSite({ name: 'no-studio', files: STUDIO_SURVEYS, options: { studio: false } });
    const studio = await startStudio({ site, mode });
    await studio.submit('note', { note: 'Still taken' });
    const oauth = [
      '/mcp/oauth/register',
      '/.well-known/oauth-protected-resource/mcp',
      '/.well-known/oauth-authorization-server',
    ];
    for (const path of ['/studio', '/studio/sign-in', '/mcp', ...oauth]) {
      expect((await studio.client().fetch(path)).status).toBe(404);
      expect((await postJson(studio.url + path, {})).status).toBe(404);
    }
    expect(await studio.store.db.selectFrom('account_links').selectAll().execute()).toEqual([]);
    expect((await studio.stop()).output).not.toMatch(/set-up|the Studio/i);
  },
  180_000,
);
