/** A stored response, for the holder of its secret. A `PUT` goes on to `submit`. */
import { atVersion } from '../../catalogue/versions.ts';
import { EDIT_PARAMETER } from '../../engine/back-links.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { recall } from '../../engine/recall.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise } from '../../i18n/localise.ts';
import { carryOver } from '../../intake/coming-back/carry-over.ts';
import { openEdit } from '../../intake/coming-back/edit.ts';
import { cancelResponse, openResponse, revisionOf, whyNoCancel } from '../../intake/coming-back/response.ts';
import { Refusal } from '../../errors/refusal.ts';
import { positionOf } from '../../intake/vacancies.ts';
import { clientAddress } from '../client-address.ts';
import type { AppContext, Middleware } from '../context.ts';
import { isFromPage, setPost } from '../middleware/find-post.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { jsonResponse } from '../replies.ts';
import { declaredIn } from '../request.ts';

/** No form has this name, so wrong secrets share one allowance. */
const GUESSES = '/responses';

/** A proxy that compresses may weaken the tag. */
function revisionIn(header: string | undefined): string | undefined {
  return header === undefined || header.trim() === '*'
    ? undefined
    : header.trim().replace(/^(W\/)?"|"$/g, '');
}

export const findResponse: Middleware = async (context, next) => {
  const { req, env } = context;
  const { services } = env;
  const secret = req.param('secret') ?? req.query(EDIT_PARAMETER) ?? '';
  const opened = await openResponse(services, secret).catch(async (error: unknown) => {
    if (error instanceof Refusal && error.status === 404)
      await services.rateLimit?.(clientAddress(env.peer, req.raw.headers, services.settings), GUESSES);
    throw error;
  });
  const post = await openEdit(services, opened, declaredIn(context), revisionIn(req.header('if-match')));
  setPost(context, post, isFromPage(post));
  await next();
};

/** Reading has an allowance of its own, so that it cannot use up that of changes. */
export async function readResponse(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  checkFormOrigin(post, services.settings);
  await services.rateLimit?.(post.address, `${post.current.handle} read`);
  const editing = post.editing!;
  const { submission, live } = editing;
  const { id, form, version, locale, outcome, submittedAt, updatedAt, answers } = submission;
  const earlier = recall(
    SERVER_ENGINE,
    localise(await atVersion(services, live, version), locale),
    submission,
  );
  const { dropped } = carryOver(earlier, {
    ...localise(live, locale),
    assigned: assignedAmong(live, answers),
  });
  const revision = revisionOf(answers);
  const body = {
    ok: true,
    id,
    form,
    version,
    locale,
    outcome,
    position: await positionOf(services, editing.formId, submission),
    submittedAt,
    updatedAt,
    answers,
    revision,
    dropped: Object.keys(dropped),
    canChange: !editing.refusal,
    canCancel: !whyNoCancel(editing),
  };
  return jsonResponse(200, body, { ETag: `"${revision}"` });
}

export async function deleteResponse(context: AppContext): Promise<Response> {
  const { editing, declared } = context.get('post');
  await cancelResponse(context.env.services, editing!, declared.channel === 'agent');
  return jsonResponse(200, { ok: true, id: editing!.submission.id, outcome: 'cancelled' });
}
