import { sql, type Kysely } from 'kysely';
import { Migrator, type Migration } from 'kysely/migration';
import type { Database } from './database.ts';
import { createSubmissions } from './migrations/0001-submissions.ts';
import { createUploads } from './migrations/0002-uploads.ts';
import { createAccess } from './migrations/0003-access.ts';
import { createTriage } from './migrations/0004-triage.ts';
import { createDrafts } from './migrations/0005-drafts.ts';
import { createFormKeys } from './migrations/0006-form-keys.ts';
import { createDeliveries } from './migrations/0007-deliveries.ts';
import { createForms } from './migrations/0008-forms.ts';
import { addPauses } from './migrations/0009-pauses.ts';
import { createLastPosts } from './migrations/0010-last-posts.ts';
import { addNotShown } from './migrations/0011-not-shown.ts';
import { createPublishing } from './migrations/0012-publishing.ts';
import { addAdministration } from './migrations/0013-administration.ts';
import { addAgents } from './migrations/0014-agents.ts';
import { addDraftBases } from './migrations/0015-draft-bases.ts';
import { createPlaces } from './migrations/0016-places.ts';
import { createStarts } from './migrations/0017-starts.ts';
import { createTurns } from './migrations/0018-turns.ts';
import { addInvitationLists } from './migrations/0020-invitation-lists.ts';
import { addMail } from './migrations/0019-mail.ts';
import { createBlocks } from './migrations/0022-blocks.ts';
import { createComingBack } from './migrations/0021-coming-back.ts';
import { createSavedFilters } from './migrations/0023-saved-filters.ts';
import { addSearch } from './migrations/0024-search.ts';
import { createErasures } from './migrations/0025-erasures.ts';
import { addFormLimits } from './migrations/0026-form-limits.ts';
import { createSummaryLinks } from './migrations/0027-summary-links.ts';
import { createReferredFiles } from './migrations/0028-referred-files.ts';

/** They run in the order of their names. */
const MIGRATIONS: Record<string, (db: Kysely<unknown>, engine: Database) => Promise<void>> = {
  '0001-submissions': createSubmissions,
  '0002-uploads': createUploads,
  '0003-access': createAccess,
  '0004-triage': createTriage,
  '0005-drafts': createDrafts,
  '0006-form-keys': createFormKeys,
  '0007-deliveries': createDeliveries,
  '0008-forms': createForms,
  '0009-pauses': addPauses,
  '0010-last-posts': createLastPosts,
  '0011-not-shown': addNotShown,
  '0012-publishing': createPublishing,
  '0013-administration': addAdministration,
  '0014-agents': addAgents,
  '0015-draft-bases': addDraftBases,
  '0016-places': createPlaces,
  '0017-starts': createStarts,
  '0018-turns': createTurns,
  '0019-mail': addMail,
  '0020-invitation-lists': addInvitationLists,
  '0021-coming-back': createComingBack,
  '0022-blocks': createBlocks,
  '0023-saved-filters': createSavedFilters,
  '0024-search': addSearch,
  '0025-erasures': createErasures,
  '0026-form-limits': addFormLimits,
  '0027-summary-links': createSummaryLinks,
  '0028-referred-files': createReferredFiles,
};

export const HISTORY_TABLE = 'askwell_migrations';

export function refuseNewer(applied: string[]): void {
  const unknown = applied.find((name) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown) {
    throw new Error(`it comes from a newer release of Askwell (migration ${unknown}). Upgrade Askwell.`);
  }
}

/** Brings the store up to this release. Writes nothing to one that a newer release has changed. */
export async function migrate(engine: Database): Promise<void> {
  const applied = await listApplied(engine);
  refuseNewer(applied);
  await engine.configure();
  // Without this, every export would wait for a live server's write lock.
  if (applied.length === Object.keys(MIGRATIONS).length) return;

  const migrations = Object.entries(MIGRATIONS).map(([name, up]): [string, Migration] => [
    name,
    { up: (db) => up(db, engine) },
  ]);
  const { error } = await new Migrator({
    db: engine.db,
    provider: { getMigrations: async () => Object.fromEntries(migrations) },
    migrationTableName: HISTORY_TABLE,
    migrationLockTableName: `${HISTORY_TABLE}_lock`,
  }).migrateToLatest();
  if (error) throw error as Error;
}

export async function listApplied({ db }: Database): Promise<string[]> {
  const tables = await db.introspection.getTables();
  if (!tables.some((table) => table.name === HISTORY_TABLE)) return [];
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(HISTORY_TABLE)}`.execute(db);
  return rows.map((row) => row.name);
}
