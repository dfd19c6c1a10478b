import type { Definition } from '../../engine/form.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import { findStart } from '../../intake/starts/start.ts';
import { asItEnded, namesPerson, turnedAwayUnder } from '../../intake/starts/turned-away.ts';
import { endingAgainDocument } from '../../render/ending-again.ts';
import type { AppServices } from '../context.ts';
import { keptStart, type Opening } from '../cookies/start.ts';
import { homeOf } from '../request.ts';
import { htmlResponse } from './response.ts';

/** The response that keeps this link's person out: that of the browser's start, or of another that is theirs. */
export async function endedAt(
  services: AppServices,
  opening: Opening,
  secret = keptStart(opening),
): Promise<StoredSubmission | undefined> {
  const { form, link } = opening;
  if (!secret || !namesPerson(form, link)) return undefined;
  const started = { formId: services.store.formIdOf(form), definition: form };
  return turnedAwayUnder(services, form, link, await findStart(services, started, secret, false));
}

/** In place of the form, for a browser whose response under this link ended early. */
export async function showEndingAgain(
  services: AppServices,
  request: Request,
  form: Definition,
  locale: string,
  stored: StoredSubmission,
): Promise<Response> {
  const ended = {
    id: stored.id,
    home: homeOf(request, form),
    ...(await asItEnded(services, form, locale, stored)),
  };
  return htmlResponse(services, request, form, endingAgainDocument(services, ended));
}
