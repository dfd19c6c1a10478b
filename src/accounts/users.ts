import { email as emailSchema } from 'zod';
import { Refusal } from '../errors/refusal.ts';
import type { Db } from '../store/db.ts';
import { membershipsOf } from '../store/accounts/members.ts';
import { removeMember } from './members.ts';
import { deleteUser, findUser, insertUser, type NewUser } from '../store/accounts/users.ts';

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

/**
 * Call it in a transaction. better-auth's own sign-up cannot join one, and an account must appear
 * together with its membership and the end of its link.
 */
export async function addUser(db: Db, user: NewUser): Promise<string> {
  if (await findUser(db, 'email', user.email)) throw new Refusal(409, 'This address already has an account.');
  return insertUser(db, user);
}

/** Call it in a transaction. */
export async function removeUser(db: Db, id: string): Promise<void> {
  for (const { workspace } of await membershipsOf(db, id)) await removeMember(db, workspace, id);
  await deleteUser(db, id);
}
