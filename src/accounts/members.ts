import type { Membership, Role } from '../store/accounts/person.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/accounts/tables.ts';

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role;
}

export function parseRole(text: string | null): Role {
  const role = text?.trim().toLowerCase();
  if (role === 'owner' || role === 'viewer') return role;
  throw new Refusal(400, `A role is owner or viewer, not "${text ?? ''}".`);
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

export async function hasOwner(db: Db, workspace: string): Promise<boolean> {
  const owner = await db
    .selectFrom('memberships')
    .select('user_id')
    .where('workspace', '=', workspace)
    .where('role', '=', 'owner')
    .executeTakeFirst();
  return owner !== undefined;
}

export function noOwnerAdvice(workspace: string): string {
  return `The workspace "${workspace}" has no owner. Run: askwell user add EMAIL --workspace ${workspace}`;
}

/** Adds a member, or changes their role. Call it in a transaction. */
export async function setRole(db: Db, workspace: string, userId: string, role: Role): Promise<void> {
  if (role !== 'owner') await stepDown(db, workspace, userId);
  await db
    .insertInto('memberships')
    .values({ user_id: userId, workspace, role })
    .onConflict((conflict) => conflict.columns(['user_id', 'workspace']).doUpdateSet({ role }))
    .execute();
}

/** Call it in a transaction. */
export async function removeMember(db: Db, workspace: string, userId: string): Promise<void> {
  await stepDown(db, workspace, userId);
  await db
    .deleteFrom('memberships')
    .where('workspace', '=', workspace)
    .where('user_id', '=', userId)
    .execute();
}

async function stepDown(db: Db, workspace: string, userId: string): Promise<void> {
  // A write that changes nothing locks the owners' rows, so that two cannot step down at once.
  const owners = await db
    .updateTable('memberships')
    .set({ role: 'owner' })
    .where('workspace', '=', workspace)
    .where('role', '=', 'owner')
    .returning('user_id')
    .execute();
  if (owners.length === 1 && owners[0]!.user_id === userId) {
    throw new Refusal(409, `The workspace "${workspace}" needs an owner. Make someone else an owner first.`);
  }
  // Otherwise they could come back through a link of their own.
  await db
    .deleteFrom('account_links')
    .where('workspace', '=', workspace)
    .where('user_id', '=', userId)
    .execute();
}
