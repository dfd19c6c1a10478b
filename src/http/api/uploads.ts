import type { BrokenRule } from '../../engine/faults.ts';
import { fittedFault } from '../../fields/wording.ts';
import { bodyChunks, drain } from '../body/bytes.ts';
import { availabilityFor } from '../../intake/availability.ts';
import type { Post } from '../../intake/post.ts';
import { firstTryOf } from '../../intake/retry.ts';
import { inviteUsed } from '../../intake/form-access.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import type { AppContext, Middleware } from '../context.ts';
import { jsonResponse } from '../replies.ts';
import { discardUploads } from '../../intake/uploads/discard.ts';
import { findFileSlot, type FileSlot } from '../../intake/uploads/file-fields.ts';
import { isUploadId } from '../../store/files/storage.ts';
import { markUploads } from '../../intake/uploads/marks.ts';

function refuseFile({ localised }: Post, { field, path }: FileSlot, brokenRule: BrokenRule): Refusal {
  const faults = [fittedFault(localised, field, path, brokenRule)];
  return brokenRule[0] === 'maxSize'
    ? new Refusal(413, `The file for ${path} is over the limit of ${brokenRule[1]}.`, { faults })
    : new Refusal(400, `The file for ${path} is not of an accepted type (${brokenRule[1]}).`, { faults });
}

export const refuseIfClosed: Middleware = async (context, next) => {
  const { closed } = await availabilityFor(context.env.services, context.get('post'));
  if (closed) throw closed;
  await next();
};

/** Takes one file as the whole body, ahead of the submission that will refer to it. */
export async function receiveUpload(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  const { request, localised } = post;
  const content = bodyChunks(request, Infinity);
  try {
    if (post.invite && (await firstTryOf(services, post))) throw inviteUsed();
    const slot = findFileSlot(localised.form, context.req.query('field') ?? '');
    if (!slot) throw new Refusal(400, 'The query’s “field” must name a file field, such as guests[0].photo.');
    const name = context.req.query('name');
    if (!name) throw new Refusal(400, 'The query’s “name” must give the file’s name.');
    if (post.encoding === 'multipart') {
      throw new Refusal(400, 'The body must be the file itself, not multipart data.');
    }
    const maxSize = slot.field.maxSize;
    if (Number(request.headers.get('content-length')) > maxSize) {
      throw refuseFile(post, slot, ['maxSize']);
    }
    const { storeFile } = await import('../../intake/uploads/store-file.ts');
    const stored = await storeFile(services, post.formId, slot, { name, content });
    if (stored.brokenRule) throw refuseFile(post, slot, stored.brokenRule);
    await markUploads(services, post, [stored.file.id]);
    return jsonResponse(201, { ok: true, file: stored.file });
  } catch (error) {
    await content.return(undefined);
    drain(request);
    throw error;
  }
}

/** Takes back a file that was replaced or removed. Only its sender knows the id, and a submitted file stays. */
export async function withdrawUpload(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  const id = context.req.query('id');
  if (!isUploadId(id)) throw new Refusal(400, 'The query’s “id” must be the id of an upload.');
  await discardUploads(services, post.formId, [id]).catch(storeDown(services.log));
  return new Response(null, { status: 204 });
}
