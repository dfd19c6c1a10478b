import { setTimeout as sleep } from 'node:timers/promises';
import { AwsV4Signer } from 'aws4fetch';
import type { Bucket } from '../../config/bucket.ts';

interface BucketRequest {
  method: string;
  id: string;
  /** A blob can be read again, so every attempt sends all of it. */
  body?: Blob;
}

/** Time for the largest file to cross a slow link to the bucket. */
const PUT_MS = 10 * 60_000;
const ANSWER_MS = 30_000;

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 20_000;
const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
/** S3 sends `RequestTimeout` with a 400. */
const TRANSIENT_CODES = new Set(['RequestTimeout', 'SlowDown', 'InternalError']);

/** The bucket answered, and would answer the same again. */
class LastingError extends Error {}

async function attempt(bucket: Bucket, { method, id, body }: BucketRequest): Promise<Response> {
  const url = bucket.url + id;
  const { headers } = await new AwsV4Signer({ ...bucket, service: 's3', method, url }).sign();
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), body ? PUT_MS : ANSWER_MS);
  try {
    const response = await fetch(url, { method, headers, body, redirect: 'manual', signal: patience.signal });
    // A download then goes at its reader's pace.
    if (response.ok && method === 'GET') return response;
    const code = /<Code>(\w+)</.exec(await response.text())?.[1] ?? '';
    if (response.ok || (method === 'DELETE' && code === 'NoSuchKey')) return response;
    const message = `The bucket answered a ${method} with ${response.status} ${code}`.trim();
    const isTransient = TRANSIENT_STATUSES.has(response.status) || TRANSIENT_CODES.has(code);
    throw isTransient ? new Error(message) : Object.assign(new LastingError(message), { code });
  } finally {
    clearTimeout(timer);
  }
}

/** Tries again as the standard mode of AWS's SDKs does. Each request names its file, so a repeat does no harm. */
export async function askBucket(bucket: Bucket, request: BucketRequest): Promise<Response> {
  for (let made = 1; ; made++) {
    try {
      return await attempt(bucket, request);
    } catch (error) {
      if (error instanceof LastingError || made >= bucket.attempts) throw error;
    }
    // At random, so that requests that failed together do not return together.
    await sleep(Math.random() * Math.min(FIRST_WAIT_MS * 2 ** (made - 1), LONGEST_WAIT_MS));
  }
}
