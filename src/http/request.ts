/** What a request says outside its body. */
import { unescape } from 'node:querystring';
import { HOME_PARAMETER, PREFIX, type Addressing } from '../config/urls.ts';
import type { Definition } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { KEY_PARAMETER } from '../engine/opening.ts';
import { isSeed } from '../engine/shuffle.ts';
import { CHANNELS, type Channel } from '../engine/submission.ts';
import { Refusal } from '../errors/refusal.ts';
import type { FormName } from '../intake/find-form.ts';
import type { Declared } from '../intake/post.ts';
import { encodingOf } from './body/bytes.ts';
import type { AppContext } from './context.ts';

/** Over plain HTTP a browser sends no `Sec-Fetch-Mode`. */
export function isNavigation(request: Request): boolean {
  const { headers } = request;
  const asksForPage = !!headers.get('accept')?.includes('text/html') && encodingOf(request) !== 'json';
  return headers.get('sec-fetch-mode') === 'navigate' || asksForPage;
}

function keyInHeaders({ headers }: Request): string | undefined {
  const key = /^Bearer +(.+)/i.exec(headers.get('authorization') ?? '')?.[1] ?? headers.get('x-forma-key');
  // A header cannot carry every handle, so a key is percent-encoded there as in a path.
  return key ? unescape(key) : undefined;
}

/** A page has its key in its link. A static page cannot put it in its form, but the browser names the link as the referrer. */
export function keyInLink(request: Request): string {
  const from = (address: string | null): string | null | undefined =>
    URL.parse(address ?? '')?.searchParams.get(KEY_PARAMETER);
  return from(request.url) ?? from(request.headers.get('referer')) ?? '';
}

export function formNameIn({ req }: AppContext): FormName {
  return { key: req.param('key') ?? keyInHeaders(req.raw), keyInLink: () => keyInLink(req.raw) };
}

/** The header's draft standard puts the key in quotes; most clients leave them out. */
function idempotencyKey({ headers }: Request): string | undefined {
  const key = headers.get('idempotency-key')?.replace(/^"(.*)"$/, '$1');
  if (key && key.length > LIMITS.idempotencyKeyLength) {
    throw new Refusal(
      400,
      `The Idempotency-Key is over the limit of ${LIMITS.idempotencyKeyLength} characters.`,
    );
  }
  return key || undefined;
}

/** It is in the query, so that the body holds only answers. */
export function declaredIn({ req }: AppContext): Declared {
  const { version, locale, channel, seed, start } = req.query();
  if (channel && !CHANNELS.includes(channel as Channel)) {
    throw new Refusal(400, `The channel must be one of ${CHANNELS.join(', ')}.`);
  }
  return {
    version,
    locale,
    channel: (channel || undefined) as Channel | undefined,
    seed: isSeed(seed) ? seed : undefined,
    // It goes into a page's address again.
    start: start ? encodeURIComponent(start.slice(0, 64).toWellFormed()) : undefined,
    idempotencyKey: idempotencyKey(req.raw),
  };
}

/**
 * The static site that a request says it began on, if the form lists it. Its own pages give a path,
 * because one build may be served from several origins. The server's pages pass on the whole address.
 */
export function homeOf(request: Request, form: Definition): Addressing | undefined {
  const given = form.origins.length > 0 && new URL(request.url).searchParams.get(HOME_PARAMETER);
  if (!given) return undefined;
  const url = URL.parse(given) ?? URL.parse(given, request.headers.get('origin') ?? '');
  const [, base, slash] = /^(.*)\/f(\/?)$/.exec(url?.pathname ?? '') ?? [];
  if (!url || base === undefined || !form.origins.includes(url.origin)) return undefined;
  const prefix = url.hash.slice(1);
  return {
    base: url.origin + base,
    trailingSlash: slash ? 'always' : 'ignore',
    ...(PREFIX.test(prefix) && { prefix }),
  };
}
