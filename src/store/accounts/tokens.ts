import { randomBytes } from 'node:crypto';
import type { Db } from '../db.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { AccessTables } from './tables.ts';

export type WorkspaceToken = Omit<AccessTables['workspace_tokens'], 'hash'>;

export const TOKEN_PREFIX = 'awt_';

const COLUMNS = ['id', 'workspace', 'name', 'drafts', 'created_at', 'last_used_at', 'revoked_at'] as const;

/** Gives the token, which cannot be read again. */
export async function createToken(
  db: Db,
  workspace: string,
  name: string,
  { drafts = false } = {},
): Promise<string> {
  const token = TOKEN_PREFIX + newSecret();
  const row = { id: randomBytes(6).toString('hex'), hash: hashSecret(token), workspace, name };
  await db
    .insertInto('workspace_tokens')
    .values({ ...row, drafts: drafts ? 1 : 0, created_at: new Date().toISOString() })
    .execute();
  return token;
}

/** Those that work. */
export function listTokens(db: Db, workspace?: string): Promise<WorkspaceToken[]> {
  return db
    .selectFrom('workspace_tokens')
    .select(COLUMNS)
    .where('revoked_at', 'is', null)
    .$if(workspace !== undefined, (query) => query.where('workspace', '=', workspace!))
    .orderBy('created_at')
    .execute();
}

/** Whether there ever was such a token. Its row stays, so that a refusal can name the cause. */
export async function revokeToken(db: Db, id: string, workspace?: string): Promise<boolean> {
  const revoked = await db
    .updateTable('workspace_tokens')
    .set((eb) => ({ revoked_at: eb.fn.coalesce('revoked_at', eb.val(new Date().toISOString())) }))
    .where('id', '=', id)
    .$if(workspace !== undefined, (query) => query.where('workspace', '=', workspace!))
    .returning('id')
    .execute();
  return revoked.length > 0;
}

/** Revoked or not. */
export function findToken(db: Db, token: string): Promise<WorkspaceToken | undefined> {
  return db
    .selectFrom('workspace_tokens')
    .select(COLUMNS)
    .where('hash', '=', hashSecret(token))
    .executeTakeFirst();
}

export async function markTokenUsed(db: Db, id: string): Promise<void> {
  await db
    .updateTable('workspace_tokens')
    .set({ last_used_at: new Date().toISOString() })
    .where('id', '=', id)
    .execute();
}
