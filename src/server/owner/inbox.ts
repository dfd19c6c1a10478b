import { STATUSES, type Status, type Submission } from '../../engine/submission.ts';
import { Refusal } from '../refusal.ts';
import type { FormId } from '../store/forms.ts';
import type { Store } from '../store/store.ts';
import type { Filter } from './filter.ts';
import { scanSubmissions, type Scan, type Scanned } from './scan.ts';

export interface InboxPage {
  /** The newest first. */
  submissions: Submission[];
  /** Leads to older submissions. */
  nextCursor?: string;
  /** Leads to newer ones. */
  previousCursor?: string;
}

export type StatusCounts = Record<Status, number>;

async function take(
  store: Store,
  form: FormId,
  filter: Filter,
  scan: Scan,
  count: number,
): Promise<Scanned[]> {
  // Where SQL decides alone, one batch of just this size is the whole job.
  const batchSize = (filter.search ?? filter.field ?? filter.value) ? undefined : count;
  const found: Scanned[] = [];
  for await (const batch of scanSubmissions(store.reports, form, filter, { ...scan, batchSize })) {
    if (found.push(...batch) >= count) break;
  }
  return found.slice(0, count);
}

function readCursor(cursor: string | undefined): Scan {
  if (!cursor) return { order: 'newest' };
  const [, direction, seq] = /^(older|newer)-(\d{1,15})$/.exec(cursor) ?? [];
  if (!seq)
    throw new Refusal(400, 'The cursor is not one that a page of submissions gave. Start again without it.');
  return { order: direction === 'older' ? 'newest' : 'oldest', cursor: Number(seq) };
}

/** A page of a form's submissions. Submissions that arrive meanwhile do not shift the next one. */
export async function listSubmissions(
  store: Store,
  form: FormId,
  filter: Filter,
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<InboxPage> {
  const scan = readCursor(cursor);
  const found = await take(store, form, filter, scan, limit + 1);
  const hasMore = found.length > limit;
  const isBackwards = scan.order === 'oldest';
  // Back at the top, the first page is whole, however the pages fell on the way.
  if (isBackwards && !hasMore) return listSubmissions(store, form, filter, { limit });
  const rows = isBackwards ? found.slice(0, limit).reverse() : found.slice(0, limit);
  return {
    submissions: rows.map(({ submission }) => submission),
    nextCursor: hasMore ? `older-${rows.at(-1)!.seq}` : undefined,
    previousCursor: scan.cursor === undefined ? undefined : `newer-${rows[0]?.seq ?? scan.cursor}`,
  };
}

/** The ids of the submissions on either side of this one, among those that pass the filter. */
export async function neighboursOf(
  store: Store,
  { id }: Submission,
  filter: Filter,
): Promise<{ newer?: string; older?: string }> {
  const row = await store.reports
    .selectFrom('submissions')
    .select(['seq', 'form'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) return {};
  const nearest = async (order: Scan['order']): Promise<string | undefined> =>
    (await take(store, row.form, filter, { order, cursor: row.seq }, 1))[0]?.submission.id;
  return { newer: await nearest('oldest'), older: await nearest('newest') };
}

/** With an entry for each form and each status. */
export async function countsByStatus(store: Store, forms: FormId[]): Promise<Map<FormId, StatusCounts>> {
  const none = (): StatusCounts => Object.fromEntries(STATUSES.map((status) => [status, 0])) as StatusCounts;
  const counts = new Map(forms.map((form) => [form, none()]));
  if (forms.length === 0) return counts;
  const rows = await store.db
    .selectFrom('submission_counts')
    .selectAll()
    .where('form', 'in', forms)
    .execute();
  for (const { form, status, total } of rows) counts.get(form)![status] = total;
  return counts;
}

/** All but spam. */
export function totalOf(counts: StatusCounts): number {
  return STATUSES.reduce((sum, status) => sum + (status === 'spam' ? 0 : counts[status]), 0);
}

/** When the last submission that is not spam arrived. */
export async function latestAt(store: Store, form: FormId): Promise<string | undefined> {
  return (await take(store, form, {}, { order: 'newest' }, 1))[0]?.submission.submittedAt;
}
