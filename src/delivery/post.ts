import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { isPublicAddress, PrivateAddressError, publicLookup } from './public-addresses.ts';
import type { SendResult } from './leases.ts';

interface PostOptions {
  body: string;
  headers?: Record<string, string>;
  signal: AbortSignal;
  allowPrivate: boolean;
}

/** A reply is read only so that its connection can be used again. Past either bound, the connection is closed. */
const LONGEST_REPLY_BYTES = 65_536;
const LONGEST_REPLY_MS = 1000;

/** Below the five seconds after which many servers close an idle connection. */
const IDLE_MS = 4000;

function agents(lookup?: LookupFunction): Record<string, http.Agent> {
  const options = { keepAlive: true, timeout: IDLE_MS, lookup };
  return { 'http:': new http.Agent(options), 'https:': new https.Agent(options) };
}

const GUARDED = agents(publicLookup);
const UNGUARDED = agents();

function discard(response: IncomingMessage): void {
  let bytes = 0;
  const patience = setTimeout(() => response.destroy(), LONGEST_REPLY_MS);
  response.on('close', () => clearTimeout(patience));
  response.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > LONGEST_REPLY_BYTES) response.destroy();
  });
}

function resultOf({ statusCode: status = 0, headers }: IncomingMessage): SendResult {
  const summary = `HTTP ${status}`;
  if (status >= 200 && status < 300) return { result: 'delivered', summary };
  if (status >= 300 && status < 400)
    return { result: 'failed', summary: `${summary}: redirects are not followed` };
  return { result: status === 410 ? 'gone' : 'failed', summary, retryAfter: headers['retry-after'] };
}

export async function postJson(
  target: string,
  { body, headers, signal, allowPrivate }: PostOptions,
): Promise<SendResult> {
  const url = new URL(target);
  const host = urlToHttpOptions(url).hostname!;
  // A socket looks up only names.
  if (!allowPrivate && isIP(host) && !isPublicAddress(host)) throw new PrivateAddressError();
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = {
      method: 'POST',
      agent: (allowPrivate ? UNGUARDED : GUARDED)[url.protocol],
      headers: { 'Content-Type': 'application/json', 'User-Agent': 'Askwell', ...headers },
      signal,
    };
    (url.protocol === 'https:' ? https : http)
      .request(url, options, resolve)
      .on('error', reject)
      // After a reply such as 101, a request closes with neither a response nor an error.
      .on('close', () => reject(Object.assign(new Error('No response'), { code: 'ECONNRESET' })))
      .end(body);
  });
  discard(response);
  return resultOf(response);
}
