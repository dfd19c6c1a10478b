import type { Definition } from '../../src/engine/form.ts';
import { findDefinitions } from '../../src/http/current.ts';
import type { Site } from '../../src/config/site.ts';

const FORM_ROOT = /<[a-z][^<>]*\sdata-askwell="([^"]+)"/g;

/** `own` is the form whose page this is. A thanks page does not show it, but follows its policy. */
export function formsInHtml(site: Site, html: string, own?: string): Definition[] {
  const handles = new Set(html.matchAll(FORM_ROOT).map(([, handle = '']) => handle));
  return findDefinitions(site, own ? handles.add(own) : handles);
}
