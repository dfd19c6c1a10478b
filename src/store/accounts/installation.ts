import type { Db } from '../db.ts';
import { newSecret } from '../secrets.ts';
import type { Tables } from '../tables.ts';

type Name = Tables['installation']['name'];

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

export async function readSetting(db: Db, name: Name): Promise<string | undefined> {
  const row = await db.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst();
  return row?.value;
}

export async function saveSetting(db: Db, name: Name, value: string): Promise<void> {
  await db
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** Where the Studio was last served, for the links that the CLI prints. */
export function lastStudioUrl(db: Db): Promise<string | undefined> {
  return readSetting(db, 'studio-url');
}

export function saveStudioUrl(db: Db, url: string): Promise<void> {
  return saveSetting(db, 'studio-url', url);
}
