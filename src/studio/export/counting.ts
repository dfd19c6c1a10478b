import { countMatching } from '../../results/count.ts';
import { knownTotal, type ExportJob } from '../../results/export/job.ts';
import type { Filter } from '../../results/filter.ts';
import type { FormVisit } from '../route.ts';

/** In a larger form, the buttons do not wait for a scan. */
const MOST_COUNTED = 20_000;

/** How many the export would hold with these changes to its filter, if that can be told quickly. */
export async function countFor(
  { services, request }: FormVisit,
  job: ExportJob,
  changes: Filter = {},
): Promise<number | undefined> {
  const filter = { ...job.filter, ...changes };
  const known = await knownTotal({ ...job, filter });
  if (known !== undefined || (await knownTotal({ ...job, filter: { status: 'all' } }))! > MOST_COUNTED)
    return known;
  return countMatching(services.store, job.form, filter, { signal: request.signal });
}
