/** How a limit to some forms is stored, on a membership and on a link to join. */
import type { Db } from '../db.ts';
import type { FormName } from '../forms/id.ts';
import type { FormLimit } from './person.ts';

export function readLimit(stored: string | null): FormLimit {
  return stored === null ? null : (JSON.parse(stored) as string[]);
}

export function storedLimit(limit: FormLimit): string | null {
  return limit && JSON.stringify([...new Set(limit)].sort());
}

/**
 * For a handle that stops standing for a form. Its limits name `successor` instead, or else lose it, so that whatever
 * takes the handle later is not theirs. Call it in a transaction.
 */
export async function releaseFromLimits(
  db: Db,
  { workspace, handle }: FormName,
  successor?: string,
): Promise<void> {
  for (const table of ['memberships', 'account_links'] as const) {
    const rows = await db
      .selectFrom(table)
      .select('only_forms')
      .distinct()
      .where('workspace', '=', workspace)
      .execute();
    const changes = rows.flatMap(({ only_forms: before }) => {
      const limit = readLimit(before);
      if (!limit?.includes(handle)) return [];
      return { before, after: limit.flatMap((each) => (each === handle ? (successor ?? []) : each)) };
    });
    for (const { before, after } of changes)
      await db
        .updateTable(table)
        .set({ only_forms: storedLimit(after) })
        .where('workspace', '=', workspace)
        .where('only_forms', '=', before)
        .execute();
  }
}
