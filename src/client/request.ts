import { API_ROOT } from '../config/urls.ts';
import type { ClientOptions, FieldError } from './types.ts';

export class AskwellError extends Error {
  override name = 'AskwellError';
  /** The HTTP status, or 0 when no answer came. */
  status = 0;
  /** Every faulty field. */
  errors: FieldError[] = [];
  /** How long the server asked to wait. */
  retryAfterMs?: number;
  /** Of a submission: sending it again with this key cannot store it twice. */
  idempotencyKey?: string;
}

interface Call {
  /** Default: GET. */
  method?: string;
  query?: Record<string, string | string[] | undefined>;
  headers?: Record<string, string>;
  answers?: object;
  signal?: AbortSignal;
  /** A key that Askwell's reply has. A login page or a static host can answer 200 too. */
  proof?: 'id' | 'ok' | 'open' | 'start' | 'resume';
}

type Body = Partial<Record<NonNullable<Call['proof']>, unknown>> & { error?: string; errors?: FieldError[] };

const FIRST_WAIT_MS = 300;

function retryAfter(response: Response): number | undefined {
  const value = response.headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}

/** Gives a function that tries a call until it succeeds, or cannot. Every call of the API is safe to repeat. */
export function createRequest(options: ClientOptions): <Reply>(path: string, call: Call) => Promise<Reply> {
  const { retries = 4, timeoutMs = 30_000, maxWaitMs = 60_000, fetch: send = fetch } = options;
  const site = String(options.url).replace(/\/$/, '');
  // An error names no more than this, since a path may hold a secret.
  const root = site + API_ROOT;

  async function attempt(
    address: string,
    init: RequestInit,
    { signal, proof = 'id' }: Call,
  ): Promise<Body | AskwellError> {
    let response: Response;
    let body: Body | undefined;
    try {
      response = await send(address, {
        ...init,
        signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
      });
      const text = await response.text();
      if (response.headers.get('content-type')?.includes('json')) body = JSON.parse(text) as Body;
    } catch (cause) {
      return new AskwellError(`No answer came from ${root}.`, { cause });
    }
    if (response.ok && body?.[proof] !== undefined) return body;
    const { status } = response;
    const message = body?.error ?? `${root} answered ${status}, but not as Askwell does.`;
    return Object.assign(new AskwellError(message), {
      status,
      errors: body?.errors ?? [],
      retryAfterMs: retryAfter(response),
    });
  }

  return async <Reply>(path: string, call: Call) => {
    const { method, query = {}, answers, signal } = call;
    const headers = { ...call.headers, ...(answers && { 'content-type': 'application/json' }) };
    const init = { method, headers, body: JSON.stringify(answers) };
    const search = new URLSearchParams(
      Object.entries(query).flatMap(([name, value]) => [value || []].flat().map((each) => [name, each])),
    ).toString();
    for (let tries = 0; ; tries++) {
      signal?.throwIfAborted();
      const result = await attempt(site + path + (search && `?${search}`), init, call);
      if (!(result instanceof AskwellError)) return result as Reply;
      signal?.throwIfAborted();
      const backoffMs = Math.min(maxWaitMs, FIRST_WAIT_MS * 2 ** tries * (0.5 + Math.random()));
      const { status, retryAfterMs = backoffMs } = result;
      const isTemporary = [0, 408, 429].includes(status) || status >= 500;
      if (!isTemporary || tries >= retries || retryAfterMs > maxWaitMs) throw result;
      await sleep(retryAfterMs, signal);
    }
  };
}
