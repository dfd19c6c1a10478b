import { STATUSES, type Status } from '../../engine/submission.ts';
import { counted } from '../../i18n/counted.ts';
import { addNote } from '../../results/notes.ts';
import { setStatus } from '../../store/submissions/status.ts';
import { Refusal } from '../../errors/refusal.ts';
import { redirect } from '../page.ts';
import type { FormVisit, SubmissionVisit } from '../route.ts';
import { inboxPage } from './inbox-page.ts';
import { chosenIds, NONE_CHOSEN, placeOf, submissionUrl } from './place.ts';
import { submissionPage } from './submission-page.ts';

const NO_STATUS = 'Choose a status.';

function postedStatus({ body }: FormVisit): Status | undefined {
  return STATUSES.find((status) => status === body.get('status'));
}

export async function changeMany(visit: FormVisit): Promise<Response> {
  const back = visit.formUrl('', placeOf(visit));
  const [ids, status] = [chosenIds(visit), postedStatus(visit)];
  if (ids.length === 0 || !status) return inboxPage(visit, ids.length === 0 ? NONE_CHOSEN : NO_STATUS);
  const changed = await setStatus(visit.db, visit.form.id, ids, status, visit.person);
  const done =
    changed > 0 ? `Marked ${counted(changed, 'submission')} as ${status}.` : 'Nothing needed changing.';
  return redirect(visit, back, done);
}

export async function changeOne(visit: SubmissionVisit): Promise<Response> {
  const { db, form, submission } = visit;
  const back = submissionUrl(visit, submission.id);
  const status = postedStatus(visit);
  if (!status) throw new Refusal(400, NO_STATUS);
  await setStatus(db, form.id, [submission.id], status, visit.person);
  return redirect(visit, back, `Marked as ${status}.`);
}

export async function postNote(visit: SubmissionVisit): Promise<Response> {
  const { services, submission, body } = visit;
  const back = submissionUrl(visit, submission.id);
  try {
    await addNote(services.store, submission.id, body.get('note') ?? '', visit.person);
  } catch (error) {
    if (error instanceof Refusal && error.status === 400) return submissionPage(visit, error.message);
    throw error;
  }
  return redirect(visit, back, 'Added the note.');
}
