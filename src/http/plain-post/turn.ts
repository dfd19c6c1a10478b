import type { Accepted, JudgedPost } from '../../intake/accept.ts';
import { takeTurn, watchesTurns } from '../../intake/turns/turn.ts';
import { refuseUsedLink } from '../../intake/used-link.ts';
import type { AppServices, HttpPost } from '../context.ts';
import { attemptKey, lastPostFrom } from '../cookies/attempt.ts';
import { admit } from '../middleware/admit.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import type { PlainPost } from './read.ts';

export function judgedPlain(services: AppServices, post: HttpPost, plain: PlainPost): JudgedPost {
  const { verdict, carried } = plain;
  const { declared } = post;
  return {
    verdict,
    channel: carried.assisted ? 'agent' : (declared.channel ?? 'page'),
    keyFor: async (digest) =>
      attemptKey((plain.attempt ??= await lastPostFrom(services, post).attemptFor(digest)), digest),
    seed: declared.seed,
    isSpam: !!carried.trap,
    // The image on a static page has counted it, with no start to remember that by.
    isViewCounted: declared.start === undefined,
  };
}

/** For a post that would show the form again, at the step `to`. Gives the response where the form ends instead. */
export async function takePlainTurn(
  services: AppServices,
  post: HttpPost,
  plain: PlainPost,
  to = 0,
): Promise<Accepted | undefined> {
  if (!watchesTurns(post)) {
    await refuseUsedLink(services, post, plain.verdict);
    return undefined;
  }
  checkFormOrigin(post, services.settings);
  return takeTurn(services, post, judgedPlain(services, post, plain), {
    to,
    isStaying: to === (plain.carried.step ?? 0),
    admit: () => admit(services, post),
  });
}
