import type { Element, ElementContent } from 'hast';
import { h } from 'hastscript';
import type { Ending, Form } from '../engine/form.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { hasPipe, PIPE } from '../engine/pipe.ts';
import { own, type FileReference } from '../engine/submission.ts';
import { applies, type Verdict } from '../engine/verdict.ts';
import type { FullEdition } from '../i18n/localise.ts';
import { resolveLinks, siteAddress } from './links.ts';
import { headingTag, markdown } from './markdown.ts';
import { pipedMarkdown } from './piping.ts';
import { withholdQuery } from './static-host.ts';
import { stringify } from './stringify.ts';
import type { Addressing } from './urls.ts';

/** Below the form's title and the "Thank you". */
const HEADING_LEVEL = 3;

export function endingOf({ form }: FullEdition, verdict: Verdict): Ending {
  return form.thanks.find((ending) => applies(ending, verdict)) ?? {};
}

/** The ending on the prerendered thanks page, which knows no answers. */
export function staticEnding({ thanks }: Form): Ending | undefined {
  return thanks.find(({ when, text }) => !when && text !== undefined && !hasPipe(text));
}

/** A program reads this address, so it gets values, not labels. */
export function redirectUrl(template: string, { answers }: Verdict): string {
  const filled = template.replace(PIPE, (_, key: string, row?: string) => {
    const answer = own(answers, key);
    const values = listOf(row && isRecord(answer) ? own(answer, row) : answer);
    return encodeURIComponent(
      values.map((value) => (isRecord(value) ? (value as FileReference).id : value)).join(),
    );
  });
  // An empty answer after the first slash must not turn a path into another host. A header takes only ASCII.
  return filled.replace(/^\/+/, '/').replace(/[^!-~]+/g, encodeURIComponent);
}

/** Where the visitor goes, if their ending is a redirect. */
export function endingRedirect(
  site: Addressing,
  edition: FullEdition,
  verdict: Verdict,
  home?: Addressing,
): string | undefined {
  const { redirect } = endingOf(edition, verdict);
  return redirect && siteAddress(site, redirectUrl(redirect, verdict), home);
}

export function endingBody(edition: FullEdition, verdict?: Verdict): ElementContent[] {
  const { text = edition.messages.thanks! } =
    (verdict ? endingOf(edition, verdict) : staticEnding(edition.form)) ?? {};
  return verdict ? pipedMarkdown(text, HEADING_LEVEL, verdict) : markdown(text, HEADING_LEVEL);
}

export function endingBox(
  edition: FullEdition,
  level: number,
  restart: Element,
  body: ElementContent[] = [],
): Element {
  return h('div.aw-thanks', h(headingTag(level + 1), edition.messages.thanksTitle), h('div', body), restart);
}

/** The server makes the ending, so the page does not carry every one of them. */
export function endingForIsland(
  site: Addressing,
  edition: FullEdition,
  verdict: Verdict,
  home?: Addressing,
): { html: string; redirect?: string } {
  const body = resolveLinks(site, h('div', endingBody(edition, verdict)), home);
  if (home) withholdQuery(body);
  return { html: stringify(body.children), redirect: endingRedirect(site, edition, verdict, home) };
}
