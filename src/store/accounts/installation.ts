import type { Db } from '../db.ts';
import { newSecret } from '../secrets.ts';

/** Made once for a store, so that instances accept each other's cookies and nobody has to set one. */
export async function sharedSecret(db: Db): Promise<string> {
  const { value } = await db
    .insertInto('installation')
    .values({ name: 'auth-secret', value: newSecret() })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: 'auth-secret' }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return value;
}

/** Where the Studio was last served, for the links that the CLI prints. */
export async function lastStudioUrl(db: Db): Promise<string | undefined> {
  const row = await db
    .selectFrom('installation')
    .select('value')
    .where('name', '=', 'studio-url')
    .executeTakeFirst();
  return row?.value;
}

export async function saveStudioUrl(db: Db, url: string): Promise<void> {
  await db
    .insertInto('installation')
    .values({ name: 'studio-url', value: url })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: url }))
    .execute();
}
