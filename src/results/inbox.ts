import { publicSubmission, type Submission } from '../engine/submission.ts';
import { Refusal } from '../errors/refusal.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';
import { locateSubmission } from '../store/submissions/read.ts';
import type { Filter } from './filter.ts';
import { scanSubmissions, type ScanOptions } from './scan.ts';
import { readSortedCursor, writeCursor, type Sort } from './table/sort.ts';
import { around, rowsAt, type Ordering } from './table/sorted.ts';
import type { Scanned } from '../store/submissions/scan.ts';

export interface InboxPage {
  /** The newest first, or as sorted. */
  submissions: Submission[];
  /** Leads to older submissions, or on in the sort. */
  nextCursor?: string;
  /** Leads back. */
  previousCursor?: string;
  /** How many pass the filter, where finding the page has told. */
  total?: number;
}

export interface Paging extends Pick<Ordering, 'signal' | 'onProgress'> {
  sort?: Sort;
  cursor?: string;
  limit: number;
}

/** A page ends early once its submissions have this size. */
const PAGE_CHARACTERS = 8_000_000;

/** Where SQL decides alone, one batch of just the wanted size is the whole job. */
function batchSizeFor({ search, field, value, where }: Filter, wanted: number): number | undefined {
  return (search ?? field ?? value ?? where) ? undefined : wanted;
}

async function take(
  batches: AsyncIterable<Scanned[]>,
  limit: number,
): Promise<[found: Scanned[], hasMore: boolean]> {
  const found: Scanned[] = [];
  let characters = 0;
  for await (const batch of batches) {
    for (const match of batch) {
      if (found.length >= limit || characters >= PAGE_CHARACTERS) return [found, true];
      found.push(match);
      characters += match.characters;
    }
  }
  return [found, false];
}

async function firstMatch(
  store: Store,
  form: FormId,
  filter: Filter,
  scan: ScanOptions,
): Promise<Submission | undefined> {
  const options = { ...scan, batchSize: batchSizeFor(filter, 1) };
  for await (const [first] of scanSubmissions(store.reports, form, filter, options)) return first!.submission;
  return undefined;
}

/** For the partials too. */
export function readCursor(cursor: string | undefined): ScanOptions {
  if (!cursor) return { order: 'newest' };
  const [, direction, seq] = /^(older|newer)-(\d{1,15})$/.exec(cursor) ?? [];
  if (!seq)
    throw new Refusal(400, 'The cursor is not one that a page of submissions gave. Start again without it.');
  return { order: direction === 'older' ? 'newest' : 'oldest', cursor: Number(seq) };
}

async function sortedPage(ordering: Ordering, limit: number, cursor?: string): Promise<InboxPage> {
  const from = cursor ? readSortedCursor(ordering.sort, cursor) : undefined;
  const side = from?.side ?? 'after';
  const sides = await around(ordering, from, { before: 0, after: 0, [side]: limit });
  const { nearest, total: onThisSide } = sides[side];
  const [found, isCut] = await take(rowsAt(ordering, nearest), limit);
  const read = isCut ? nearest.findIndex(({ seq }) => seq === found.at(-1)!.seq) + 1 : nearest.length;
  const hasMore = onThisSide > read;
  if (side === 'before' && !hasMore) return sortedPage(ordering, limit);
  const [positions, rows] = [nearest.slice(0, read), found];
  if (side === 'before') for (const list of [positions, rows]) list.reverse();
  const hasOthers = sides.total > onThisSide;
  const [hasPrevious, hasNext] = side === 'after' ? [hasOthers, hasMore] : [hasMore, hasOthers];
  const [first, last] = [positions[0] ?? from!, positions.at(-1)!];
  return {
    submissions: rows.map(({ submission }) => publicSubmission(submission)),
    nextCursor: hasNext ? writeCursor(ordering.sort, { ...last, side: 'after' }) : undefined,
    previousCursor: hasPrevious ? writeCursor(ordering.sort, { ...first, side: 'before' }) : undefined,
    total: sides.total,
  };
}

/** A page of a form's submissions. Submissions that arrive meanwhile do not shift the next one. */
export async function listSubmissions(
  store: Store,
  form: FormId,
  filter: Filter,
  { sort, cursor, limit, signal, onProgress }: Paging,
): Promise<InboxPage> {
  if (sort) return sortedPage({ store, form, filter, sort, signal, onProgress }, limit, cursor);
  const scan = readCursor(cursor);
  const options = { ...scan, signal, batchSize: batchSizeFor(filter, limit + 1) };
  const [found, hasMore] = await take(scanSubmissions(store.reports, form, filter, options), limit);
  const isBackwards = scan.order === 'oldest';
  // Back at the top, the first page is whole, however the pages fell on the way.
  if (isBackwards && !hasMore) return listSubmissions(store, form, filter, { limit, signal });
  const rows = isBackwards ? found.toReversed() : found;
  return {
    submissions: rows.map(({ submission }) => publicSubmission(submission)),
    nextCursor: hasMore ? `older-${rows.at(-1)!.seq}` : undefined,
    previousCursor: scan.cursor === undefined ? undefined : `newer-${rows[0]?.seq ?? scan.cursor}`,
  };
}

/** The ids of the submissions on either side of this one, among those that pass the filter. */
export async function neighboursOf(
  store: Store,
  { id }: Submission,
  filter: Filter,
  signal?: AbortSignal,
): Promise<{ newer?: string; older?: string }> {
  const row = await locateSubmission(store.reports, id);
  if (!row) return {};
  const nearest = async (order: ScanOptions['order']): Promise<string | undefined> =>
    (await firstMatch(store, row.form, filter, { order, cursor: row.seq, signal }))?.id;
  return { newer: await nearest('oldest'), older: await nearest('newest') };
}
