import { deleteSubmissions } from '../owner/deletion.ts';
import { scanSubmissions } from '../owner/scan.ts';
import type { FormId } from '../store/forms.ts';
import { isSample } from './mark.ts';

/** Deletes a form's samples, whatever their status, and nothing else. Gives their number. */
export async function removeSamples(
  keepers: Parameters<typeof deleteSubmissions>[0],
  form: FormId,
): Promise<number> {
  let removed = 0;
  for await (const batch of scanSubmissions(
    keepers.store.reports,
    form,
    { status: 'all' },
    { batchSize: 1000 },
  )) {
    const ids = batch.flatMap(({ submission }) => (isSample(submission) ? submission.id : []));
    removed += await deleteSubmissions(keepers, form, ids);
  }
  return removed;
}
