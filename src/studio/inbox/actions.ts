import { STATUSES, type Status } from '../../engine/submission.ts';
import { Refusal } from '../../errors/refusal.ts';
import { addNote, tidyNote } from '../../results/notes.ts';
import { setStatus } from '../../store/submissions/status.ts';
import { timelineOf } from '../../store/submissions/timeline.ts';
import { redirect } from '../page.ts';
import type { FormVisit, SubmissionVisit } from '../route.ts';
import { doneWords } from './done-words.ts';
import { inboxPage } from './inbox-page.ts';
import { changeMatching, isForAllMatching } from './matching.ts';
import { chosenIds, NONE_CHOSEN, placeOf, submissionUrl } from './place.ts';
import { standingBeforeMark } from './steps.ts';
import { submissionPage } from './submission-page.ts';

const NO_STATUS = 'Choose a status.';
/** Later, the same words are meant again, as with a second “Called, no answer”. */
const REPEAT_MS = 10 * 60 * 1000;

function postedStatus({ body }: FormVisit): Status | undefined {
  return STATUSES.find((status) => status === body.get('status'));
}

export async function changeMany(visit: FormVisit): Promise<Response> {
  const back = visit.formUrl('', placeOf(visit));
  const [ids, status] = [chosenIds(visit), postedStatus(visit)];
  if (ids.length === 0 && !isForAllMatching(visit)) return inboxPage(visit, NONE_CHOSEN);
  if (!status) return inboxPage(visit, NO_STATUS);
  if (isForAllMatching(visit)) return changeMatching(visit, status);
  const changed = await setStatus(visit.db, visit.form.id, ids, status, visit.person);
  return redirect(visit, back, doneWords(status, changed, ids.length));
}

/** After Back, a browser fills the box again with the note that was just added. */
async function keepNote(
  { services, db, submission, person }: SubmissionVisit,
  note: string,
): Promise<string> {
  const last = (await timelineOf(db, submission.id)).findLast((event) => event.kind === 'note');
  const isSame = last?.by === person.name && last.text === tidyNote(note);
  if (isSame && Date.now() - Date.parse(last.at) < REPEAT_MS) return 'The note is there already.';
  await addNote(services.store, submission.id, note, person);
  return 'Added the note.';
}

/** The status and the note are one form, and either button saves both, so that neither is lost to the other. */
async function triage(visit: SubmissionVisit, isMarking: boolean): Promise<Response> {
  const { db, form, submission, body } = visit;
  const [status, note] = [postedStatus(visit), body.get('note') ?? ''];
  if (isMarking && !status) throw new Refusal(400, NO_STATUS);
  // A menu that was left alone must not undo what someone else has marked meanwhile.
  const changesStatus = status && (isMarking || status !== body.get('shown'));
  const back = submissionUrl(visit, submission.id, '', await standingBeforeMark(visit));
  const done: string[] = [];
  try {
    if (!isMarking || tidyNote(note)) done.push(await keepNote(visit, note));
  } catch (error) {
    if (error instanceof Refusal && error.status === 400) return submissionPage(visit, error.message);
    throw error;
  }
  if (changesStatus) {
    await setStatus(db, form.id, [submission.id], status, visit.person);
    done.unshift(`Marked as ${status}.`);
  }
  return redirect(visit, back, done.join(' '));
}

export function changeOne(visit: SubmissionVisit): Promise<Response> {
  return triage(visit, true);
}

export function postNote(visit: SubmissionVisit): Promise<Response> {
  return triage(visit, visit.body.has('mark'));
}
