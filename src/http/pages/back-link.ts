import { EDIT_PARAMETER, RESUME_PARAMETER } from '../../engine/back-links.ts';
import { noticeOf } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import { openSaved } from '../../intake/coming-back/later.ts';
import { openResponse } from '../../intake/coming-back/response.ts';
import { formByHandle } from '../../intake/find-form.ts';
import { deadLinkDocument } from '../../render/back-pages.ts';
import type { AppContext } from '../context.ts';
import { deadLink } from '../middleware/back-post.ts';
import { refusalOutcome } from '../plain-post/agent-result.ts';
import { editView } from './edit.ts';
import { htmlResponse } from './response.ts';
import { resumeView } from './resume.ts';

/** A link that was pasted from a sentence may have taken its full stop or bracket along. */
function secretIn(text = ''): string {
  return /\w+/.exec(text)?.[0] ?? '';
}

/** The secret decides the form. A link that opens nothing says so, and never shows a blank form. */
export async function backLinkView(context: AppContext): Promise<Response> {
  const { req, env } = context;
  const { services } = env;
  const edit = req.query(EDIT_PARAMETER);
  try {
    return edit === undefined
      ? await resumeView(context, await openSaved(services, secretIn(req.query(RESUME_PARAMETER))))
      : await editView(context, await openResponse(services, secretIn(edit)));
  } catch (error) {
    const refusal = deadLink(error);
    const form = formByHandle(services, req.param('key'));
    const localised = localise(form, req.query('locale'));
    const notice = noticeOf(refusal, localised.messages) ?? refusal.message;
    const html = deadLinkDocument(services, localised, notice, refusalOutcome(refusal));
    return htmlResponse(services, req.raw, form, html, { status: refusal.status });
  }
}
