import type { ExportJob } from './job.ts';

/** How many submissions pass the filter, where the store's counts can tell without a scan. */
export async function knownTotal({ store, form, filter }: ExportJob): Promise<number | undefined> {
  const { status, ...others } = filter;
  if (Object.values(others).some(Boolean)) return undefined;
  const counts = await store.reports
    .selectFrom('submission_counts')
    .select(['status', 'total'])
    .where('form', '=', form)
    .execute();
  return counts
    .filter((each) => (status ? status === 'all' || each.status === status : each.status !== 'spam'))
    .reduce((sum, { total }) => sum + total, 0);
}
