import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  Client,
  StreamableHTTPClientTransport,
  UnauthorizedError,
  type OAuthClientProvider,
} from '@modelcontextprotocol/client';
import { expect } from 'vitest';
import { afterFile } from '../support/files.ts';

type TransportOptions = ConstructorParameters<typeof StreamableHTTPClientTransport>[1];

export async function connectClient(url: string, options: TransportOptions) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), options));
  afterFile(() => client.close());
  return {
    client,
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: async (name: string, args: Record<string, unknown> = {}): Promise<any> =>
      (await client.callTool({ name, arguments: args })).structuredContent,
  };
}

export function connectWithToken(url: string, token: string) {
  return connectClient(url, { requestInit: { headers: { Authorization: `Bearer ${token}` } } });
}

/** The app's own listener. Like many, it sends the browser on to another origin. */
export async function startCallback() {
  const answers: URLSearchParams[] = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, url);
    if (pathname === '/callback') {
      answers.push(searchParams);
      response.writeHead(302, { Location: `http://localhost:${port}/done` }).end();
    } else {
      const link = `<a href="${searchParams.get('to')?.replaceAll('&', '&amp;')}">Connect</a>`;
      response.writeHead(200, { 'Content-Type': 'text/html' }).end(pathname === '/start' ? link : 'Done');
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterFile(() => {
    server.close().closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}/callback`;
  /** A page of another site, whose link leads to the address. */
  const startPage = (to: URL) => `http://localhost:${port}/start?to=${encodeURIComponent(to.href)}`;
  return { url, answers, startPage };
}

/** The official client with no token, up to the moment when it would open a browser. */
export async function beginConnecting(url: string, redirectUrl: string, options: TransportOptions = {}) {
  const kept: Record<string, any> = {};
  const save = (name: string) => (value: unknown) => {
    kept[name] = value;
  };
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'Desk <b>assistant</b>', redirect_uris: [redirectUrl] },
    state: () => 'a state & more',
    clientInformation: () => kept.client,
    saveClientInformation: save('client'),
    tokens: () => kept.tokens,
    saveTokens: save('tokens'),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: save('verifier'),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: save('discovery'),
    redirectToAuthorization: save('consentUrl'),
    invalidateCredentials: (name) => save(name)(undefined),
  };
  const transport = new StreamableHTTPClientTransport(new URL(url), { ...options, authProvider });
  await expect(new Client({ name: 'test', version: '1' }).connect(transport)).rejects.toThrow(
    UnauthorizedError,
  );
  return {
    kept,
    consentUrl: kept.consentUrl as URL,
    async finish(answer: URLSearchParams) {
      expect(answer.get('state')).toBe('a state & more');
      await transport.finishAuth(answer);
      return connectClient(url, { ...options, authProvider });
    },
  };
}
