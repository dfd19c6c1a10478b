import { randomUUID } from 'node:crypto';
import type { Db } from '../db.ts';
import { endGrants } from '../oauth/grants.ts';
import { endLinks } from './links.ts';
import type { AccessTables } from './tables.ts';

export type User = AccessTables['users'];

export interface NewUser {
  name: string;
  email: string;
  /** From `hashPassword`. Without one, the person cannot sign in yet. */
  passwordHash?: string;
  /** The server's operator gave the address. Askwell sends no mail to check one. */
  isVouchedFor: boolean;
}

export function findUser(db: Db, by: 'id' | 'email', value: string): Promise<User | undefined> {
  return db.selectFrom('users').selectAll().where(by, '=', value).executeTakeFirst();
}

/** It changes with every reset and every new password. Empty for an address with no account. */
export async function passwordStamp(db: Db, email: string): Promise<string> {
  const account = await db
    .selectFrom('accounts')
    .innerJoin('users', 'users.id', 'accounts.userId')
    .select(['accounts.updatedAt', 'password'])
    .where('email', '=', email)
    .executeTakeFirst();
  return account ? `${account.updatedAt} ${account.password}` : '';
}

/** By address. */
export function listUsers(db: Db): Promise<User[]> {
  return db.selectFrom('users').selectAll().orderBy('email').execute();
}

/** Gives the new id. Any account ends the links that would set up the first. Call it in a transaction. */
export async function insertUser(
  db: Db,
  { name, email, passwordHash, isVouchedFor }: NewUser,
): Promise<string> {
  const now = new Date().toISOString();
  const id = randomUUID();
  const row = { id, createdAt: now, updatedAt: now };
  await db
    .insertInto('users')
    .values({ ...row, name, email, emailVerified: Number(isVouchedFor) })
    .execute();
  await db
    .insertInto('accounts')
    .values({ ...row, userId: id, accountId: id, providerId: 'credential', password: passwordHash })
    .execute();
  await endLinks(db, 'used', { purpose: 'set-up' });
  return id;
}

/** Ends the old password, every session and every link that the account had. Call it in a transaction. */
export async function resetPassword(db: Db, id: string, passwordHash?: string): Promise<void> {
  await db
    .updateTable('accounts')
    .set({ password: passwordHash ?? null, updatedAt: new Date().toISOString() })
    .where('userId', '=', id)
    .execute();
  // A reset reaches only the address's true owner: by mail, or through the operator.
  await db.updateTable('users').set({ emailVerified: 1 }).where('id', '=', id).execute();
  await endSessionsAndLinks(db, id);
  // Whoever knew the old password may have connected an app.
  await endGrants(db, { user_id: id }, 'password-reset');
}

async function endSessionsAndLinks(db: Db, id: string): Promise<void> {
  await db.deleteFrom('sessions').where('userId', '=', id).execute();
  await endLinks(db, 'replaced', { user_id: id, purpose: 'new-password' });
  await endLinks(db, 'cancelled', { user_id: id });
}

/** Call it in a transaction. */
export async function deleteUser(db: Db, id: string): Promise<void> {
  await endLinks(db, 'cancelled', { user_id: id });
  await endSessionsAndLinks(db, id);
  await db.deleteFrom('accounts').where('userId', '=', id).execute();
  await db.deleteFrom('users').where('id', '=', id).execute();
}

export async function deleteExpiredSessions(db: Db): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<', new Date().toISOString()).execute();
}
