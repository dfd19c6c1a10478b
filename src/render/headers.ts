import { hash } from 'node:crypto';
import { fieldsOf, type Definition } from '../engine/form.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import type { Site, SiteContext } from '../config/site.ts';

export interface PagePolicy {
  /** The forms on the page. */
  forms: Definition[];
  /** The page's text, if Askwell wrote all of it and so can forbid whatever it does not use. */
  ownHtml?: string;
  /** The policy is one rule for many such pages, so it cannot name this page's inline style. */
  shared?: boolean;
}

/** A post without scripts carries the link's query only in its Referer. This shows it to the page's own origin. */
export const PRIVATE_REFERRER = 'strict-origin-when-cross-origin';

/** This shows it to an `endpoint` too. */
export const FULL_REFERRER = 'no-referrer-when-downgrade';

/** For an address with a secret in it. Under `no-referrer` a form's post would name no origin, and be refused. */
export const SECRET_REFERRER = 'strict-origin';

/** For any file that is not a page. */
export const FILE_HEADERS = { 'X-Content-Type-Options': 'nosniff' } as const;

/** Opened at its own address, an SVG is a document. In this sandbox it has no origin, and can run and fetch nothing. */
export const PICTURE_HEADERS = {
  ...FILE_HEADERS,
  'Content-Security-Policy':
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
} as const;

/** The Cache-Control of a file that is named by its content. */
export const IMMUTABLE = 'public, max-age=31536000, immutable';

export const API_HEADERS = { ...FILE_HEADERS, 'Cache-Control': 'no-store' } as const;

/** The one policy for HTML responses. Callers keep any header that the site has set itself. */
export function pageHeaders(context: SiteContext, page: PagePolicy): Record<string, string> {
  const { site } = context;
  const { forms, ownHtml, shared } = page;
  const token = site.originTrialToken;
  const style = ownHtml && /<style>(.*?)<\/style>/s.exec(ownHtml)?.[1];
  const agents = allowsAgents(context, forms);
  const toolOrigins = new Set(forms.filter((form) => hasTools(site, form)).flatMap((form) => form.origins));
  const allowlist = agents ? ['self', ...[...toolOrigins].map((origin) => `"${origin}"`)] : [];
  const inlineStyle = shared ? "'unsafe-inline'" : style && styleHash(style);
  const directives = ownHtml === undefined ? [] : ownDirectives(site, inlineStyle);
  if (forms.length > 0) directives.push(frameAncestors(forms));
  return {
    ...(agents && token ? { 'Origin-Trial': token } : {}),
    'Permissions-Policy': `tools=(${allowlist.join(' ')})`,
    'Origin-Agent-Cluster': '?1',
    ...FILE_HEADERS,
    'Referrer-Policy': needsFullReferrer(site, page) ? FULL_REFERRER : PRIVATE_REFERRER,
    ...(directives.length === 0 ? {} : { 'Content-Security-Policy': directives.join('; ') }),
  };
}

/** A site's own page may load from anywhere, so it gives its query away only for a form that depends on it. */
export function needsFullReferrer({ endpoint }: Site, { forms, ownHtml }: PagePolicy): boolean {
  if (!endpoint) return false;
  return (
    ownHtml !== undefined ||
    forms.some(
      (form) =>
        !!(form.access ?? form.editable ?? form.resume) ||
        fieldsOf(form).some(({ type }) => ANSWER_TYPES[type]?.isFromLink),
    )
  );
}

/** A page without a form follows the whole site, because a client-side router may bring a form into it. */
export function allowsAgents({ site, catalogue }: SiteContext, forms: Definition[]): boolean {
  if (forms.length > 0) return forms.some((form) => hasTools(site, form));
  return site.agents !== 'off' || catalogue.all().some((form) => hasTools(site, form));
}

/** The site's own options may turn on the tools of any form. */
function hasTools(site: Site, form: Definition): boolean {
  return site.hasToolOptions ?? (form.agents ?? site.agents) !== 'off';
}

/** A frame shows every form on the page, so each of them must name the origin. */
function frameAncestors(forms: Definition[]): string {
  const shared = forms.map((form) => new Set(form.origins)).reduce((a, b) => a.intersection(b));
  return ["frame-ancestors 'self'", ...shared].join(' ');
}

export function styleHash(style: string): string {
  return `'sha256-${hash('sha256', style, 'base64')}'`;
}

/** No `form-action`: browsers apply it to the redirect after a post, and an ending may lead anywhere. */
export function ownDirectives({ endpoint, hasStylesheet }: Site, inlineStyle?: string): string[] {
  const server = endpoint ? ` ${new URL(endpoint).origin}` : '';
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self'${inlineStyle ? ` ${inlineStyle}` : ''}`,
    `img-src 'self' data: https:${server}`,
    ...(hasStylesheet ? ["font-src 'self' data:"] : []),
    `connect-src 'self'${server}`,
    "base-uri 'none'",
  ];
}
