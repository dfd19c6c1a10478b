import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import mime from 'mime';
import type { StaticFile } from './file-index.ts';

/** One encoding of a file, with its headers ready for `writeHead`. */
export interface Variant {
  body: Buffer;
  headers: string[];
}

export interface CachedFile {
  etag: string;
  /** For a 304, which has no content headers. */
  headers: string[];
  identity: Variant;
  br?: Variant;
  gzip?: Variant;
}

export type FileCache = LRUCache<StaticFile, CachedFile>;

export interface Content {
  body: Buffer;
  /** Its media type, with no charset. */
  type: string;
  headers: Record<string, string>;
}

const MEBIBYTE = 1024 * 1024;
const CACHE_BYTES = 64 * MEBIBYTE;
/** Above this, brotli's best quality would keep the first visitor waiting for a second or more. */
const BEST_QUALITY_BYTES = MEBIBYTE / 2;
const COMPRESSIBLE = /^text\/|[/+](json|xml)$|^application\/wasm$|^font\/(ttf|otf)$/;

const ACCEPTS_BROTLI = /\bbr\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;

/** By a request's If-None-Match and Accept-Encoding. Nothing, where the browser has the file. */
export function bestVariant(file: CachedFile, known = '', accepted = ''): Variant | undefined {
  if (known.includes(file.etag.slice('W/'.length))) return undefined;
  return (
    (ACCEPTS_BROTLI.test(accepted) && file.br) || (ACCEPTS_GZIP.test(accepted) && file.gzip) || file.identity
  );
}

export function createFileCache<Key extends object | string>(
  read: (key: Key) => Promise<Content>,
): LRUCache<Key, CachedFile> {
  return new LRUCache<Key, CachedFile>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ identity, br, gzip }) =>
      [identity, br, gzip].reduce((bytes, variant) => bytes + (variant?.body.length ?? 0), 1024),
    fetchMethod: async (key) => encode(await read(key)),
    // A file that is evicted while it loads is still owed to the request that waits for it.
    ignoreFetchAbort: true,
  });
}

/** Other files are streamed from disk by Astro's adapter. */
export function isCacheable(file: StaticFile): boolean {
  const type = mime.getType(file.pathname);
  return type !== null && file.size <= (COMPRESSIBLE.test(type) ? 8 * MEBIBYTE : MEBIBYTE / 2);
}

/** One file at a time, so that requests keep a core and the thread pool. Stops before it would evict. */
export async function warm(cache: FileCache, files: StaticFile[], signal: AbortSignal): Promise<void> {
  for (const file of files) {
    if (signal.aborted || cache.calculatedSize > CACHE_BYTES / 2) return;
    if (isCacheable(file)) await cache.fetch(file);
  }
}

async function encode({ body, type, headers: own }: Content): Promise<CachedFile> {
  const compressible = COMPRESSIBLE.test(type);
  // Weak, because the encodings share it.
  const etag = `W/"${hash('sha256', body, 'base64url').slice(0, 22)}"`;
  const headers = [
    ...Object.entries(own).flat(),
    ...['ETag', etag],
    ...(compressible ? ['Vary', 'Accept-Encoding'] : []),
  ];
  const variant = (bytes: Buffer, ...more: string[]): Variant => ({
    body: bytes,
    headers: [
      ...headers,
      ...['Content-Type', type.startsWith('text/') ? `${type}; charset=utf-8` : type],
      ...['Content-Length', String(bytes.length)],
      ...more,
    ],
  });
  const cached: CachedFile = { etag, headers, identity: variant(body) };
  if (!compressible) return cached;
  const params = { [constants.BROTLI_PARAM_QUALITY]: body.length <= BEST_QUALITY_BYTES ? 11 : 6 };
  const encoded = {
    br: await promisify(brotliCompress)(body, { params }),
    gzip: await promisify(gzip)(body, { level: 9 }),
  };
  for (const coding of ['br', 'gzip'] as const) {
    // A small result is a slice of zlib's 16 kB buffer; the copy lets that go.
    const bytes = Buffer.from(encoded[coding]);
    if (bytes.length < body.length) cached[coding] = variant(bytes, 'Content-Encoding', coding);
  }
  return cached;
}
