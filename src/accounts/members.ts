import { ownsAll, type FormLimit, type Role } from '../store/accounts/person.ts';
import { Refusal } from '../errors/refusal.ts';
import { endLinks } from '../store/accounts/links.ts';
import { deleteMembership, membersOf, putMembership } from '../store/accounts/members.ts';
import type { Db } from '../store/db.ts';
import { withdrawLinkSecrets } from '../store/sharing/links.ts';

export function parseRole(text: string | null): Role {
  const role = text?.trim().toLowerCase();
  if (role === 'owner' || role === 'viewer') return role;
  throw new Refusal(400, `A role is owner or viewer, not "${text ?? ''}".`);
}

export function noOwnerAdvice(workspace: string): string {
  return `The workspace "${workspace}" has no owner. With an owner’s address for EMAIL, run: npx askwell user add EMAIL --workspace ${workspace}`;
}

export async function hasOwner(db: Db, workspace: string): Promise<boolean> {
  return (await membersOf(db, workspace)).some(ownsAll);
}

/** Adds a member, or changes their role. Without `limit`, they keep the one that they have. Call it in a transaction. */
export async function setRole(
  db: Db,
  workspace: string,
  userId: string,
  role: Role,
  limit?: FormLimit,
): Promise<void> {
  const known = (await membersOf(db, workspace)).find(({ id }) => id === userId);
  const membership = { workspace, role, onlyForms: limit === undefined ? (known?.onlyForms ?? null) : limit };
  if (!ownsAll(membership)) await stepDown(db, workspace, userId);
  await withdrawLinkSecrets(db, workspace, userId, membership.onlyForms);
  await putMembership(db, userId, membership);
}

/** Call it in a transaction. */
export async function removeMember(db: Db, workspace: string, userId: string): Promise<void> {
  await stepDown(db, workspace, userId);
  // Otherwise they could go on reading through a shared summary.
  await withdrawLinkSecrets(db, workspace, userId, []);
  await deleteMembership(db, workspace, userId);
}

/** The caller's transaction excludes every other, so two owners cannot step down at once. */
async function stepDown(db: Db, workspace: string, userId: string): Promise<void> {
  const owners = (await membersOf(db, workspace)).filter(ownsAll);
  if (owners.length === 1 && owners[0]!.id === userId) {
    throw new Refusal(
      409,
      `The workspace "${workspace}" needs an owner. Make someone else an owner first, of all its forms.`,
    );
  }
  // Otherwise they could come back through a link of their own.
  await endLinks(db, 'cancelled', { workspace, user_id: userId });
}
