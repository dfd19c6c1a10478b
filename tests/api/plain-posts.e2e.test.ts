import { load } from 'cheerio';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { startServer, type TestServer } from '../support/server.ts';
import {
  apiSite,
  created,
  FORM_TYPE,
  intake,
  MODES,
  PARTNER,
  postForm,
  postJson,
  postRaw,
  problem,
} from './fixture.ts';

describe.each(MODES)('under the %s server', (mode) => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer(await apiSite(), { mode });
  });

  test('errors come back with what was typed, and the mended form redirects once stored', async () => {
    const page = load(await (await fetch(`${server.url}/f/signup`)).text());
    const about = '</textarea><script>alert(1)</script>';
    const typed = new URLSearchParams({ email: 'ada@', about, age: '1,23', drinks: 'Tea' });
    const refused = await postForm(server.url + page('form').attr('action'), String(typed));
    expect(refused.status).toBe(400);
    expect(refused.headers.get('cache-control')).toContain('private');
    expect(refused.headers.get('origin-agent-cluster')).toBe('?1');
    const $ = load(await refused.text());
    expect($('title').text()).toMatch(/^Error:/);
    expect($('[role=alert] a')).toHaveLength(2);
    expect(['email', 'about', 'age'].map((key) => $(`[name=${key}]`).val())).toEqual(['ada@', about, '1,23']);
    expect($('[name=drinks]:checked').attr('value')).toBe('Tea');

    const mended = `email=ada@example.org&_attempt=${$('[name=_attempt]').val()}`;
    const send = () => postForm(server.url + $('form').attr('action'), mended);
    for (const response of await Promise.all([send(), send()])) {
      expect([response.status, response.headers.get('location')]).toEqual([303, '/f/signup/thanks']);
    }
    expect(await server.submissions('signup')).toMatchObject([
      { channel: 'page', answers: { email: 'ada@example.org' } },
    ]);
  });

  test('one person’s resend is stored once, and two people’s equal answers twice', async () => {
    for (let person = 0; person < 2; person++) {
      const visit = await fetch(`${server.url}/api/v1/f/meal/attempt`);
      const Cookie = visit.headers.get('set-cookie')!.split(';')[0]!;
      await postForm(intake(server, 'meal'), 'diet=vegan', { Cookie });
      await postForm(intake(server, 'meal'), 'diet=vegan', { Cookie });
    }
    expect(await server.submissions('meal')).toHaveLength(2);
  });

  test('a double click with no cookie is stored once, and the next person at the device again', async () => {
    const count = async () => (await server.submissions('shadow')).length;
    const click = (agent = 'one') =>
      postForm(intake(server, 'shadow'), 'constructor=a', { 'User-Agent': agent });
    await Promise.all([click(), click()]);
    await click();
    // The script has loaded by the third.
    const headers = { 'User-Agent': 'one', 'Idempotency-Key': 'island' };
    const scripted = await postJson(
      intake(server, 'shadow', '?channel=page&version=v'),
      { constructor: 'a' },
      headers,
    );
    expect([scripted.status, await count()]).toEqual([200, 1]);

    await click('another');
    expect(await count()).toBe(2);
    const thanks = load(await (await fetch(`${server.url}/f/shadow/thanks`)).text());
    await fetch(server.url + thanks('img').attr('src'), { headers: { 'User-Agent': 'one' } });
    await click();
    expect(await count()).toBe(3);
  });

  test('a later page’s address leads a browser to the form, and tells a program to post', async () => {
    const open = (key: string) =>
      fetch(intake(server, key, '?_key=k&version=1'), {
        headers: { Accept: 'text/html' },
        redirect: 'manual',
      });
    const response = await open('café');
    expect([response.status, response.headers.get('location')]).toEqual([303, '/f/caf%C3%A9?_key=k']);
    const missing = await open('cafe');
    expect([missing.status, await missing.text()]).toEqual([
      404,
      expect.stringContaining('no form at this address'),
    ]);
    await problem(fetch(intake(server, 'café')), 405);
  });

  test('thanks for an id that the form does not have claim nothing', async () => {
    for (const path of ['/api/v1/f/note/thanks?id=x', '/f/note/thanks?id=x', '/f/note/thanks/?a=1&id=x']) {
      const response = await fetch(server.url + path);
      const words = load(await response.text())('main').text();
      expect([response.status, words]).toEqual([404, expect.stringContaining('No saved answers')]);
      expect(words).not.toMatch(/Thank you|have been saved/);
    }
  });

  test.each([
    [400, 'email=a&email=b&role=x&role=y&__proto__=1&_attempt=1&_attempt=2', 'There is a problem'],
    [413, `about=${'a'.repeat(LIMITS.bodyBytes)}`, 'too long'],
  ])('a post that no form would send gets a %d page', async (status, body, words) => {
    const response = await postForm(intake(server, 'signup'), body);
    expect([response.status, response.headers.get('content-type')]).toEqual([
      status,
      'text/html; charset=utf-8',
    ]);
    expect(await response.text()).toContain(words);
  });

  test('the site’s own origin may post, and another may not', async () => {
    const url = intake(server, 'note');
    expect((await postForm(url, 'note=a', { Origin: server.url })).status).toBe(303);
    for (const Origin of ['https://other.example', 'null', PARTNER]) {
      const response = await postJson(url, {}, { Origin });
      expect(response.headers.get('access-control-allow-origin')).toBeNull();
      expect((await problem(response, 403)).error).toContain('origins');
      expect((await postForm(url, 'note=a', { Origin })).status).toBe(403);
    }
    expect(await server.submissions('note')).toHaveLength(1);
  });

  test('a listed origin passes the preflight, posts, and can read refusals', async () => {
    const url = `${server.url}/api/v1/submit`;
    const preflight = (Origin: string) =>
      fetch(url, { method: 'OPTIONS', headers: { Origin, 'Access-Control-Request-Method': 'POST' } });
    const allowed = await preflight(PARTNER);
    expect(allowed.headers.get('access-control-allow-headers')).toMatch(/Authorization.*Idempotency-Key/);
    expect((await preflight('https://other.example')).headers.has('access-control-allow-origin')).toBe(false);
    const headers = { Origin: PARTNER, Authorization: 'Bearer in-app' };
    const responses = [
      allowed,
      await fetch(`${server.url}/api/v1/form`, { headers }),
      await postJson(url, {}, headers),
      await postForm(intake(server, 'in-app'), 'note=a', { Origin: PARTNER }),
      await postJson(url, { typo: 1 }, headers),
      await postJson(url, {}, { Origin: PARTNER }),
    ];
    expect(responses.map(({ status }) => status)).toEqual([204, 200, 201, 201, 400, 401]);
    for (const response of responses)
      expect(response.headers.get('access-control-allow-origin')).toBe(PARTNER);
  });

  test('a proxy that keeps the Host needs no setting', async () => {
    const headers = { Host: 'forms.example', Origin: 'https://forms.example', 'Content-Type': FORM_TYPE };
    await created(postRaw(intake(server, 'café'), headers, 'note=a'));
  });
});
