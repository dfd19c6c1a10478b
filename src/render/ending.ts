import type { Element, ElementContent } from 'hast';
import { h } from 'hastscript';
import { LRUCache } from 'lru-cache';
import type { Ending, Form } from '../engine/form.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { fillCounted } from '../engine/plurals.ts';
import { forOutcome, withOutcome } from '../engine/outcome.ts';
import { hasPipe, PIPE } from '../engine/pipe.ts';
import { isPlaced, placesAsked } from '../engine/places-asked.ts';
import { screenOutOf } from '../engine/screening.ts';
import { own, type FileReference, type Outcome } from '../engine/submission.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { MessageName } from '../i18n/en.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { resolveLinks, siteAddress } from './links.ts';
import { headingTag, markdown } from '../markup/markdown.ts';
import { pipedMarkdown } from '../markup/piping.ts';
import { withholdQuery } from './static-host.ts';
import { stringify } from '../markup/stringify.ts';
import type { Addressing } from '../config/urls.ts';

/** Below the form's title and the "Thank you". */
const HEADING_LEVEL = 3;

/** What a response that is not complete reads, where the author has no ending for it. */
export const BUILT_IN_ENDINGS: Partial<Record<Outcome, MessageName>> = {
  screened: 'thanksScreened',
  over_quota: 'thanksOverQuota',
  waiting: 'thanksWaiting',
  cancelled: 'thanksCancelled',
};

export function builtInEnding(
  messages: FullLocalisedForm['messages'],
  outcome: Outcome = 'complete',
): string | undefined {
  const name = BUILT_IN_ENDINGS[outcome];
  return name && messages[name];
}

export function endingOf({ form, messages }: FullLocalisedForm, verdict: Verdict): Ending {
  const screenOut = verdict.outcome === 'screened' ? screenOutOf(verdict, form.screenOut) : undefined;
  if (screenOut?.text ?? screenOut?.redirect) return screenOut;
  const builtIn = builtInEnding(messages, verdict.outcome);
  return forOutcome(form.thanks, verdict) ?? (builtIn ? { text: builtIn } : {});
}

/** The ending on the prerendered thanks page, which knows no answers. */
export function staticEnding({ thanks }: Form): Ending | undefined {
  return thanks.find(({ when, text }) => !when && text !== undefined && !hasPipe(text));
}

/** A program reads this address, so it gets values, not labels. */
export function redirectUrl(template: string, { answers, outcome }: Verdict): string {
  const filled = withOutcome(template, { outcome }).replace(PIPE, (_, key: string, row?: string) => {
    const answer = own(answers, key);
    const values = listOf(row && isRecord(answer) ? own(answer, row) : answer);
    const texts = values.map((value) => (isRecord(value) ? (value as FileReference).id : value));
    return encodeURIComponent(texts.join());
  });
  // An empty answer after the first slash must not turn a path into another host. A header takes only ASCII.
  return filled.replace(/^\/+/, '/').replace(/[^!-~]+/g, encodeURIComponent);
}

/** Where the visitor goes, if their ending is a redirect. */
export function endingRedirect(
  site: Addressing,
  localised: FullLocalisedForm,
  verdict: Verdict,
  home?: Addressing,
): string | undefined {
  const { redirect } = endingOf(localised, verdict);
  return redirect && siteAddress(site, redirectUrl(redirect, verdict), home);
}

export type Standing = Pick<Verdict, 'answers' | 'now' | 'outcome' | 'position'>;

/** Nothing for someone who is not waiting. A party may wait while places are free, so it is told why. */
export function waitingLines({ form, messages, locale }: FullLocalisedForm, standing: Standing): Element[] {
  if (standing.outcome !== 'waiting') return [];
  const { position } = standing;
  const asked = placesAsked(form, standing);
  return [
    ...(asked > 1 ? [h('p', fillCounted(messages.waitingParty!, { number: asked }, locale))] : []),
    ...(position
      ? [h('p', h('strong', fillCounted(messages.waitingPosition!, { number: position }, locale)))]
      : []),
  ];
}

export function endingBody(localised: FullLocalisedForm, verdict?: Verdict): ElementContent[] {
  const { text = localised.messages.thanks! } =
    (verdict ? endingOf(localised, verdict) : staticEnding(localised.form)) ?? {};
  if (!verdict) return markdown(text, HEADING_LEVEL);
  const mail = verdict.isMailed ? [h('p', localised.messages.mailComing)] : [];
  return [...pipedMarkdown(text, HEADING_LEVEL, verdict), ...waitingLines(localised, verdict), ...mail];
}

/** A bare "Thank you" would leave someone who signs up to guess whether they are in. */
function ownTitle({ form, messages }: FullLocalisedForm, verdict: Standing): string | undefined {
  if (verdict.outcome === 'waiting') return messages.waitingTitle;
  return isPlaced(form, verdict) ? messages.placedTitle : undefined;
}

export function endingTitle(localised: FullLocalisedForm, verdict?: Standing): string {
  return (verdict && ownTitle(localised, verdict)) ?? localised.messages.thanksTitle!;
}

/** Whether the ending says more than its text, so that no prerendered page can serve. */
export function addsToText(localised: FullLocalisedForm, verdict: Verdict): boolean {
  return !!verdict.isMailed || ownTitle(localised, verdict) !== undefined;
}

export function endingBox(
  localised: FullLocalisedForm,
  level: number,
  restart: Element,
  body: ElementContent[] = [],
  standing?: Standing,
): Element {
  const title = h(headingTag(level + 1), endingTitle(localised, standing));
  return h('div.aw-thanks', { dataOutcome: standing?.outcome }, title, h('div', body), restart);
}

/** Most endings quote no answer, and are the same for everyone. */
const fixedEndings = new LRUCache<string, string>({ max: 1000 });

/** The server makes the ending, so the page does not carry every one of them. */
export function endingForIsland(
  site: Addressing,
  localised: FullLocalisedForm,
  verdict: Verdict,
  home?: Addressing,
): { html: string; redirect?: string; title?: string } {
  const { text = localised.messages.thanks! } = endingOf(localised, verdict);
  const redirect = endingRedirect(site, localised, verdict, home);

  function render(): string {
    const body = resolveLinks(site, h('div', endingBody(localised, verdict)), home);
    if (home) withholdQuery(body);
    return stringify(body.children);
  }

  const title = ownTitle(localised, verdict);
  if (verdict.outcome === 'waiting' || (home ?? hasPipe(text))) return { html: render(), redirect, title };
  const mail = verdict.isMailed && localised.messages.mailComing;
  const key = [site.base, site.trailingSlash, site.ownPaths, mail, text].join(' ');
  if (!fixedEndings.has(key)) fixedEndings.set(key, render());
  return { html: fixedEndings.get(key)!, redirect, title };
}
