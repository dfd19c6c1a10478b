import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { postgresUrl, sqliteUrl } from '../store/fixtures.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { queryOnce } from '../support/postgres.ts';
import facts from './released/facts.json' with { type: 'json' };

export const CV = 'A short CV';

/**
 * A store as the released server left it. It served `siteIn('research')`, which took `first`, and then
 * `siteIn('sales')`, which took `second` with a file, failed to deliver it, and used one of two invitations.
 */
export async function releasedStore(engine: keyof typeof facts, receiverUrl: string) {
  const dump = readFileSync(join(import.meta.dirname, `released/${engine}.sql`), 'utf8');
  const statements = dump.replaceAll('RECEIVER_URL', receiverUrl);
  const databaseUrl = engine === 'sqlite' ? sqliteUrl() : await postgresUrl();
  if (engine === 'postgres') await queryOnce(databaseUrl, statements);
  else {
    using database = new DatabaseSync(sqlitePath(databaseUrl)!);
    database.exec(statements);
  }
  const uploads = temporaryDirectory();
  writeFiles(uploads, { [facts[engine].upload.path]: CV });
  const env = { ASKWELL_UPLOADS: uploads, ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' };
  return { ...facts[engine], options: { databaseUrl, env } };
}
