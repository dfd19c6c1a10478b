import type { Verdict } from '../../engine/verdict.ts';
import { needsClick, offersTool } from '../../render/declarative.ts';
import { splitCarried, type Carried } from '../../render/state.ts';
import { SERVER_ENGINE } from '../engine.ts';
import type { Services } from '../services.ts';
import { judgeBody } from './accept.ts';
import { attemptInCookie, readAttempt } from './attempt.ts';
import type { Body } from './body.ts';
import { splitAgentCall, type AgentCall } from './page-agent.ts';
import { pageEngine } from './page-engine.ts';
import { linkOf, withLink } from './page-step.ts';
import type { Post } from './post.ts';

/** A plain post, read and judged. */
export interface Visit {
  verdict: Verdict;
  carried: Carried;
  /** A page that came from the server carries its attempt; a static one has the browser's cookie, if any. */
  attempt?: string;
  intent: string;
  call?: AgentCall;
  /** A tool's schema has every page, so its call is the whole form, unless the person must see each one. */
  isWhole: boolean;
}

export function readVisit({ site }: Services, post: Post, body: Body): Visit {
  const { form } = post.edition;
  const posted = splitAgentCall(post.request, body.input);
  const { input, carried, intent } = splitCarried(posted.input);
  const call = offersTool(site, form) ? posted.call : undefined;
  const isWhole = !!call && !call.add && !intent && !needsClick(site, form);
  carried.assisted ||= !!call;
  carried.attempt = readAttempt(carried.attempt);
  const link = linkOf(post.request, carried);
  const linked = { ...body, input: withLink(post.edition, input, link, carried) };
  return {
    verdict: judgeBody(post, linked, isWhole ? SERVER_ENGINE : pageEngine(carried.step ?? 0)),
    carried: { ...carried, link },
    attempt: carried.attempt ?? attemptInCookie(post.request),
    intent,
    call,
    isWhole,
  };
}
