import { Refusal } from '../../errors/refusal.ts';
import { findClaimedUpload } from '../../store/submissions/uploads.ts';
import { attachment } from '../attachment.ts';
import { notFound } from '../guard.ts';
import type { SubmissionVisit } from '../route.ts';

/** A stranger's file is only ever saved: nothing lets a browser show or run it on the Studio's origin. */
export async function downloadUpload(visit: SubmissionVisit): Promise<Response> {
  const { services, db, submission, params } = visit;
  const upload = await findClaimedUpload(db, submission.id, params.file!);
  if (!upload) throw notFound();
  const content = await services.files.open(upload.id).catch((err: unknown) => {
    services.log.error({ err, id: upload.id }, 'An upload could not be opened');
    throw new Refusal(404, 'This file cannot be read from the server’s storage; its log has the cause.');
  });
  return attachment(upload.name, content, {
    'Content-Length': String(upload.size),
    'Content-Security-Policy': "sandbox; default-src 'none'",
    'Cross-Origin-Resource-Policy': 'same-origin',
  });
}
