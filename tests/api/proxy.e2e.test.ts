import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, test } from 'vitest';
import { afterFile } from '../support/files.ts';
import type { Env } from '../support/process.ts';
import { startServer } from '../support/server.ts';
import { apiSite, MODES, postForm } from './fixture.ts';

const PUBLIC = 'https://forms.example';

describe.each(MODES)('behind a proxy that rewrites Host, under the %s server', (mode) => {
  /** Gives a function that posts through the proxy and gives the status. */
  async function behindProxy(env: Env) {
    const { url, port } = await startServer(await apiSite(), { mode, env });
    const forwarded = {
      host: `127.0.0.1:${port}`,
      'x-forwarded-host': 'forms.example',
      'x-forwarded-proto': 'https',
    };
    const proxy = createServer((incoming, outgoing) => {
      const options = { method: incoming.method, headers: { ...incoming.headers, ...forwarded } };
      const upstream = request(url + incoming.url, options, (answer) => {
        answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
      });
      incoming.pipe(upstream);
    }).listen(0, '127.0.0.1');
    afterFile(() => proxy.close());
    await once(proxy, 'listening');
    const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/api/v1/f/note/page`;
    return async (headers: Record<string, string>) => (await postForm(address, 'note=a', headers)).status;
  }

  test('the public URL admits its origin, and forwarded addresses are not believed', async () => {
    const post = await behindProxy({ ASKWELL_PUBLIC_URL: PUBLIC, ASKWELL_RATE_LIMIT: '1/60' });
    expect(await post({ Origin: 'https://other.example' })).toBe(403);
    expect(await post({ Origin: PUBLIC, 'X-Forwarded-For': '192.0.2.1' })).toBe(303);
    expect(await post({ Origin: PUBLIC, 'X-Forwarded-For': '192.0.2.2' })).toBe(429);
  });

  test('a trusted proxy names the origin, and each visitor has a limit of their own', async () => {
    const post = await behindProxy({ ASKWELL_TRUST_PROXY: 'loopback', ASKWELL_RATE_LIMIT: '1/60' });
    expect(await post({ Origin: PUBLIC, 'X-Forwarded-For': '192.0.2.1' })).toBe(303);
    expect(await post({ Origin: PUBLIC, 'X-Forwarded-For': '192.0.2.2' })).toBe(303);
    expect(await post({ Origin: PUBLIC, 'X-Forwarded-For': '192.0.2.3, 192.0.2.2' })).toBe(429);
  });

  test('with no setting, only a browser that vouches for the origin passes', async () => {
    const post = await behindProxy({});
    expect(await post({ Origin: PUBLIC })).toBe(403);
    expect(await post({ Origin: PUBLIC, 'Sec-Fetch-Site': 'same-origin' })).toBe(303);
  });
});
