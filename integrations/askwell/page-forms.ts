import type { Definition } from '../../src/engine/form.ts';
import { findDefinitions } from '../../src/server/current.ts';
import type { Site } from '../../src/server/site.ts';

const FORM_ROOT = /<[a-z][^<>]*\sdata-askwell="([^"]+)"/g;

export function formsInHtml(site: Site, html: string): Definition[] {
  return findDefinitions(site, new Set(html.matchAll(FORM_ROOT).map(([, handle = '']) => handle)));
}
