import { countsByStatus, totalOf } from '../../store/submissions/counts.ts';
import type { ExportJob } from './job.ts';

/** How many submissions pass the filter, where the store's counts can tell without a scan. */
export async function knownTotal({ store, form, filter }: ExportJob): Promise<number | undefined> {
  const { status, ...others } = filter;
  if (Object.values(others).some(Boolean)) return undefined;
  const counts = await countsByStatus(store.reports, form);
  if (status === 'all') return totalOf(counts) + counts.spam;
  return status ? counts[status] : totalOf(counts);
}
