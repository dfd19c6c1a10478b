import { randomUUID } from 'node:crypto';
import { email as emailSchema } from 'zod';
import { Refusal } from '../errors/refusal.ts';
import { membershipsOf, removeMember } from './members.ts';
import type { AccessTables, Db } from '../store/accounts/tables.ts';

export type User = AccessTables['users'];

export interface NewUser {
  name: string;
  email: string;
  /** From `hashPassword`. Without one, the person cannot sign in yet. */
  passwordHash?: string;
  /** The server's operator gave the address. Askwell sends no mail to check one. */
  isVouchedFor: boolean;
}

export const PASSWORD_LENGTH = { min: 10, max: 128 };
const LONGEST_NAME = 100;

export function normaliseEmail(text: string): string {
  return text.trim().toLowerCase();
}

/** The same test as better-auth's at sign-in. */
export function emailFault(email: string): string | undefined {
  if (emailSchema().max(254).safeParse(email).success) return undefined;
  return 'Enter an email address such as name@example.com.';
}

export function nameFault(name: string): string | undefined {
  if (name && name.length <= LONGEST_NAME && !/\p{Cc}/u.test(name)) return undefined;
  return `Enter a name of up to ${LONGEST_NAME} characters, on one line.`;
}

export function passwordFault({ length }: string): string | undefined {
  const { min, max } = PASSWORD_LENGTH;
  return length < min || length > max ? `Choose a password of ${min} to ${max} characters.` : undefined;
}

export function findUser(db: Db, by: 'id' | 'email', value: string): Promise<User | undefined> {
  return db.selectFrom('users').selectAll().where(by, '=', value).executeTakeFirst();
}

/**
 * Call it in a transaction. better-auth's own sign-up cannot join one, and an account must appear
 * together with its membership and the end of its link.
 */
export async function addUser(db: Db, user: NewUser): Promise<string> {
  const { name, email, passwordHash, isVouchedFor } = user;
  if (await findUser(db, 'email', email)) throw new Refusal(409, 'This address already has an account.');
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
  await db.deleteFrom('account_links').where('purpose', '=', 'set-up').execute();
  return id;
}

/** Ends the old password, every session and every link that the account had. Call it in a transaction. */
export async function resetPassword(db: Db, id: string, passwordHash?: string): Promise<void> {
  await db
    .updateTable('accounts')
    .set({ password: passwordHash ?? null, updatedAt: new Date().toISOString() })
    .where('userId', '=', id)
    .execute();
  // Only the operator resets a password, and hands it to the address's true owner.
  await db.updateTable('users').set({ emailVerified: 1 }).where('id', '=', id).execute();
  await revokeEntry(db, id);
}

/** Call it in a transaction. */
export async function removeUser(db: Db, id: string): Promise<void> {
  for (const { workspace } of await membershipsOf(db, id)) await removeMember(db, workspace, id);
  await revokeEntry(db, id);
  await db.deleteFrom('accounts').where('userId', '=', id).execute();
  await db.deleteFrom('users').where('id', '=', id).execute();
}

async function revokeEntry(db: Db, id: string): Promise<void> {
  await db.deleteFrom('sessions').where('userId', '=', id).execute();
  await db.deleteFrom('account_links').where('user_id', '=', id).execute();
}
