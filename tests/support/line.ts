import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterFile } from './files.ts';
import { HOST } from './ports.ts';

export type Line = Awaited<ReturnType<typeof startLine>>;

/**
 * The network between a browser and a server, as a proxy that can hold or lose traffic. It serves any browser,
 * and leaves its caches alone, which Playwright's routing does not.
 */
export async function startLine(server: { port: number }) {
  let held: { pattern: RegExp; released: Promise<unknown> } | undefined;
  const line = {
    url: '',
    /** While set, each post is cut off: before the server has it, or after. */
    loses: undefined as 'requests' | 'replies' | undefined,
    /** How many requests are on their way, there or back. */
    carrying: 0,
    /** How many replies are being held. */
    waiting: 0,
    /** Holds the replies to requests such as `POST /path` until the returned function is called. */
    hold(pattern: RegExp) {
      const { promise, resolve } = Promise.withResolvers<undefined>();
      held = { pattern, released: promise };
      return () => {
        held = undefined;
        resolve(undefined);
      };
    },
  };

  async function carry(incoming: IncomingMessage, outgoing: ServerResponse) {
    const { method, url: path, headers } = incoming;
    const loses = method === 'POST' && line.loses;
    const body = await buffer(incoming);
    if (loses === 'requests') return outgoing.destroy();
    const onward = request({ host: HOST, port: server.port, method, path, headers, agent: false }).end(body);
    const [reply] = (await once(onward, 'response')) as [IncomingMessage];
    const content = await buffer(reply);
    if (loses === 'replies') return outgoing.destroy();
    if (held?.pattern.test(`${method} ${path}`)) {
      line.waiting++;
      await held.released;
      line.waiting--;
    }
    return outgoing.writeHead(reply.statusCode!, reply.headers).end(content);
  }

  const proxy = createServer((incoming, outgoing) => {
    line.carrying++;
    carry(incoming, outgoing)
      .catch(() => outgoing.destroy())
      .finally(() => line.carrying--);
  });
  // A browser that reuses a connection just as it closes would see a fault that no test asked for.
  proxy.keepAliveTimeout = 0;
  await once(proxy.listen(0, HOST), 'listening');
  afterFile(() => proxy.close().closeAllConnections());
  line.url = `http://${HOST}:${(proxy.address() as AddressInfo).port}`;
  return line;
}
