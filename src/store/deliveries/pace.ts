import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Db } from '../db.ts';
import type { Tables } from '../tables.ts';
import { LANES, type Destination } from './tables.ts';

/** The destinations that pause together: one alone, or all that have an address. */
export type PaceGroup = Pick<Destination, 'id'> | Pick<Destination, 'kind' | 'target'>;

function isUnpausedAt(eb: ExpressionBuilder<Tables, 'destinations'>, instant: string): Expression<SqlBool> {
  return eb.or([eb('paused_until', 'is', null), eb('paused_until', '<=', instant)]);
}

/** Never shortens a pause. */
export async function pause(db: Db, group: PaceGroup, until: string): Promise<void> {
  await db
    .updateTable('destinations')
    .set({ paused_until: until })
    .where((eb) => eb.and([eb.and(group), isUnpausedAt(eb, until)]))
    .execute();
}

/** Whether the address is paused, or any process is sending to it. */
export async function mustWait(db: Db, group: PaceGroup, now: string): Promise<boolean> {
  const reason = await db
    .selectFrom('destinations')
    .select('id')
    .where((eb) => eb.and(group))
    .where((eb) =>
      eb('paused_until', '>', now).or(
        eb.exists(
          eb
            .selectFrom('deliveries')
            .select('seq')
            .whereRef('destination_id', '=', 'destinations.id')
            .where('due_at', '>', now)
            .where('lease', 'is not', null),
        ),
      ),
    )
    .executeTakeFirst();
  return reason !== undefined;
}

/** The one that has waited longest comes first, so forms that share an address take turns. */
export function dueDestinations(db: Db): Promise<Destination[]> {
  const now = new Date().toISOString();
  const waiting = db
    .selectFrom('destinations')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('deliveries')
        .select(({ fn }) => fn.min('due_at').as('earliest'))
        .whereRef('destination_id', '=', 'destinations.id')
        .as('due_at'),
    )
    .where('disabled_at', 'is', null)
    .where((eb) => isUnpausedAt(eb, now));
  return db
    .selectFrom(waiting.as('waiting'))
    .selectAll()
    .where('due_at', '<=', now)
    .orderBy('due_at')
    .execute();
}

/** The lanes of mail to people that have something due, in the shape of destinations. */
export async function dueLanes(db: Db): Promise<Destination[]> {
  const now = new Date().toISOString();
  const row = await db
    .selectNoFrom((eb) =>
      LANES.map((lane) =>
        eb
          .selectFrom('deliveries')
          .select('form')
          .where('destination_id', '=', lane)
          .where('due_at', '<=', now)
          .limit(1)
          .as(lane),
      ),
    )
    .executeTakeFirstOrThrow();
  const blank = {
    target: '',
    secret: null,
    created_at: now,
    disabled_at: null,
    paused_until: null,
    condition: null,
  };
  return LANES.flatMap((id) => (row[id] ? { ...blank, id, form: row[id], kind: 'mail' as const } : []));
}
