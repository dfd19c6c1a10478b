import { faultFor, type BrokenRule } from '../../engine/faults.ts';
import { formatSize } from '../../fields/file/accept.ts';
import { API_HEADERS } from '../../render/headers.ts';
import { bodyChunks, drain } from '../body/bytes.ts';
import type { Post } from '../../intake/post.ts';
import { firstTryOf } from '../../intake/retry.ts';
import { inviteUsed } from '../../intake/form-access.ts';
import { corsHeaders, homeOf } from '../origins.ts';
import { jsonResponse, noticeReply, problemResponse, Refusal } from '../../errors/refusal.ts';
import { storeDown, type Services } from '../../services/services.ts';
import { discardUploads } from '../../intake/uploads/discard.ts';
import { findFileSlot, type FileSlot } from '../../intake/uploads/file-fields.ts';
import { isUploadId } from '../../store/files/storage.ts';

function refuseFile({ localised }: Post, { field, path }: FileSlot, brokenRule: BrokenRule): Refusal {
  const faults = [faultFor(localised, field, path, brokenRule)];
  return brokenRule[0] === 'maxSize'
    ? new Refusal(413, `The file for ${path} is over the limit of ${brokenRule[1]}.`, { faults })
    : new Refusal(400, `The file for ${path} is not of an accepted type (${brokenRule[1]}).`, { faults });
}

/** Takes one file as the whole body, ahead of the submission that will refer to it. */
export async function receiveUpload(services: Services, post: Post): Promise<Response> {
  const { request, localised } = post;
  const cors = corsHeaders(request, [post.current]);
  const query = new URL(request.url).searchParams;
  const content = bodyChunks(request, Infinity);
  try {
    await post.admit();
    if (post.invite && (await firstTryOf(services, post))) throw inviteUsed();
    const slot = findFileSlot(localised.form, query.get('field') ?? '');
    if (!slot) throw new Refusal(400, 'The query’s “field” must name a file field, such as guests[0].photo.');
    const name = query.get('name');
    if (!name) throw new Refusal(400, 'The query’s “name” must give the file’s name.');
    if (post.encoding === 'multipart') {
      throw new Refusal(400, 'The body must be the file itself, not multipart data.');
    }
    const maxSize = slot.field.maxSize!;
    if (Number(request.headers.get('content-length')) > maxSize) {
      throw refuseFile(post, slot, ['maxSize', formatSize(maxSize)]);
    }
    const { storeFile } = await import('../../intake/uploads/store-file.ts');
    const stored = await storeFile(services, post.formId, slot, { name, content });
    if (stored.brokenRule) throw refuseFile(post, slot, stored.brokenRule);
    return jsonResponse(201, { ok: true, file: stored.file }, cors);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await content.return(undefined);
    drain(request);
    return problemResponse(
      error,
      cors,
      await noticeReply(services.site, error, localised.messages, homeOf(request, post.current)),
    );
  }
}

/** Takes back a file that was replaced or removed. Only its sender knows the id, and a submitted file stays. */
export async function withdrawUpload(services: Services, post: Post): Promise<Response> {
  const { request, current } = post;
  await post.admit();
  const id = new URL(request.url).searchParams.get('id');
  if (!isUploadId(id)) throw new Refusal(400, 'The query’s “id” must be the id of an upload.');
  await discardUploads(services, post.formId, [id]).catch((error: unknown) => {
    throw storeDown(services.log, error);
  });
  return new Response(null, { status: 204, headers: { ...API_HEADERS, ...corsHeaders(request, [current]) } });
}
