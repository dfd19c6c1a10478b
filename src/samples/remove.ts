import { deleteSubmissions, type DeletionServices } from '../results/deletion.ts';
import { scanSubmissions } from '../results/scan.ts';
import type { FormId } from '../store/forms/id.ts';
import { isSample } from '../results/sample-mark.ts';

/** Deletes a form's samples, whatever their status, and nothing else. Gives their number. */
export async function removeSamples(services: DeletionServices, form: FormId): Promise<number> {
  let removed = 0;
  const batches = scanSubmissions(services.store.reports, form, { status: 'all' }, { batchSize: 1000 });
  for await (const batch of batches) {
    const ids = batch.flatMap(({ submission }) => (isSample(submission) ? submission.id : []));
    removed += await deleteSubmissions(services, form, ids);
  }
  return removed;
}
