import type { Expression, ExpressionBuilder, Kysely, SqlBool } from 'kysely';
import type { Tables } from '../store/tables.ts';
import type { Destination, DestinationKind } from '../store/deliveries/tables.ts';

/** The rest between one attempt's end and the next one's start. Slack takes one message a second. */
export const GAP_MS: Record<DestinationKind, number> = { webhook: 0, slack: 1000, mail: 0 };

type Destinations = ExpressionBuilder<Tables, 'destinations'>;

/** Slack counts by its secret address, which several forms may have. Anyone can give a webhook's address. */
function sharesPace(eb: Destinations, { id, kind, target }: Destination): Expression<SqlBool> {
  return GAP_MS[kind] > 0 ? eb.and({ kind, target }) : eb('id', '=', id);
}

export function isUnpausedAt(eb: Destinations, instant: string): Expression<SqlBool> {
  return eb.or([eb('paused_until', 'is', null), eb('paused_until', '<=', instant)]);
}

/** Never shortens a pause. */
export async function pause(db: Kysely<Tables>, destination: Destination, until: string): Promise<void> {
  await db
    .updateTable('destinations')
    .set({ paused_until: until })
    .where((eb) => eb.and([sharesPace(eb, destination), isUnpausedAt(eb, until)]))
    .execute();
}

/** Whether the address is paused, or any process is sending to it. */
export async function mustWait(db: Kysely<Tables>, destination: Destination, now: string): Promise<boolean> {
  const reason = await db
    .selectFrom('destinations')
    .select('id')
    .where((eb) => sharesPace(eb, destination))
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
