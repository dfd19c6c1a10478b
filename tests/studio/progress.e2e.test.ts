/** The test itself plays the scan, so no result depends on how fast anything runs. */
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { serve } from '@hono/node-server';
import { h, type Child } from 'hastscript';
import { expect, test, vi } from 'vitest';
import { Refusal } from '../../src/errors/refusal.ts';
import { scanningPage, type Watch } from '../../src/studio/progress/scanning-page.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { afterFile } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { HOST } from '../support/ports.ts';
import { ROOT } from '../support/process.ts';

type Scan = Watch & PromiseWithResolvers<Child[]>;

const scans = new EventEmitter();
const nextScan = async () => ((await once(scans, 'start')) as [Scan])[0];
const log = { error: vi.fn() };
const site = { base: '', agents: 'off', studio: { script: 'studio.js', style: 'studio.css' } };

function answer(request: Request) {
  const { pathname, searchParams } = new URL(request.url);
  if (pathname.endsWith('.css'))
    return new Response(readFileSync(join(ROOT, 'src/studio/styles', basename(pathname))), {
      headers: { 'Content-Type': 'text/css' },
    });
  if (pathname !== '/report') return new Response('Elsewhere');
  const services = { site, log, catalogue: { all: () => [] } };
  const visit = { services, request, query: Object.fromEntries(searchParams), url: () => '/elsewhere' };
  const below = searchParams.has('below') ? [h('p', 'The answers')] : [];
  return scanningPage(visit as any, { title: 'Report', above: [h('p', 'The filter')], below }, (watch) => {
    const scan = { ...watch, ...Promise.withResolvers<Child[]>() };
    watch.signal.addEventListener('abort', () => scan.reject(new Error('Aborted')));
    scans.emit('start', scan);
    return scan.promise;
  });
}

const server = serve({ fetch: answer, hostname: HOST, port: 0, overrideGlobalObjects: false });
await once(server, 'listening');
afterFile(() => void server.close());
const url = `http://${HOST}:${(server.address() as AddressInfo).port}/report?where=a`;
const page = await newPage(await launchBrowser(), { scripts: false, viewport: PHONE });

const AS_BROWSER = { headers: { accept: 'text/html' } };
const stopped = ({ signal }: Scan) => vi.waitUntil(() => signal.aborted, { timeout: 20_000 });
const shows = (text: string) =>
  expect.poll(() => page.evaluate(() => document.body?.innerText), { timeout: 20_000 }).toContain(text);

test('with no script, a slow page shows how far it is, stops on Cancel and can start again', async () => {
  const [first] = await Promise.all([nextScan(), page.goto(url, { waitUntil: 'commit' })]);
  await shows('The filter');
  first.onProgress(10, 100);
  await shows('10% done');
  first.onProgress(60, 100);
  await shows('60% done');
  expect(await page.locator('progress:visible').evaluateAll((all: any[]) => all.map((a) => a.value))).toEqual(
    [60],
  );
  expect(await page.locator('.steps > p:not([aria-live=off])').allTextContents()).toEqual(['60% done']);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Cancel' }).press('Enter');
  await stopped(first);
  await shows('Cancelled. The work has stopped.');

  const [second] = await Promise.all([nextScan(), page.getByRole('link', { name: 'Start again' }).click()]);
  await shows('Working');
  second.resolve([h('p', 'The result')]);
  await page.waitForLoadState();
  expect(page.url()).toBe(url);
  expect(await page.locator('main').innerText()).toMatch(/^Report\s+The filter\s+The result$/);
  await expectAccessible(page);
});

test('what needs no scan does not wait for a slow result, and stays after Cancel', async () => {
  const [scan] = await Promise.all([nextScan(), page.goto(`${url}&below`, { waitUntil: 'commit' })]);
  await shows('The answers');
  await page.getByRole('link', { name: 'Cancel' }).press('Enter');
  await stopped(scan);
  await shows('Cancelled.');
  await shows('The answers');
});

test('a reader who leaves, before the first byte or after it, stops the work and nothing is logged', async () => {
  const reader = new AbortController();
  const starting = nextScan();
  const sent = fetch(url, { ...AS_BROWSER, signal: reader.signal }).catch(() => {});
  const early = await starting;
  reader.abort();
  await Promise.all([sent, stopped(early)]);

  const [late] = await Promise.all([nextScan(), page.goto(url, { waitUntil: 'commit' })]);
  await page.goto(new URL('/elsewhere', url).href);
  await stopped(late);
  expect(log.error).not.toHaveBeenCalled();
});

test('a failure after the start is told in a whole page, which no proxy should hold back', async () => {
  const failures = [new Refusal(409, 'It moved <meanwhile>.'), new Error('A private cause')];
  const responses = failures.map(() => fetch(url, AS_BROWSER));
  const started: Scan[] = [];
  scans.on('start', (scan) => started.push(scan));
  const [{ headers }] = (await Promise.all(responses)) as [Response];
  expect(headers.get('x-accel-buffering')).toBe('no');
  expect(headers.get('cache-control')).toBe('no-store, no-transform');
  expect(headers.get('content-security-policy')).toContain("default-src 'none'");
  started.forEach((scan, index) => scan.reject(failures[index]));
  const pages = await Promise.all(responses.map(async (response) => (await response).text()));
  for (const html of pages) await expectValidHtml(html);
  expect(pages.join()).toContain('It moved &lt;meanwhile>.');
  expect(pages.join()).toContain('The server failed; its log has the cause.');
  expect(pages.join()).not.toContain('A private cause');
  expect(log.error).toHaveBeenCalledExactlyOnceWith({ err: failures[1] }, 'A request failed');
});

test('a quick page is sent whole, and a program waits for the result or the failure', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  try {
    scans.once('start', (scan: Scan) => scan.resolve([h('p', 'The result')]));
    const quick = await answer(new Request(url, AS_BROWSER));
    expect(await quick.text()).toContain('<p>The filter</p><p>The result</p></main>');
    const starting = nextScan();
    const slow = answer(new Request(url));
    await vi.advanceTimersByTimeAsync(60_000);
    (await starting).reject(new Refusal(409, 'It moved.'));
    await expect(slow).rejects.toMatchObject({ status: 409 });
  } finally {
    vi.useRealTimers();
  }
});
