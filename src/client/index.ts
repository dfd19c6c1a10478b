/** `askwell/client`: submits to an Askwell server from a browser or Node. It has no dependencies. */
import { API_ROOT, PATHS } from '../config/urls.ts';

export interface ClientOptions {
  /** The site's address, with its base if it has one. */
  url: string | URL;
  /** A public form's handle, an issued key or an invitation. */
  key: string;
  /** Further tries after a network failure, a time-out, 408, 429 or a 5xx. Default: 4. */
  retries?: number;
  /** For each try. Default: 30,000. */
  timeoutMs?: number;
  /** A `Retry-After` longer than this ends the tries. Default: 60,000. */
  maxWaitMs?: number;
  fetch?: typeof fetch;
}

export interface RequestOptions {
  locale?: string;
  signal?: AbortSignal;
}

export interface SubmitOptions extends RequestOptions {
  /** The `version` from `form()`, so that the answers are judged by the definition that the person saw. */
  version?: string;
  channel?: 'page' | 'agent' | 'api';
  /** Made for you if absent. Pass the one from an error to try the same response again later. */
  idempotencyKey?: string;
}

export interface FieldError {
  /** Such as `email` or `guests[1].name`. */
  field: string;
  code: string;
  message: string;
}

export interface FieldDescription {
  key: string;
  type: string;
  label: string;
  hint?: string;
  required: boolean;
  when?: string;
  options?: { value: string; label: string }[];
  fields?: FieldDescription[];
  [key: string]: unknown;
}

export interface FormDescription {
  id: string;
  name: string;
  kind: 'survey' | 'feedback';
  version: string;
  locale: string;
  locales: string[];
  fields: FieldDescription[];
  /** JSON Schema. */
  schema: Record<string, unknown>;
}

export interface Receipt {
  ok: true;
  id: string;
  /** Answers that logic hid, which were not stored. */
  ignored?: string[];
}

export interface Client<Answers> {
  form(options?: RequestOptions): Promise<FormDescription>;
  /** Resolves only when the answers are stored. Rejects with an `AskwellError`, or with the signal's reason. */
  submit(answers: Answers, options?: SubmitOptions): Promise<Receipt>;
}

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

/** `Answers` is the form's type, as `askwell types` writes it. */
export function createClient<Answers extends object = Record<string, unknown>>(
  options: ClientOptions,
): Client<Answers> {
  const { retries = 4, timeoutMs = 30_000, maxWaitMs = 60_000, fetch: send = fetch } = options;
  const site = String(options.url).replace(/\/$/, '');
  const root = site + API_ROOT;
  const authorization = `Bearer ${encodeURIComponent(options.key)}`;

  async function attempt(address: string, init: RequestInit, signal?: AbortSignal): Promise<unknown> {
    let response: Response;
    let body: { id?: string; error?: string; errors?: FieldError[] } | undefined;
    try {
      response = await send(address, {
        ...init,
        signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
      });
      const text = await response.text();
      if (response.headers.get('content-type')?.includes('json')) body = JSON.parse(text) as typeof body;
    } catch (cause) {
      return new AskwellError(`No answer came from ${root}.`, { cause });
    }
    // A login page or a static host can answer 200 too.
    if (response.ok && body?.id) return body;
    const { status } = response;
    const message = body?.error ?? `${root} answered ${status}, but not as Askwell does.`;
    return Object.assign(new AskwellError(message), {
      status,
      errors: body?.errors ?? [],
      retryAfterMs: retryAfter(response),
    });
  }

  async function request(
    path: string,
    query: Record<string, string | undefined>,
    init: RequestInit,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const search = new URLSearchParams(
      Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]),
    ).toString();
    for (let tries = 0; ; tries++) {
      signal?.throwIfAborted();
      const result = await attempt(site + path + (search && `?${search}`), init, signal);
      if (!(result instanceof AskwellError)) return result;
      signal?.throwIfAborted();
      const backoffMs = Math.min(maxWaitMs, FIRST_WAIT_MS * 2 ** tries * (0.5 + Math.random()));
      const { status, retryAfterMs = backoffMs } = result;
      const isTemporary = [0, 408, 429].includes(status) || status >= 500;
      if (!isTemporary || tries >= retries || retryAfterMs > maxWaitMs) throw result;
      await sleep(retryAfterMs, signal);
    }
  }

  return {
    form: async ({ locale, signal } = {}) =>
      (await request(PATHS.describe, { locale }, { headers: { authorization } }, signal)) as FormDescription,

    async submit(answers, { locale, version, channel, signal, idempotencyKey } = {}) {
      // `randomUUID` is missing from pages served over plain HTTP.
      const key = idempotencyKey ?? [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join('-');
      const headers = { authorization, 'content-type': 'application/json', 'idempotency-key': key };
      const init = { method: 'POST', headers, body: JSON.stringify(answers) };
      try {
        return (await request(PATHS.submit, { locale, version, channel }, init, signal)) as Receipt;
      } catch (error) {
        if (error instanceof AskwellError) error.idempotencyKey = key;
        throw error;
      }
    },
  };
}
