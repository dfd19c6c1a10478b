/** A form's pages, where a static file will not do. They come from the same renderer. */
import { formUrl, intakeUrl, LINK_PARAMETER } from '../../config/urls.ts';
import { namesBackLink } from '../../engine/back-links.ts';
import { shuffles, type Definition } from '../../engine/form.ts';
import { judge } from '../../engine/judge.ts';
import { KEY_PARAMETER, linkInput, openingInput } from '../../engine/opening.ts';
import { missingFromLink, requiredLinkKeys } from '../../engine/required-link.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { noticeOf, Refusal } from '../../errors/refusal.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { availabilityTo, type Availability } from '../../intake/availability.ts';
import { formByHandle } from '../../intake/find-form.ts';
import { listedFor } from '../../intake/form-access.ts';
import { inFairShare } from '../../intake/paging/fair-share.ts';
import { linkFaultOf, whyLinkUsed } from '../../intake/used-link.ts';
import { closedDocument, formDocument } from '../../render/document.ts';
import type { AppContext } from '../context.ts';
import { keptSeed } from '../cookies/seed.ts';
import { lastSent } from '../cookies/sent.ts';
import { refusalOutcome } from '../plain-post/agent-result.ts';
import { wrongMethod } from '../replies.ts';
import { homeOf, isNavigation } from '../request.ts';
import { backLinkView } from './back-link.ts';
import { endedAt, showEndingAgain } from './ending-again.ts';
import { missingFormPage } from './failure.ts';
import { keptView } from './kept-views.ts';
import { acceptsGzip, htmlResponse, seeOther } from './response.ts';
import { startOfView } from './start.ts';

/** The form as the island would show it: with the link's answers, shuffled, or closed. */
async function viewOf(
  context: AppContext,
  form: Definition,
  locale: string,
  link: string,
): Promise<Response> {
  const { services } = context.env;
  const request = context.req.raw;
  const cookies = request.headers.get('cookie') ?? undefined;
  const localised = localise(form, locale);
  const key = new URLSearchParams(link).get(KEY_PARAMETER) ?? '';
  // While the store is down the form still shows, and keeps the answers until it is back.
  const ended = await endedAt(services, { request, form, link }).catch(() => undefined);
  if (ended) return showEndingAgain(services, request, form, locale, ended);
  const { closed, places } = await availabilityTo(services, form, locale, key).catch(
    (): Availability => ({}),
  );
  if (closed) {
    const html = closedDocument(services, form, locale, noticeOf(closed, localised.messages)!);
    return htmlResponse(services, request, form, html);
  }
  const input = {
    ...openingInput(SERVER_ENGINE.types, localised.form.pages),
    ...linkInput(SERVER_ENGINE, localised, link),
    ...(await listedFor(services, form, key).catch(() => undefined)),
  };
  const used = await whyLinkUsed(services, form, localised, input).catch(() => undefined);
  const needed = requiredLinkKeys(SERVER_ENGINE.types, form);
  const missing = needed[0] && missingFromLink(judge(SERVER_ENGINE, localised, input), needed);
  const { state: started, headers } = used ? {} : await startOfView(context, form, link);
  const seed = shuffles(form) ? (started?.seed ?? keptSeed(cookies) ?? newSeed()) : undefined;
  const state = {
    ...started,
    ...(used && { usedLink: linkFaultOf(used, localised)?.message, outcome: refusalOutcome(used) }),
    ...(missing && { outcome: refusalOutcome(new Refusal(400, missing.message, { faults: [missing] })) }),
    input,
    link,
    seed,
    places,
    // A browser refills radios by their places, which mean other options under another shuffle.
    view: (started?.view ?? seed ?? '') + (lastSent(cookies) ?? ''),
  };
  const make = async (): Promise<Response> => {
    const html = await inFairShare(services.catalogue, form, () =>
      formDocument(services, form, locale, state),
    );
    return htmlResponse(services, request, form, html, { headers });
  };
  const isCommon = places && !form.access && !started && !state.view;
  return isCommon ? keptView(form, [locale, acceptsGzip(request), state], make) : make();
}

/** Leads to the form, in the same language and with the same key and link values. */
function backToForm({ req, env }: AppContext, form: Definition): Response {
  const { locale } = localise(form, req.query('locale'));
  const secret = /[?&](_(?:edit|resume)=\w+)/.exec(req.url)?.[1];
  if (secret) return seeOther(`${intakeUrl(env.services.site, form, 'view')}?${secret}&locale=${locale}`);
  const key = req.query(KEY_PARAMETER);
  const values = new URLSearchParams(req.query(LINK_PARAMETER));
  if (key) values.set(KEY_PARAMETER, key);
  const link = values.size > 0 ? `?${values.toString()}` : '';
  return seeOther(formUrl(homeOf(req.raw, form) ?? env.services.site, form, locale) + link);
}

/** `node/divert.ts` sends a visit to a form's own address here. */
export async function formView(context: AppContext): Promise<Response> {
  const { req, env } = context;
  if (namesBackLink(req.url)) return backLinkView(context);
  const form = formByHandle(env.services, req.param('key'));
  // A diverted visit has a `link`. Its page was built before the form became one for the API alone.
  if (form.kind === 'feedback' && req.query('link') !== undefined)
    return missingFormPage(env.services, req.raw);
  if (form.kind === 'feedback') return backToForm(context, form);
  const { locale } = localise(form, req.query('locale'));
  return viewOf(context, form, locale, req.query('link') ?? '');
}

/** Without scripts, the post's address is that of every page but the first, and people reopen and share it. */
export function reopenedPost(context: AppContext): Response {
  const { req, env } = context;
  const form = isNavigation(req.raw) && formByHandle(env.services, req.param('key'));
  if (!form || form.kind === 'feedback') throw wrongMethod(['POST']);
  return backToForm(context, form);
}
