import { randomBytes } from 'node:crypto';
import type { Db } from '../db.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { AccessTables } from './tables.ts';

export type WorkspaceToken = Omit<AccessTables['workspace_tokens'], 'hash'>;

/** "Last used" is this coarse, so that a busy client does not turn each read into a write. */
const USE_PRECISION_MS = 60_000;

/** Gives the token, which cannot be read again. */
export async function createToken(db: Db, workspace: string, name: string): Promise<string> {
  const token = `awt_${newSecret()}`;
  const id = randomBytes(6).toString('hex');
  await db
    .insertInto('workspace_tokens')
    .values({ id, hash: hashSecret(token), workspace, name, created_at: new Date().toISOString() })
    .execute();
  return token;
}

export function listTokens(db: Db, workspace?: string): Promise<WorkspaceToken[]> {
  return db
    .selectFrom('workspace_tokens')
    .select(['id', 'workspace', 'name', 'created_at', 'last_used_at'])
    .$if(workspace !== undefined, (query) => query.where('workspace', '=', workspace!))
    .orderBy('created_at')
    .execute();
}

/** Whether there was such a token. */
export async function revokeToken(db: Db, id: string, workspace?: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('workspace_tokens')
    .where('id', '=', id)
    .$if(workspace !== undefined, (query) => query.where('workspace', '=', workspace!))
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0;
}

export async function workspaceOfToken(db: Db, token: string): Promise<string | undefined> {
  const found = await db
    .selectFrom('workspace_tokens')
    .select(['id', 'workspace', 'last_used_at'])
    .where('hash', '=', hashSecret(token))
    .executeTakeFirst();
  if (found && (!found.last_used_at || Date.now() - Date.parse(found.last_used_at) > USE_PRECISION_MS)) {
    await db
      .updateTable('workspace_tokens')
      .set({ last_used_at: new Date().toISOString() })
      .where('id', '=', found.id)
      .execute();
  }
  return found?.workspace;
}
