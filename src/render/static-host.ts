/** What Askwell's own pages need when they and the server are on different origins. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { FULL_REFERRER, ownDirectives, PRIVATE_REFERRER, styleHash } from './headers.ts';
import type { Site } from '../config/site.ts';
import { linksAndImages } from './links.ts';

/** A static host may send no headers, and reads too few rules for each page to have its own. */
export function staticHostMeta(site: Site, style: string): Element[] {
  const policy = ownDirectives(site, styleHash(style)).join('; ');
  return [
    h('meta', { httpEquiv: 'content-security-policy', content: policy }),
    h('meta', { name: 'referrer', content: FULL_REFERRER }),
  ];
}

/** The page's query may hold a key. The form's post needs it, and an author's links and images do not. */
export function withholdQuery(content: Element): void {
  for (const { properties } of linksAndImages(content)) properties.referrerPolicy = PRIVATE_REFERRER;
}
