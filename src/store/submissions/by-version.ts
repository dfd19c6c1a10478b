import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { stretchesOf } from './stretches.ts';

/** How many submissions each version has, spam aside. It reads every row, so give it `reports`. */
export async function countByVersion(db: Db, form: FormId): Promise<Map<string, number>> {
  const rows = db.selectFrom('submissions').where('form', '=', form);
  const totals = new Map<string, number>();
  for await (const { after, last } of stretchesOf(db, rows, { after: 0, last: Number.MAX_SAFE_INTEGER })) {
    const counts = await rows
      .select(({ fn }) => ['version', fn.countAll<number>().as('count')])
      .where('seq', '>', after)
      .where('seq', '<=', last)
      .where('status', '!=', 'spam')
      .groupBy('version')
      .execute();
    for (const { version, count } of counts) totals.set(version, (totals.get(version) ?? 0) + count);
  }
  return totals;
}
