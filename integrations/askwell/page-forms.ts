import type { Definition } from '../../src/engine/form.ts';
import type { Served } from '../../src/http/current.ts';

const FORM_ROOT = /<[a-z][^<>]*\sdata-askwell="([^"]+)"/g;

/** `own` is the form whose page this is. A thanks page does not show it, but follows its policy. */
export function formsInHtml({ catalogue }: Served, html: string, own?: string): Definition[] {
  const handles = new Set(html.matchAll(FORM_ROOT).map(([, handle = '']) => handle));
  return catalogue.findAll(own ? handles.add(own) : handles);
}
