import { asDrawn } from '../../engine/drawn.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { shuffles } from '../../engine/form.ts';
import { orderShown } from '../../engine/order-shown.ts';
import { ANSWER_TYPES } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { whyShut } from '../../intake/availability.ts';
import type { Start } from '../../intake/post.ts';
import { beginStart, findStart } from '../../intake/starts/start.ts';
import { countStart } from '../../intake/turns/funnel.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { startCookie } from '../cookies/start.ts';
import { isFromPage } from '../middleware/find-post.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { jsonResponse } from '../replies.ts';

async function begin(services: AppServices, post: HttpPost): Promise<Start> {
  const { current, localised, declared, address } = post;
  const shut = whyShut(services, current, localised.locale);
  if (shut) throw shut;
  await services.startLimit?.(address, current.handle);
  return beginStart(services, post, { seed: declared.seed, startedAt: new Date().toISOString() });
}

/** Begins a response. Given a start that is still known, it tells of that one and keeps it fresh. */
export async function startResponse(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  const { request, current, definition, declared, barred } = post;
  if (barred) throw barred;
  checkFormOrigin(post, services.settings);
  const start = (await findStart(services, post, declared.start)) ?? (await begin(services, post));
  // A page tells of its view itself, and starts at the first answer.
  if (!isFromPage(post)) countStart(services, { ...post, start });
  const seed = shuffles(definition) ? start.seed : undefined;
  // Only a page names its link. The server's next view of that link should show the same start.
  const link = context.req.query('link');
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
    sent: start.isSpent || undefined,
  };
  return jsonResponse(200, body, cookie ? { 'Set-Cookie': cookie } : undefined);
}
