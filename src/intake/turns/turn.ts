/** What happens when pages are passed, on any channel: the form may end early, and a study takes note. */
import { stepsOf } from '../../engine/paging.ts';
import { stepsPassed } from '../../engine/screening.ts';
import type { Services } from '../../services/services.ts';
import { accept, type Accepted, type JudgedPost } from '../accept.ts';
import { whyNotTaken } from '../availability.ts';
import type { Post } from '../post.ts';
import { refuseUsedLink } from '../used-link.ts';
import { endEarly, endedBefore, recallEnding, type End } from './early-end.ts';
import { countInFunnel } from './funnel.ts';
import { keepPartial } from './partial.ts';

export interface PageTurn {
  /** The step that the person turns to. Without it, they get as far as their answers pass. */
  to?: number;
  /** They are on that step already, as after an error. */
  isStaying?: boolean;
  /** Rejects unless the sender may submit. A turn that ends the form is a submit. */
  admit: () => Promise<void>;
}

/** Whether the server has anything to do when a page is passed. */
export function watchesTurns({ definition, current }: Post): boolean {
  return !!(definition.screenOut ?? definition.funnel ?? definition.partials ?? current.quotas);
}

async function acceptAndCount(
  services: Services,
  post: Post,
  judged: JudgedPost,
  end?: End,
): Promise<Accepted> {
  const { verdict, isSpam, isViewCounted } = judged;
  const accepted = await accept(services, post, end ? { ...judged, endedAs: end.outcome } : judged);
  if (post.editing) return accepted;
  if (accepted.repeated) await recallEnding(services, post, verdict, accepted.id);
  else if (post.definition.funnel && !isSpam) {
    const steps = stepsOf(verdict).filter((step) => !end || step <= end.step);
    countInFunnel(services, post, steps, { outcome: accepted.outcome, isViewCounted });
  }
  return accepted;
}

/** Gives the response where the form ends here, and makes the verdict that response's. Otherwise the person goes on. */
export async function takeTurn(
  services: Services,
  post: Post,
  judged: JudgedPost,
  { to = Infinity, isStaying, admit }: PageTurn,
): Promise<Accepted | undefined> {
  const { verdict, isSpam } = judged;
  // Nobody loses a stored response by turning a page.
  if (post.editing) return undefined;
  if (post.start?.isSpent) return endedBefore(services, post, verdict);
  const closed = whyNotTaken(services, post);
  if (closed) throw closed;
  await refuseUsedLink(services, post, verdict);
  const end = await endEarly(services, post, verdict, to - 1);
  if (end) {
    await admit();
    return acceptAndCount(services, post, judged, end);
  }
  const reached = stepsOf(verdict).slice(0, stepsPassed(verdict, to - 1).length + 1);
  if (!isSpam) countInFunnel(services, post, reached, judged);
  if (!isStaying) await keepPartial(services, post, judged, reached.at(-1)!);
  return undefined;
}

async function passEveryPage(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  const { verdict } = judged;
  const earlier = await endedBefore(services, post, verdict);
  return earlier ?? acceptAndCount(services, post, judged, await endEarly(services, post, verdict));
}

/** A submit, which passes every page at once. The verdict becomes that of the response as it is stored. */
export function finish(services: Services, post: Post, judged: JudgedPost): Promise<Accepted> {
  return (watchesTurns(post) || post.firstTry ? passEveryPage : accept)(services, post, judged);
}
