import { Refusal } from '../../errors/refusal.ts';
import { findClaimedUpload } from '../../store/submissions/uploads.ts';
import { attachment } from '../attachment.ts';
import { notFound } from '../guard.ts';
import type { SubmissionVisit } from '../route.ts';

const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/svg+xml'];

/**
 * A stranger's file is saved, and never opened as a page of the Studio's origin. With `?as=picture` it has its type,
 * so that an `<img>` can show it, where nothing in it runs.
 */
export async function downloadUpload(visit: SubmissionVisit): Promise<Response> {
  const { services, db, submission, params } = visit;
  const upload = await findClaimedUpload(db, submission.id, params.file!);
  if (!upload) throw notFound();
  const content = await services.files.open(upload.id).catch((err: unknown) => {
    services.log.error({ err, id: upload.id }, 'An upload could not be opened');
    throw new Refusal(404, 'This file cannot be read from the server’s storage; its log has the cause.');
  });
  const asked = new URL(visit.request.url).searchParams.get('as');
  return attachment(upload.name, content, {
    ...(asked === 'picture' && PICTURE_TYPES.includes(upload.type) && { 'Content-Type': upload.type }),
    'Content-Length': String(upload.size),
    'Content-Security-Policy': "sandbox; default-src 'none'",
    'Cross-Origin-Resource-Policy': 'same-origin',
  });
}
