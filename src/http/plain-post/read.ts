import type { Verdict } from '../../engine/verdict.ts';
import { needsClick, offersTool } from '../../render/declarative.ts';
import { splitCarried, type Carried } from '../../render/state.ts';
import { engineFor } from '../../fields/server-engine.ts';
import { judgePost } from '../../intake/accept.ts';
import { attemptInCookie, readAttempt } from '../cookies/attempt.ts';
import type { Body } from '../body/answers.ts';
import { splitAgentCall, type AgentCall } from './agent-call.ts';
import { pageEngine } from '../../intake/paging/engine.ts';
import { withLink } from '../../intake/paging/step.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { withoutBackLinks } from '../../engine/back-links.ts';

/** A plain post, read and judged. */
export interface PlainPost {
  verdict: Verdict;
  carried: Carried;
  /** A page that came from the server carries its attempt; a static one has the browser's cookie, if any. */
  attempt?: string;
  intent: string;
  call?: AgentCall;
  /** A tool's schema has every page, so its call is the whole form, unless the person must see each one. */
  isWhole: boolean;
}

/** A static page cannot read its own link, but the browser names it as the first post's referrer. */
export function linkOf({ headers }: Request, { link }: Carried): string {
  return link ?? withoutBackLinks(URL.parse(headers.get('referer') ?? '')?.search.slice(1) ?? '');
}

export function readPlainPost({ site, catalogue }: AppServices, post: HttpPost, body: Body): PlainPost {
  const { form } = post.localised;
  const posted = splitAgentCall(post.request, body.input);
  const { input, carried, intent: pressed } = splitCarried(posted.input);
  const call = offersTool(site, form) ? posted.call : undefined;
  const intent = call?.isForLater ? 'later' : pressed;
  const isWhole = !!call && !call.add && !intent && !needsClick(site, form);
  carried.assisted ||= !!call;
  carried.attempt = readAttempt(carried.attempt);
  post.attempts = [carried.attempt, attemptInCookie(post.request)];
  const link = linkOf(post.request, carried);
  const linked = { ...body, input: withLink(post.localised, input, link, carried) };
  const engine = engineFor(catalogue.types);
  return {
    verdict: judgePost(post, linked, isWhole ? engine : pageEngine(carried.step ?? 0, engine)),
    carried: { ...carried, link, seed: post.declared.seed ?? post.lateSeed },
    attempt: carried.attempt ?? attemptInCookie(post.request),
    intent,
    call,
    isWhole,
  };
}
