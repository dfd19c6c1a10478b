import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { beforeEach, expect, test } from 'vitest';
import { makeCertificate } from '../support/certificate.ts';
import { afterFile } from '../support/files.ts';
import { RETURN, startOauth } from './in-process.ts';

const { services, send, post, toolsOf, signIn } = await startOauth();
const owner = await signIn('owner');

const certificate = await makeCertificate();
const trusted = getCACertificates();
setDefaultCACertificates([certificate.cert]);

const replies = new Map<string, (response: ServerResponse) => void>();
let connections = 0;
const server = createServer(certificate, (request, response) => replies.get(request.url!)!(response));
server.on('connection', () => connections++);
await once(server.listen(0, 'localhost'), 'listening');
const { port } = server.address() as AddressInfo;
afterFile(() => {
  setDefaultCACertificates(trusted);
  server.close().closeAllConnections();
});

/** Gives the client's id. */
function publish(changes: object = {}, status = 200, headers = {}) {
  const path = `/client-${replies.size}.json`;
  const client_id = `https://localhost:${port}${path}`;
  const document = { client_id, client_name: 'Published app', redirect_uris: [RETURN], ...changes };
  replies.set(path, (response) => response.writeHead(status, headers).end(JSON.stringify(document)));
  return client_id;
}

const pageFor = async (id: string, changes = {}) => (await owner.ask(id, changes).show()).text();

beforeEach(() => {
  connections = 0;
  services.settings.allowPrivateWebhooks = true;
});

test('a client connects by the address of its document, which is fetched once', async () => {
  const id = publish();
  expect(await pageFor(id)).toMatch(new RegExp(`Published app.*As localhost:${port} names it`));
  expect(await pageFor(id, { redirect_uri: 'https://other.example/' })).toContain('not one that the app has');
  const tokens = await post('token', await owner.ask(id).allow());
  expect(await toolsOf(tokens.access_token)).toContain('list_forms');
  const refresh = { grant_type: 'refresh_token', client_id: id, refresh_token: tokens.refresh_token };
  expect(await post('token', refresh)).toMatchObject({ status: 200 });
  expect(connections).toBe(1);
});

test('a document that forbids caching is fetched each time', async () => {
  const id = publish({}, 200, { 'Cache-Control': 'no-store' });
  for (let count = 0; count < 2; count++) await pageFor(id);
  expect(connections).toBe(2);
});

test('nothing is fetched from a private address, or for someone who is not signed in', async () => {
  const id = publish();
  expect((await send(`/studio/authorize?client_id=${id}`)).status).toBe(303);
  expect(await pageFor(id.replace('https:', 'http:'))).toContain('not registered here');
  services.settings.allowPrivateWebhooks = false;
  for (const each of [id, id.replace('localhost', '127.0.0.1')])
    expect(await pageFor(each)).toContain('its address is private');
  expect(connections).toBe(0);
});

test.each([
  ['not its own address', () => publish({ client_id: 'https://app.example/client.json' })],
  ['no client_name', () => publish({ client_name: ' ' })],
  ['must be none', () => publish({ token_endpoint_auth_method: 'client_secret_post' })],
  ['over 16 KiB', () => publish({ padding: 'x'.repeat(20_000) })],
  ['HTTP 302', () => publish({}, 302, { Location: publish() })],
  ['fault at redirect_uris', () => publish({ redirect_uris: null })],
])('a faulty document is refused: %s', async (cause, make) => {
  expect(await pageFor(make())).toContain(cause);
  expect(connections).toBe(1);
});
