import { deleteSubmissions, type DeletionServices } from './deletion.ts';
import { idsBefore } from '../store/submissions/scan.ts';
import { runHourly } from '../services/hourly.ts';
import { forgetInvitees } from '../store/invitations/retention.ts';
import { allForms } from '../store/forms.ts';
import type { Stays } from '../store/places/move-up.ts';
import { hasClosed } from '../store/places/triage.ts';
import { deletePartialsBefore } from '../store/studies/partials.ts';
import { addChores } from '../store/erasure/chores.ts';
import { recordingTotal } from '../store/erasure/log.ts';
import { NOBODY } from '../store/places/record.ts';
import { finishErasures } from './erasure/finish.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
/** Small, because new submissions wait while a batch is deleted. */
const BATCH = 100;

/** Deletes the submissions that arrived before then, also of forms that the site no longer has. */
export async function deleteExpired(
  services: DeletionServices,
  before: Date,
  signal?: AbortSignal,
): Promise<void> {
  const { store, log } = services;
  if ((await deletePartialsBefore(store.db, before)) > 0) await addChores(store.db);
  for (const { id: form, handle, workspace } of await allForms(store.reports)) {
    let deleted = 0;
    const record = recordingTotal(form, NOBODY, 'expired');
    // Nobody should hear of a free place long after the event, or just before their own response goes.
    const isOver = await hasClosed(store.reports, form);
    const stays: Stays = ({ submittedAt }) => isOver || Date.parse(submittedAt) < before.getTime();
    for await (const expired of idsBefore(store.reports, form, before)) {
      if (signal?.aborted) break;
      while (expired.length > 0 && !signal?.aborted)
        deleted += await deleteSubmissions(services, form, expired.splice(0, BATCH), stays, record);
    }
    if (!signal?.aborted) await forgetInvitees(store.db, form, before);
    if (deleted > 0)
      log.info({ form: handle, workspace, deleted }, 'Submissions past the retention period were deleted');
  }
  if (!signal?.aborted) await finishErasures(services, { signal });
}

/** Deletes now and every hour. The result stops that, and waits for a batch under way. */
export function startRetention(services: DeletionServices, days: number): () => Promise<void> {
  return runHourly((signal) =>
    deleteExpired(services, new Date(Date.now() - days * DAY_MS), signal).catch((err: unknown) =>
      services.log.error({ err }, 'Submissions past the retention period could not be deleted'),
    ),
  );
}
