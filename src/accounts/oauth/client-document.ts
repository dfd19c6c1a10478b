/** A client whose id is the https address of its own metadata. */
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { isIP } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { LRUCache } from 'lru-cache';
import { isPublicAddress, PrivateAddressError, publicLookup } from '../../delivery/public-addresses.ts';
import { createLimiter } from '../../services/limiter.ts';
import type { Services } from '../../services/services.ts';
import type { OauthClient } from '../../store/oauth/clients.ts';
import { invalidMetadata, METADATA_BYTES, readClientMetadata } from './client-metadata.ts';
import { OauthRefusal, tooOften } from './protocol.ts';

const PATIENCE_MS = 5000;
const CACHE_SECONDS = { unstated: 300, most: 3600 };

const cache = new LRUCache<string, OauthClient>({ max: 200 });
const byPerson = createLimiter('oauth-document', 60, 10 * 60);

/** It has a path, and is spelled as it will be fetched, so that the host shown is the host asked. */
export function isDocumentId(id: string): boolean {
  const url = id.length <= 1000 ? URL.parse(id) : null;
  if (url?.protocol !== 'https:' || url.href !== id) return false;
  return url.pathname !== '/' && !url.username && !url.password && !id.includes('#');
}

function unreadable(url: URL, reason: string): OauthRefusal {
  return invalidMetadata(`The metadata document of the app at ${url.host} cannot be read: ${reason}.`);
}

function reasonFor(error: unknown): string {
  if (error instanceof PrivateAddressError) return 'its address is private';
  const { name, code } = error as NodeJS.ErrnoException;
  return name === 'AbortError'
    ? `it took over ${PATIENCE_MS / 1000} seconds`
    : `the request failed (${code})`;
}

function cacheSeconds({ headers }: IncomingMessage): number {
  const control = headers['cache-control'] ?? '';
  if (/\bno-(store|cache)\b/i.test(control)) return 0;
  return Math.min(
    Number(/\bmax-age=(\d+)/i.exec(control)?.[1] ?? CACHE_SECONDS.unstated),
    CACHE_SECONDS.most,
  );
}

/** It follows no redirect, and reaches only the addresses that a webhook may. */
async function download(url: URL, allowPrivate: boolean): Promise<{ bytes: Buffer; seconds: number }> {
  const host = urlToHttpOptions(url).hostname!;
  // A socket looks up only names.
  if (!allowPrivate && isIP(host) && !isPublicAddress(host)) throw new PrivateAddressError();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const request = https.get(url, {
    agent: false,
    lookup: allowPrivate ? undefined : publicLookup,
    headers: { Accept: 'application/json', 'User-Agent': 'Askwell' },
    signal,
  });
  // A failure after the head has come reaches the reader of the body too.
  request.on('error', () => undefined);
  try {
    const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
    if (response.statusCode !== 200) throw unreadable(url, `the reply was HTTP ${response.statusCode}`);
    let bytes = Buffer.alloc(0);
    for await (const chunk of response) {
      bytes = Buffer.concat([bytes, chunk as Buffer]);
      if (bytes.length > METADATA_BYTES) throw unreadable(url, `it is over ${METADATA_BYTES / 1024} KiB`);
    }
    return { bytes, seconds: cacheSeconds(response) };
  } finally {
    request.destroy();
  }
}

/** Only a person who is signed in makes the server fetch one. */
export async function clientFromDocument(
  services: Pick<Services, 'store' | 'log' | 'settings'>,
  id: string,
  personId: string,
): Promise<OauthClient> {
  const cached = cache.get(id);
  if (cached) return cached;
  const wait = await byPerson.spend(services, personId);
  if (wait > 0) throw tooOften('apps were looked up', wait);

  const url = new URL(id);
  const { bytes, seconds } = await download(url, services.settings.allowPrivateWebhooks).catch(
    (error: unknown) => {
      throw error instanceof OauthRefusal ? error : unreadable(url, reasonFor(error));
    },
  );
  const { id: stated, name, redirectUris, authMethods } = readClientMetadata(bytes);
  if (stated !== id) throw unreadable(url, 'its client_id is not its own address');
  if (!name) throw unreadable(url, 'it has no client_name');
  if (authMethods.length > 0 && !authMethods.includes('none'))
    throw unreadable(url, 'its token_endpoint_auth_method must be none');
  const client = { id, name, redirectUris };
  if (seconds > 0) cache.set(id, client, { ttl: seconds * 1000 });
  return client;
}
