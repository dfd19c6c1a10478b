import { h, type Child } from 'hastscript';
import type { SiteContext } from '../../config/site.ts';
import { ownDocument, type Language } from '../../render/document.ts';
import { ownDirectives, styleHash } from '../../render/headers.ts';

const OWN_CSS = '.aw form{margin-top:1.5rem}.aw h2{margin-top:1.5rem}';

/** A small page whose address is a secret. It is outside the site's layout, whose scripts could report that address. */
export function secretPage(
  { site, catalogue }: SiteContext,
  language: Language,
  { title, status, css = '' }: { title: string; status?: number; css?: string },
  ...content: Child[]
): Response {
  const tags = [h('meta', { name: 'robots', content: 'noindex' }), h('title', title)];
  const style = catalogue.style(catalogue.theme) + OWN_CSS + css;
  const html = ownDocument(language, tags, style, h('div.aw', h('h1.aw-title', title), ...content));
  const policy = [...ownDirectives(site, styleHash(style)), "frame-src 'self'", "frame-ancestors 'none'"];
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Referrer-Policy': 'no-referrer',
    'Content-Security-Policy': policy.join('; '),
  };
  return new Response(html, { status, headers });
}
