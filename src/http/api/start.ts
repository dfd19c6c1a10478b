import { asDrawn } from '../../engine/drawn.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { shuffles } from '../../engine/form.ts';
import { orderShown } from '../../engine/order-shown.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { whyShut } from '../../intake/availability.ts';
import type { Start } from '../../intake/post.ts';
import { beginStart, findStart } from '../../intake/starts/start.ts';
import { asItEnded, namesPerson, turnedAwayUnder } from '../../intake/starts/turned-away.ts';
import { countStart } from '../../intake/turns/funnel.ts';
import { whyLinkOfPostUsed } from '../../intake/used-link.ts';
import type { Stored } from '../../island/live-form.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { keptStart, startCookie } from '../cookies/start.ts';
import { isFromPage } from '../middleware/find-post.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { jsonResponse } from '../replies.ts';

async function begin(services: AppServices, post: HttpPost, link = ''): Promise<Start> {
  const { current, localised, declared, address } = post;
  const shut = whyShut(services, current, localised.locale);
  if (shut) throw shut;
  await services.startLimit?.(address, current.handle);
  const used = await whyLinkOfPostUsed(services, post, link);
  if (used) throw used;
  return beginStart(services, post, { seed: declared.seed, startedAt: new Date().toISOString() });
}

/** The page's own start, or else the cookie's, where it has turned the link's person away. It comes with that ending. */
async function endedStart(
  services: AppServices,
  post: HttpPost,
  link: string,
  named: Start | undefined,
): Promise<{ start: Start; ended: Stored } | undefined> {
  const { request, current, localised, home } = post;
  if (!namesPerson(current, link)) return undefined;
  const start =
    named ?? (await findStart(services, post, keptStart({ request, form: current, link }), false));
  const stored = await turnedAwayUnder(services, current, link, start);
  if (!start || !stored) return undefined;
  const { id, outcome } = stored;
  const { endingAgainForIsland } = await import('../../render/ending-again.ts');
  const answered = await asItEnded(services, current, localised.locale, stored);
  return {
    start,
    ended: { id, outcome, ending: endingAgainForIsland(services.site, { id, home, ...answered }) },
  };
}

/** Begins a response. Given a start that is still known, it tells of that one and keeps it fresh. */
export async function startResponse(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  const { request, current, definition, declared, barred } = post;
  if (barred) throw barred;
  checkFormOrigin(post, services.settings);
  // Only a page names its link. The server's next view of that link should show the same start.
  const link = context.req.query('link');
  const named = await findStart(services, post, declared.start);
  const earlier = await endedStart(services, post, link ?? '', named);
  const start = earlier?.start ?? named ?? (await begin(services, post, link));
  // A page tells of its view itself, and starts at the first answer.
  if (!isFromPage(post)) countStart(services, { ...post, start });
  const seed = shuffles(definition) ? start.seed : undefined;
  const cookie =
    link === undefined
      ? undefined
      : startCookie(services.site, { request, form: current, link }, start.secret!);
  const body = {
    ok: true,
    start: start.secret,
    answers: assignedAmong(definition, start.assigned) ?? {},
    seed,
    order:
      seed && !cookie
        ? orderShown(ANSWER_TYPES, asDrawn(ANSWER_TYPES, localise(definition), { seed }), seed)
        : undefined,
    sent: (start.isSpent && !earlier) || undefined,
    ended: earlier?.ended,
  };
  return jsonResponse(200, body, cookie ? { 'Set-Cookie': cookie } : undefined);
}
