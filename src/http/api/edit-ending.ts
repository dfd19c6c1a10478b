/** The island's ending on an editable form. */
import { h } from 'hastscript';
import type { Verdict } from '../../engine/verdict.ts';
import { isStanding } from '../../intake/coming-back/response.ts';
import { stringify } from '../../markup/stringify.ts';
import { editLinkBox } from '../../render/link-box.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { editLinkUrl } from '../own-links.ts';

interface IslandEnding {
  html: string;
  redirect?: string;
  title?: string;
}

/** An edit leads nowhere: a redirect may tell a panel or a shop of a new response. */
export function endingWithLink(
  services: AppServices,
  post: HttpPost,
  { outcome }: Verdict,
  { html, redirect, title }: IslandEnding,
  secret: string,
): IslandEnding {
  const { current, localised, home, editing } = post;
  if (!isStanding(outcome)) return { html, title, redirect: editing ? undefined : redirect };
  const url = editLinkUrl(services, post, current, localised.locale, secret);
  const link = { url, home, hasScript: true };
  const box = stringify(editLinkBox(localised, link, editing ? undefined : redirect));
  const saved = editing ? stringify([h('p', h('strong', localised.messages.changesSaved))]) : '';
  return { html: saved + html + box, title };
}
