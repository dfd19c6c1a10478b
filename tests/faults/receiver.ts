import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect } from 'vitest';
import type { Submission } from '../../src/engine/submission.ts';
import { afterFile } from '../support/files.ts';
import type { TestServer } from '../support/server.ts';

interface Arrival {
  webhookId: string;
  submission: Submission;
  /** What the receiver answered. */
  status: number;
}

/** Adds a webhook to the form, and receives it as an owner's program would. */
export async function receiveWebhooks(server: TestServer, handle: string) {
  const receiver = { status: 200, arrivals: [] as Arrival[], unverified: [] as string[] };
  const listener = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    // The sender was killed part of the way through.
    if (body === undefined) return;
    const headers = request.headers as Record<string, string>;
    try {
      const { data } = new Webhook(added.stdout.trim()).verify(body, headers) as { data: Submission };
      receiver.arrivals.push({
        webhookId: headers['webhook-id']!,
        submission: data,
        status: receiver.status,
      });
    } catch (error) {
      receiver.unverified.push(String(error));
    }
    response.writeHead(receiver.status).end();
  }).listen(0, '127.0.0.1');
  afterFile(() => listener.close().closeAllConnections());
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  const added = await server.cli(['webhook', 'add', handle, `http://127.0.0.1:${port}/hook`]);
  expect(added.code, added.output).toBe(0);
  return receiver;
}
