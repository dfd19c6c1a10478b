/** `askwell/client`: answers a form on an Askwell server from a browser or Node. It has no dependencies. */
import { formApiPath, PATHS, responsePath } from '../config/urls.ts';
import { AskwellError, createRequest } from './request.ts';
import type { Client, ClientOptions, Receipt } from './types.ts';

export { AskwellError };
export type * from './types.ts';

/** `Answers` and `Assigned` are the form's types, as `askwell types` writes them. */
export function createClient<
  Answers extends object = Record<string, unknown>,
  Assigned extends object = Record<string, string>,
>(options: ClientOptions): Client<Answers, Assigned> {
  const request = createRequest(options);
  const key = encodeURIComponent(options.key);
  const authorization = `Bearer ${key}`;
  const pathOf = (edit: string): string => responsePath(encodeURIComponent(edit));

  return {
    form: ({ locale, signal } = {}) =>
      request(PATHS.describe, { query: { locale }, headers: { authorization }, signal }),

    status: ({ locale, signal } = {}) =>
      request(formApiPath(key, 'status'), { query: { locale }, signal, proof: 'open' }),

    options(field, { query: q, match = {}, limit, offset, locale, version, signal } = {}) {
      const narrowing = Object.entries(match).map(([column, answer]): [string, string[]] => {
        const texts = [answer ?? []].flat().map(String);
        return [`match.${column}`, texts.length > 0 ? texts : ['']];
      });
      const portion = { limit: limit?.toString(), offset: offset?.toString() };
      const query = { field, q, ...Object.fromEntries(narrowing), ...portion, locale, version };
      return request(formApiPath(key, 'options'), { query, signal, proof: 'ok' });
    },

    start: ({ locale, version, start, signal } = {}) =>
      request(formApiPath(key, 'start'), {
        method: 'POST',
        query: { locale, version, start },
        signal,
        proof: 'start',
      }),

    async turn(answers, { locale, version, channel, start, seed, page, resume, signal }) {
      const query = { locale, version, channel, start, seed, page, _resume: resume };
      const call = { method: 'POST', query, answers, signal, proof: 'ok' } as const;
      const reply = await request<Receipt<Assigned> | { ok: true }>(formApiPath(key, 'turn'), call);
      return 'id' in reply ? reply : undefined;
    },

    async submit(answers, { locale, version, channel, start, seed, resume, signal, idempotencyKey } = {}) {
      // `randomUUID` is missing from pages served over plain HTTP.
      const once = idempotencyKey ?? [Date.now(), ...crypto.getRandomValues(new Uint32Array(4))].join('-');
      const headers = { authorization, 'idempotency-key': once };
      const query = { locale, version, channel, start, seed, _resume: resume };
      try {
        return await request(PATHS.submit, { method: 'POST', query, headers, answers, signal });
      } catch (error) {
        if (error instanceof AskwellError) error.idempotencyKey = once;
        throw error;
      }
    },

    save(answers, { locale, version, channel, start, seed, page, resume, signal } = {}) {
      const query = { locale, version, channel, start, seed, page, _resume: resume };
      return request(formApiPath(key, 'later'), { method: 'POST', query, answers, signal, proof: 'resume' });
    },

    restore: (resume, { locale, signal } = {}) =>
      request(formApiPath(key, 'later'), { query: { locale, _resume: resume }, signal, proof: 'resume' }),

    read: (edit, { locale, signal } = {}) => request(pathOf(edit), { query: { locale }, signal }),

    change(edit, answers, { locale, version, revision, signal } = {}) {
      const headers = revision ? { 'if-match': `"${revision}"` } : undefined;
      return request(pathOf(edit), { method: 'PUT', query: { locale, version }, headers, answers, signal });
    },

    cancel: (edit, { locale, signal } = {}) =>
      request(pathOf(edit), { method: 'DELETE', query: { locale }, signal }),
  };
}
