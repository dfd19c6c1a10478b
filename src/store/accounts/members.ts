import type { Db } from '../db.ts';
import { endGrants } from '../oauth/grants.ts';
import type { Membership, Role } from './person.ts';

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export function membershipsOf(db: Db, userId: string): Promise<Membership[]> {
  return db
    .selectFrom('memberships')
    .select(['workspace', 'role'])
    .where('user_id', '=', userId)
    .orderBy('workspace')
    .execute();
}

export function membersOf(db: Db, workspace: string): Promise<Member[]> {
  return db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['id', 'name', 'email', 'role'])
    .where('workspace', '=', workspace)
    .orderBy('email')
    .execute();
}

export async function putMembership(db: Db, workspace: string, userId: string, role: Role): Promise<void> {
  await db
    .insertInto('memberships')
    .values({ user_id: userId, workspace, role })
    .onConflict((conflict) => conflict.columns(['user_id', 'workspace']).doUpdateSet({ role }))
    .execute();
}

export async function deleteMembership(db: Db, workspace: string, userId: string): Promise<void> {
  // Otherwise their apps would work again if they came back.
  await endGrants(db, { user_id: userId, workspace }, 'left');
  await db
    .deleteFrom('memberships')
    .where('workspace', '=', workspace)
    .where('user_id', '=', userId)
    .execute();
}
