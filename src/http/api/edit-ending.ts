/** The island's ending on an editable form. */
import { h } from 'hastscript';
import { editUrl } from '../../config/urls.ts';
import { isStanding } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { stringify } from '../../markup/stringify.ts';
import { editLinkBox } from '../../render/link-box.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { ownOrigin } from '../own-origin.ts';
import { endingAfterEdit } from '../../render/coming-back.ts';
import { resolveLinks } from '../../render/links.ts';

interface IslandEnding {
  html: string;
  redirect?: string;
  title?: string;
}

/** An edit leads nowhere: a redirect may tell a panel or a shop of a new response. */
export function endingWithLink(
  services: AppServices,
  post: HttpPost,
  verdict: Verdict,
  { html, redirect, title }: IslandEnding,
  secret: string,
): IslandEnding {
  const { current, localised, home, editing } = post;
  if (!isStanding(verdict.outcome)) return { html, title, redirect: editing ? undefined : redirect };
  const link = {
    url: ownOrigin(services, post) + editUrl(services.site, current, localised.locale, secret),
    home,
    hasScript: true,
  };
  if (!editing) return { html: html + stringify(editLinkBox(localised, link, redirect)), title };
  const ending = resolveLinks(services.site, h('div', endingAfterEdit(localised, verdict)), home);
  const saved = h('p', h('strong', localised.messages.changesSaved));
  const edited = stringify([saved, ...ending.children, ...editLinkBox(localised, link)]);
  // Having a place is no news after an edit, and the text says it.
  return { html: edited, title: verdict.outcome === 'waiting' ? title : undefined };
}
