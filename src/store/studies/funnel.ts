/** How far responses get. Every count of a response goes to the day and version of its first, so a day's figures add up. */
import type { Insertable } from 'kysely';
import type { Outcome } from '../../engine/submission.ts';
import { inBatches } from '../batches.ts';
import { inTransaction, type Db } from '../db.ts';
import { deleteInBatches } from '../delete-in-batches.ts';
import type { FormId } from '../forms/id.ts';
import type { Measure, StudyTables } from './tables.ts';

/** In place of a page's key. No page's key can start with `_`. */
export const REVIEW_PAGE = '_review';

/** All that is true of a response so far. What it has been counted for already is passed over. */
export interface FunnelEvent {
  form: FormId;
  version: string;
  day: string;
  /** The same for every event of one response. An event without it is a response of its own. */
  mark?: string;
  /** Its view was counted before it had a mark. */
  isViewCounted?: boolean;
  /** Keys, in the order shown. With none it is only a view. */
  pages: string[];
  outcome?: Outcome;
}

interface Counted {
  day: string;
  version: string;
  /** In the order of reaching. They are forgotten when the response ends. */
  pages: string[] | 'ended';
}

type CountRow = Insertable<StudyTables['funnel_counts']>;
type Change = [page: string, measure: Measure, by: number];

function changesFor(event: FunnelEvent, before: string[] | undefined): [Change[], Counted['pages']] {
  const changes: Change[] = before || event.isViewCounted ? [] : [['', 'views', 1]];
  const [known, pages] = [before ?? [], [...new Set([...(before ?? []), ...event.pages])]];
  if (pages.length === 0) return [changes, pages];
  changes.push(known.length === 0 ? ['', 'starts', 1] : [known.at(-1)!, 'left', -1]);
  for (const page of pages.slice(known.length)) changes.push([page, 'reached', 1]);
  changes.push(event.outcome ? [event.pages.at(-1)!, event.outcome, 1] : [pages.at(-1)!, 'left', 1]);
  return [changes, event.outcome ? 'ended' : pages];
}

async function readMarks(db: Db, events: FunnelEvent[]): Promise<Map<string, Counted>> {
  const ids = events.flatMap(({ mark }) => mark ?? []);
  const rows = ids.length
    ? await db.selectFrom('funnel_marks').selectAll().where('id', 'in', ids).execute()
    : [];
  return new Map(rows.map(({ id, day, counted }) => [id, { ...(JSON.parse(counted) as Counted), day }]));
}

async function addCounts(db: Db, rows: CountRow[]): Promise<void> {
  for (const some of inBatches(rows)) {
    await db
      .insertInto('funnel_counts')
      .values(some)
      .onConflict((conflict) =>
        conflict
          .columns(['form', 'day', 'version', 'page', 'measure'])
          .doUpdateSet((eb) => ({ total: eb('funnel_counts.total', '+', eb.ref('excluded.total')) })),
      )
      .execute();
  }
}

/** One transaction, however many events. Takes a thousand at most. */
export function addToFunnel(db: Db, events: FunnelEvent[]): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const marks = await readMarks(transaction, events);
    const sums = new Map<string, CountRow>();
    for (const event of events) {
      const { form, mark } = event;
      const before = mark ? marks.get(mark) : undefined;
      if (before?.pages === 'ended') continue;
      const { day, version } = before ?? event;
      const [changes, pages] = changesFor(event, before?.pages);
      if (mark) marks.set(mark, { day, version, pages });
      for (const [page, measure, by] of changes) {
        const key = JSON.stringify([form, day, version, page, measure]);
        sums.set(key, { form, day, version, page, measure, total: (sums.get(key)?.total ?? 0) + by });
      }
    }
    await addCounts(
      transaction,
      [...sums.values()].filter(({ total }) => total !== 0),
    );
    if (marks.size === 0) return;
    await transaction
      .insertInto('funnel_marks')
      .values([...marks].map(([id, { day, ...counted }]) => ({ id, day, counted: JSON.stringify(counted) })))
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet((eb) => ({ counted: eb.ref('excluded.counted') })),
      )
      .execute();
  });
}

export function pruneMarks(db: Db, before: Date, signal?: AbortSignal): Promise<number> {
  const old = db.selectFrom('funnel_marks').select('id').where('day', '<', before.toISOString().slice(0, 10));
  return deleteInBatches(db, 'funnel_marks', old, signal);
}

/** Adds some of one form's counts to another's, and says how many. Call it in a transaction. */
export async function moveFunnel(db: Db, from: FormId, to: FormId, most: number): Promise<number> {
  const rows = await db
    .selectFrom('funnel_counts')
    .selectAll()
    .where('form', '=', from)
    .limit(most)
    .execute();
  await addCounts(
    db,
    rows.map((row) => ({ ...row, form: to })),
  );
  for (const { total, ...key } of rows)
    await db
      .deleteFrom('funnel_counts')
      .where((eb) => eb.and(key))
      .execute();
  return rows.length;
}

export interface PageFigures {
  /** Its key, or `REVIEW_PAGE`. */
  page: string;
  reached: number;
  /** Got no further and sent nothing, so far. */
  left: number;
  /** Were stored after this page, by their outcome at that moment. */
  ended: Partial<Record<Outcome, number>>;
}

export interface FunnelDay {
  day: string;
  version: string;
  views: number;
  starts: number;
  /** In no order, and only those that someone reached. */
  pages: PageFigures[];
}

/** The oldest first. `from` and `to` are days in UTC, such as `2030-03-27`, and both count. */
export async function readFunnel(
  db: Db,
  form: FormId,
  { from, to, version }: { from?: string; to?: string; version?: string } = {},
): Promise<FunnelDay[]> {
  let query = db.selectFrom('funnel_counts').selectAll().where('form', '=', form);
  if (from) query = query.where('day', '>=', from);
  if (to) query = query.where('day', '<=', to);
  if (version) query = query.where('version', '=', version);
  const rows = await query.orderBy('day').orderBy('version').execute();
  return Array.from(Map.groupBy(rows, (row) => row.day + row.version).values(), (ofDay) => {
    const pages = Map.groupBy(ofDay, ({ page }) => page);
    const totalsOf = (page: string): Partial<Record<Measure, number>> =>
      Object.fromEntries((pages.get(page) ?? []).map(({ measure, total }) => [measure, total]));
    const { views = 0, starts = 0 } = totalsOf('');
    const figures = [...pages.keys()].filter(Boolean).map((page) => {
      const { reached = 0, left = 0, ...ended } = totalsOf(page);
      return { page, reached, left, ended };
    });
    return { day: ofDay[0]!.day, version: ofDay[0]!.version, views, starts, pages: figures };
  });
}
