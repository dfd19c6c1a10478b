import { publicSubmission, type Submission } from '../engine/submission.ts';
import { Refusal } from '../errors/refusal.ts';
import type { FormId } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';
import { locateSubmission } from '../store/submissions/read.ts';
import type { Filter } from './filter.ts';
import { scanSubmissions, type ScanOptions } from './scan.ts';
import type { Scanned } from '../store/submissions/scan.ts';

export interface InboxPage {
  /** The newest first. */
  submissions: Submission[];
  /** Leads to older submissions. */
  nextCursor?: string;
  /** Leads to newer ones. */
  previousCursor?: string;
}

/** A page ends early once its submissions have this size. */
const PAGE_CHARACTERS = 8_000_000;

/** Where SQL decides alone, one batch of just the wanted size is the whole job. */
function batchSizeFor({ search, field, value }: Filter, wanted: number): number | undefined {
  return (search ?? field ?? value) ? undefined : wanted;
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

/** A page of a form's submissions. Submissions that arrive meanwhile do not shift the next one. */
export async function listSubmissions(
  store: Store,
  form: FormId,
  filter: Filter,
  { cursor, limit, signal }: { cursor?: string; limit: number; signal?: AbortSignal },
): Promise<InboxPage> {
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
