import type { Db } from '../db.ts';
import { endGrants } from '../oauth/grants.ts';
import { readLimit, storedLimit } from './form-limits.ts';
import type { FormLimit, Membership, Role } from './person.ts';

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
  onlyForms: FormLimit;
}

export async function membershipsOf(db: Db, userId: string): Promise<Membership[]> {
  const rows = await db
    .selectFrom('memberships')
    .select(['workspace', 'role', 'only_forms'])
    .where('user_id', '=', userId)
    .orderBy('workspace')
    .execute();
  return rows.map(({ only_forms, ...row }) => ({ ...row, onlyForms: readLimit(only_forms) }));
}

export async function membersOf(db: Db, workspace: string): Promise<Member[]> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['id', 'name', 'email', 'role', 'only_forms'])
    .where('workspace', '=', workspace)
    .orderBy('email')
    .execute();
  return rows.map(({ only_forms, ...row }) => ({ ...row, onlyForms: readLimit(only_forms) }));
}

export async function putMembership(
  db: Db,
  userId: string,
  { workspace, role, onlyForms }: Membership,
): Promise<void> {
  const standing = { role, only_forms: storedLimit(onlyForms) };
  await db
    .insertInto('memberships')
    .values({ user_id: userId, workspace, ...standing })
    .onConflict((conflict) => conflict.columns(['user_id', 'workspace']).doUpdateSet(standing))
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
