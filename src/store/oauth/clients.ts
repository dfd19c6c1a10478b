import type { Db } from '../db.ts';

export interface OauthClient {
  id: string;
  /** As the client gave it. Nothing vouches for it. */
  name: string;
  redirectUris: string[];
  secretHash?: string;
}

export async function insertClient(db: Db, client: OauthClient, expiresAt: string): Promise<void> {
  const { id, name, redirectUris, secretHash } = client;
  await db
    .insertInto('oauth_clients')
    .values({
      id,
      name,
      redirect_uris: JSON.stringify(redirectUris),
      secret_hash: secretHash,
      expires_at: expiresAt,
    })
    .execute();
}

export async function findClient(db: Db, id: string): Promise<OauthClient | undefined> {
  const row = await db.selectFrom('oauth_clients').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row || (row.expires_at && row.expires_at < new Date().toISOString())) return undefined;
  const redirectUris = JSON.parse(row.redirect_uris) as string[];
  return { id, name: row.name, redirectUris, secretHash: row.secret_hash ?? undefined };
}

export async function keepClient(db: Db, id: string): Promise<void> {
  await db.updateTable('oauth_clients').set({ expires_at: null }).where('id', '=', id).execute();
}

/** Of those that nobody has allowed, removes the expired and all but the newest `most`. */
export async function sweepClients(db: Db, most: number): Promise<void> {
  const lastTooMany = await db
    .selectFrom('oauth_clients')
    .select('expires_at')
    .where('expires_at', '>', new Date().toISOString())
    .orderBy('expires_at', 'desc')
    .limit(1)
    .offset(most)
    .executeTakeFirst();
  await db
    .deleteFrom('oauth_clients')
    .where('expires_at', '<=', lastTooMany?.expires_at ?? new Date().toISOString())
    .execute();
}
