/** The pages at a resume link. */
import { randomUUID } from 'node:crypto';
import { atVersion } from '../../catalogue/versions.ts';
import { resumeUrl } from '../../config/urls.ts';
import { SAVED_PARAMETER } from '../../engine/back-links.ts';
import { asDrawn } from '../../engine/drawn.ts';
import { fieldsOf, shuffles } from '../../engine/form.ts';
import { judge } from '../../engine/judge.ts';
import { KEY_PARAMETER } from '../../engine/opening.ts';
import { newSeed } from '../../engine/shuffle.ts';
import { noticeOf } from '../../errors/refusal.ts';
import { engineFor } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { availabilityTo } from '../../intake/availability.ts';
import { carryOver } from '../../intake/coming-back/carry-over.ts';
import { startOfSaved, type Resumed } from '../../intake/coming-back/later.ts';
import { listedFor } from '../../intake/form-access.ts';
import { inFairShare } from '../../intake/paging/fair-share.ts';
import { namesPerson } from '../../intake/starts/turned-away.ts';
import { deadLinkDocument, savedDocument } from '../../render/back-pages.ts';
import { formDocument } from '../../render/document.ts';
import type { FormState } from '../../render/state.ts';
import type { AppContext } from '../context.ts';
import { startCookie } from '../cookies/start.ts';
import { ownOrigin } from '../own-origin.ts';
import { refusalOutcome } from '../plain-post/agent-result.ts';
import { endedAt, showEndingAgain } from './ending-again.ts';
import { htmlResponse } from './response.ts';

export async function resumeView({ req, env }: AppContext, resumed: Resumed): Promise<Response> {
  const { services, peer } = env;
  const { catalogue } = services;
  const { live, secret, expiresAt, unfinished } = resumed;
  const { link = '', page, reviewed, assisted, trap, home } = unfinished;
  const localised = localise(live, unfinished.locale);
  const { locale, messages } = localised;
  const reply = (html: string): Promise<Response> => htmlResponse(services, req.raw, live, html);
  if (req.query(SAVED_PARAMETER) !== undefined) {
    const url =
      ownOrigin(services, { request: req.raw, peer }) + resumeUrl(services.site, live, locale, secret);
    return reply(savedDocument(services, localised, { url, expiresAt }));
  }

  const opening = { request: req.raw, form: live, link };
  const ended = (await endedAt(services, opening, unfinished.start)) ?? (await endedAt(services, opening));
  if (ended) return showEndingAgain(services, req.raw, live, locale, ended);

  const start = await startOfSaved(services, resumed);
  const seed = shuffles(live) ? (unfinished.seed ?? start?.seed ?? newSeed()) : undefined;
  const draw = { seed, assigned: start?.assigned };
  const { answers: types } = catalogue.types;
  const answered = asDrawn(
    types,
    localise(await atVersion(services, live, unfinished.version), locale),
    draw,
  );
  const earlier = judge(engineFor(catalogue.types), answered, unfinished.input);
  const fields = fieldsOf(answered.form);

  const key = new URLSearchParams(link).get(KEY_PARAMETER) ?? '';
  const { closed, places } = await availabilityTo(services, live, locale, key);
  if (closed) {
    const typed = { input: unfinished.input, fields };
    return reply(
      deadLinkDocument(services, localised, noticeOf(closed, messages)!, refusalOutcome(closed), typed),
    );
  }

  const drawn = asDrawn(types, localised, draw);
  const { input, dropped } = carryOver(earlier, drawn);
  const { pages } = drawn.form;
  const step = page === undefined ? pages.length : pages.findIndex((each) => each.key === page);
  const state: FormState = {
    ...draw,
    input: { ...input, ...(await listedFor(services, live, key)) },
    // A changed form may ask something new on any page.
    step: answered.form.version === live.version ? Math.max(0, step) : 0,
    reviewed: reviewed && answered.form.version === live.version,
    link,
    attempt: randomUUID(),
    start: start?.secret,
    assisted,
    trap,
    home,
    places,
    back: { kind: 'resume', secret, base: expiresAt, dropped: { input: dropped, fields } },
  };
  const response = await reply(
    await inFairShare(catalogue, live, () => formDocument(services, live, locale, state)),
  );
  // If the form ends early here, the person's first link must say so on this device too.
  if (start?.secret && namesPerson(live, link))
    response.headers.append('Set-Cookie', startCookie(services.site, opening, start.secret));
  return response;
}
