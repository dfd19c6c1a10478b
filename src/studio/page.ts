import { h, type Child } from 'hastscript';
import { parse, serialize } from 'hono/utils/cookie';
import { stringify } from '../markup/stringify.ts';
import { assetUrl, PATHS } from '../config/urls.ts';
import { pageHeaders } from '../render/headers.ts';
import { formHeader, topBar } from './navigation.ts';
import type { FormVisit, Visit, WorkspaceVisit } from './route.ts';
import { Refusal } from '../errors/refusal.ts';
import { problem } from './widgets.ts';
import { inZone, zoneOf } from './zone.ts';

export type Faults = Record<string, string | undefined>;

export interface PageOptions {
  title: string;
  /** On a form's page: the path of its tab. The form's name is then the `<h1>`, and the content starts at `<h2>`. */
  tab?: string;
  /** Beside the title. */
  actions?: Child;
  /** By the id of their control. They are listed first, and make the status 400. */
  faults?: Faults;
  /** It gives the status and any further headers. */
  refusal?: Refusal;
  status?: number;
  narrow?: boolean;
  /** For people with no account: it has no way into the Studio, and reads no cookie. */
  isForGuests?: boolean;
}

const FLASH = 'askwell-done';

/** No inline script or style, so nothing that a stranger typed could run even if it escaped. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
  "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

function flashCookie({ services }: Visit, message: string): string {
  const path = services.site.base + PATHS.studio;
  return serialize(FLASH, message, { path, httpOnly: true, sameSite: 'Strict', maxAge: message ? 60 : 0 });
}

/** Gives a refusal in place of the result, so that a form can show it beside what was typed. */
export async function orRefusal<Result>(work: () => Promise<Result>): Promise<Result | Refusal> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** After a post. `done` is shown once, at the top of the next page. */
export function redirect(visit: Visit, location: string, done?: string): Response {
  const headers = new Headers({ Location: location });
  if (done) headers.append('Set-Cookie', flashCookie(visit, done.slice(0, 300).toWellFormed()));
  return new Response(null, { status: 303, headers });
}

export function page(
  visit: Visit & Partial<WorkspaceVisit & FormVisit>,
  options: PageOptions,
  ...content: Child[]
): Response {
  const { title, tab, actions, faults = {}, refusal, narrow, isForGuests } = options;
  const listed = Object.entries(faults).flatMap(([id, text]) =>
    text ? h('p', h('a', { href: `#${id}` }, text)) : [],
  );
  const status = options.status ?? refusal?.status ?? (listed.length > 0 ? 400 : 200);
  const { site } = visit.services;
  const { script, style } = site.studio!;
  const done = !isForGuests && parse(visit.request.headers.get('cookie') ?? '', FLASH)[FLASH];
  const heading =
    tab === undefined ? [h('div.title', h('h1', title), actions)] : formHeader(visit as FormVisit, tab);
  const fullTitle = [
    (status === 400 ? 'Error: ' : '') + title,
    visit.form?.name,
    !isForGuests && 'Askwell Studio',
  ]
    .filter(Boolean)
    .join(' – ');
  const head = h(
    'head',
    h('meta', { charSet: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width,initial-scale=1' }),
    h('meta', { name: 'robots', content: 'noindex' }),
    h('title', fullTitle),
    h('link', { rel: 'icon', href: 'data:,' }),
    h('link', { rel: 'stylesheet', href: assetUrl(site, style) }),
    h('script', { type: 'module', src: assetUrl(site, script) }),
  );
  const body = h(
    'body',
    { dataWorkspace: visit.workspaceUrl?.(), dataRole: visit.role, dataZone: zoneOf(visit) },
    isForGuests ? null : [h('a.skip', { href: '#content' }, 'Skip to the content'), topBar(visit)],
    h(
      'main#content',
      { className: narrow ? ['narrow'] : undefined },
      ...heading,
      done ? h('p.notice.done', { role: 'status' }, done) : null,
      listed.length > 0 ? problem(listed) : null,
      ...inZone(visit, content),
    ),
  );
  const html = stringify([{ type: 'doctype' }, h('html', { lang: 'en' }, head, body)]);
  const headers = new Headers({
    ...pageHeaders(visit.services, { forms: [] }),
    ...refusal?.details.headers,
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': POLICY,
    // Addresses here hold searches and single-use tokens.
    'Referrer-Policy': 'same-origin',
  });
  if (done) headers.append('Set-Cookie', flashCookie(visit, ''));
  return new Response(html, { status, headers });
}
