import type { Definition } from '../engine/form.ts';
import { KEY_PARAMETER } from '../engine/opening.ts';
import { formUrl, type Addressing } from '../config/urls.ts';

/** What to hand out: a link to a survey's page, or the bare secret for a form that has none. */
export function linkWithKey(
  origin: string,
  site: Addressing,
  form: Definition,
  secret: string,
  locale = form.locales[0]!,
): string {
  return form.kind === 'survey'
    ? `${origin}${formUrl(site, form, locale)}?${KEY_PARAMETER}=${secret}`
    : secret;
}
