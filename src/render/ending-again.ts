/** An early ending, for someone who has come back to it. Its redirect waits for a press, or Back would never get past. */
import type { ElementContent } from 'hast';
import { h } from 'hastscript';
import type { SiteContext } from '../config/site.ts';
import type { Addressing } from '../config/urls.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { stringify } from '../markup/stringify.ts';
import { standingWords } from './coming-back.ts';
import { htmlDocument, plainPage } from './document.ts';
import { endingBody, endingBox, endingOf, endingRedirect, endingTitle } from './ending.ts';
import { SECRET_REFERRER } from './headers.ts';
import { resolveLinks } from './links.ts';
import { withholdQuery } from './static-host.ts';

export interface Ended {
  id: string;
  localised: FullLocalisedForm;
  verdict: Verdict;
  home?: Addressing;
}

function words({ localised, verdict }: Ended): ElementContent[] {
  const hasText = endingOf(localised, verdict).text !== undefined;
  return hasText ? endingBody(localised, verdict) : standingWords(localised, verdict);
}

function onward(site: Addressing, { localised, verdict, home }: Ended): ElementContent[] {
  const href = endingRedirect(site, localised, verdict, home);
  const link = h('a', { href, referrerPolicy: SECRET_REFERRER }, localised.messages.goOn);
  return href ? [h('p.aw-onward', link)] : [];
}

export function endingAgainForIsland(site: Addressing, ended: Ended): { html: string } {
  const body = resolveLinks(site, h('div', words(ended)), ended.home);
  if (ended.home) withholdQuery(body);
  return { html: stringify([...body.children, ...onward(site, ended)]) };
}

export function endingAgainDocument(context: SiteContext, ended: Ended): string {
  const { id, localised, verdict, home } = ended;
  const redirect = endingRedirect(context.site, localised, verdict, home);
  const result = { success: true, id, outcome: verdict.outcome, redirect } as const;
  const box = endingBox(localised, 1, h('span'), [...words(ended), ...onward(context.site, ended)], verdict);
  const title = `${endingTitle(localised)} – ${localised.form.name}`;
  return htmlDocument(context, {
    ...plainPage(context, localised, title, box, result, home),
    isThanks: true,
  });
}
