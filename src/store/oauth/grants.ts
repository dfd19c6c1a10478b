import type { Insertable } from 'kysely';
import type { Role } from '../accounts/person.ts';
import type { Db } from '../db.ts';
import type { GrantEnd, OauthTables } from './tables.ts';

export type Grant = OauthTables['oauth_grants'];

/** With its person as they are now. Neither part is there once the account or the membership has gone. */
export interface PersonsGrant extends Grant {
  person_name: string | null;
  role: Role | null;
  only_forms: string | null;
}

type GrantFilter = Partial<Pick<Grant, 'id' | 'user_id' | 'workspace'>>;

async function selectGrants(db: Db, filter: GrantFilter, isLiveOnly: boolean): Promise<PersonsGrant[]> {
  const grants = db
    .selectFrom('oauth_grants')
    .selectAll()
    .where((where) => where.and(filter))
    .$if(isLiveOnly, (query) =>
      query
        .where('connected_at', 'is not', null)
        .where('ended', 'is', null)
        .where('expires_at', '>', new Date().toISOString()),
    );
  return db
    .selectFrom(grants.as('chosen'))
    .leftJoin('users', 'users.id', 'chosen.user_id')
    .leftJoin('memberships', (join) =>
      join
        .onRef('memberships.user_id', '=', 'chosen.user_id')
        .onRef('memberships.workspace', '=', 'chosen.workspace'),
    )
    .selectAll('chosen')
    .select(['users.name as person_name', 'memberships.role', 'memberships.only_forms'])
    .orderBy('chosen.connected_at')
    .execute();
}

/** Whatever its state. */
export async function findGrant(db: Db, id: string): Promise<PersonsGrant | undefined> {
  return (await selectGrants(db, { id }, false))[0];
}

/** The connected apps, oldest first. */
export function liveGrants(db: Db, filter: GrantFilter): Promise<PersonsGrant[]> {
  return selectGrants(db, filter, true);
}

export async function insertGrant(db: Db, grant: Insertable<Grant>): Promise<void> {
  await db.insertInto('oauth_grants').values(grant).execute();
}

export async function updateGrant(
  db: Db,
  id: string,
  change: Partial<Pick<Grant, 'connected_at' | 'last_used_at' | 'expires_at'>>,
): Promise<void> {
  await db.updateTable('oauth_grants').set(change).where('id', '=', id).execute();
}

/** The rows stay until they expire, so that a client is told the cause. The first cause holds. */
export async function endGrants(
  db: Db,
  filter: { id: string } | { user_id: string; workspace?: string },
  cause: GrantEnd,
): Promise<void> {
  await db
    .updateTable('oauth_grants')
    .set({ ended: cause })
    .where((where) => where.and(filter))
    .where('ended', 'is', null)
    .execute();
}
