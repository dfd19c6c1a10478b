import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { expect, test } from 'vitest';
import { summary, thanked } from '../browser/person.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { makeCertificate } from '../support/certificate.ts';
import { afterFile } from '../support/files.ts';
import { freePort } from '../support/ports.ts';
import { serve } from './fixture.ts';
import { answersOf, expectNoteShown, fillNote, send } from './visitor.ts';

/** Ends TLS and rewrites Host, as nginx does by default. Gives its origin. */
async function startProxy(port: number) {
  const proxy = createServer(await makeCertificate(), (incoming, outgoing) => {
    const headers = {
      ...incoming.headers,
      host: `127.0.0.1:${port}`,
      'x-forwarded-host': incoming.headers.host,
      'x-forwarded-proto': 'https',
      'x-forwarded-for': incoming.socket.remoteAddress,
    };
    // As from a browser too old to vouch for the origin, so that the settings have to do the work.
    delete headers['sec-fetch-site'];
    const options = { host: '127.0.0.1', port, path: incoming.url, method: incoming.method, headers };
    const upstream = request(options, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
    });
    incoming.pipe(upstream).on('error', () => outgoing.destroy());
  }).listen(0, '127.0.0.1');
  afterFile(() => proxy.close().closeAllConnections());
  await once(proxy, 'listening');
  return `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

test.each(['serve', 'stock'] as const)(
  'with scripts off, a form is mended and sent through a proxy that ends TLS (%s)',
  { timeout: 180_000 },
  async (mode) => {
    const port = await freePort();
    const origin = await startProxy(port);
    const env = { ASKWELL_PUBLIC_URL: origin, ASKWELL_TRUST_PROXY: 'loopback' };
    const [server, browser] = await Promise.all([serve({ mode, port, env }), launchBrowser()]);
    const page = await newPage(browser, { scripts: false, ignoreHTTPSErrors: true });
    const origins = new Set<string>();
    page.on('request', (sent) => origins.add(new URL(sent.url()).origin));

    await page.goto(`${origin}/f/note`);
    await fillNote(page, ' ');
    expect(await send(page)).toBe(400);
    await summary(page).waitFor();
    await expectNoteShown(page, ' ');
    await page.getByLabel('Your name').fill('Zoë');
    expect(await send(page)).toBe(303);
    await thanked(page);

    expect([...origins]).toEqual([origin]);
    expect(await server.submissions('note')).toMatchObject([{ channel: 'page', answers: answersOf('Zoë') }]);
  },
);
