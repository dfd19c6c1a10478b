import { hash } from 'node:crypto';
import type { Definition } from '../engine/form.ts';
import type { Site } from './site.ts';

export interface PagePolicy {
  /** The forms on the page. */
  forms: Definition[];
  /** Replaces the site's origin-trial token. */
  token?: string;
  /** The page's text, if Askwell wrote all of it and so can forbid whatever it does not use. */
  ownHtml?: string;
}

type PolicySite = Pick<Site, 'agents' | 'originTrialToken' | 'definitions' | 'hasToolOptions'>;

/** For any file that is not a page. */
export const FILE_HEADERS = { 'X-Content-Type-Options': 'nosniff' } as const;

/** The Cache-Control of a file that is named by its content. */
export const IMMUTABLE = 'public, max-age=31536000, immutable';

export const API_HEADERS = { ...FILE_HEADERS, 'Cache-Control': 'no-store' } as const;

/** The one policy for HTML responses. Callers keep any header that the site has set itself. */
export function pageHeaders(site: PolicySite, page: PagePolicy): Record<string, string> {
  const { forms, token = site.originTrialToken, ownHtml } = page;
  const agents = allowsAgents(site, forms);
  const toolOrigins = new Set(forms.filter((form) => hasTools(site, form)).flatMap((form) => form.origins));
  const allowlist = agents ? ['self', ...[...toolOrigins].map((origin) => `"${origin}"`)] : [];
  const directives = [
    ...(ownHtml === undefined ? [] : ownDirectives(ownHtml)),
    ...(forms.length === 0 ? [] : [frameAncestors(forms)]),
  ];
  return {
    ...(agents && token ? { 'Origin-Trial': token } : {}),
    'Permissions-Policy': `tools=(${allowlist.join(' ')})`,
    'Origin-Agent-Cluster': '?1',
    ...FILE_HEADERS,
    // A post without scripts carries the link's query only in its Referer.
    'Referrer-Policy': 'strict-origin-when-cross-origin',
    ...(directives.length === 0 ? {} : { 'Content-Security-Policy': directives.join('; ') }),
  };
}

/** A page without a form follows the whole site, because a client-side router may bring a form into it. */
export function allowsAgents(site: PolicySite, forms: Definition[]): boolean {
  if (forms.length > 0) return forms.some((form) => hasTools(site, form));
  return site.agents !== 'off' || site.definitions.some((form) => hasTools(site, form));
}

/** The site's own options may turn on the tools of any form. */
function hasTools(site: PolicySite, form: Definition): boolean {
  return site.hasToolOptions ?? (form.agents ?? site.agents) !== 'off';
}

/** A frame shows every form on the page, so each of them must name the origin. */
function frameAncestors(forms: Definition[]): string {
  const shared = forms.map((form) => new Set(form.origins)).reduce((a, b) => a.intersection(b));
  return ["frame-ancestors 'self'", ...shared].join(' ');
}

/** No `form-action`: browsers apply it to the redirect after a post, and an ending may lead anywhere. */
function ownDirectives(html: string): string[] {
  const style = /<style>(.*?)<\/style>/s.exec(html)?.[1];
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self'${style === undefined ? '' : ` 'sha256-${hash('sha256', style, 'base64')}'`}`,
    "img-src 'self' data: https:",
    "connect-src 'self'",
    "base-uri 'none'",
  ];
}
