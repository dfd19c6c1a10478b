import { randomBytes } from 'node:crypto';
import type { FormLimit } from '../accounts/person.ts';
import type { Db } from '../db.ts';
import type { FormId, FormName } from '../forms/id.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import type { SharingTables } from './tables.ts';

export type SummaryLink = SharingTables['summary_links'];

export interface ListedLink extends SummaryLink {
  /** Everyone who was given its address has lost the form since. */
  isWithdrawn: boolean;
}

/** As one of its secrets finds it. */
export interface OpenedLink extends SummaryLink, FormName {
  withdrawn_at: string | null;
}

/** Gives its id. */
export async function insertSummaryLink(
  db: Db,
  link: Omit<SummaryLink, 'id' | 'made_at' | 'revoked_at'>,
): Promise<string> {
  const id = randomBytes(6).toString('hex');
  await db
    .insertInto('summary_links')
    .values({ ...link, id, made_at: new Date().toISOString() })
    .execute();
  return id;
}

/** Gives the secret, which cannot be read again. */
export async function addLinkSecret(db: Db, link_id: string, user_id: string | null): Promise<string> {
  const secret = newSecret();
  await db
    .insertInto('summary_link_secrets')
    .values({ hash: hashSecret(secret), link_id, user_id })
    .execute();
  return secret;
}

/** Those that are not revoked, the newest first. */
export async function listSummaryLinks(db: Db, form: FormId): Promise<ListedLink[]> {
  const rows = await db
    .selectFrom('summary_links')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('summary_link_secrets')
        .whereRef('link_id', '=', 'summary_links.id')
        .where('withdrawn_at', 'is', null)
        .select('link_id')
        .limit(1)
        .as('working'),
    )
    .where('form', '=', form)
    .where('revoked_at', 'is', null)
    .orderBy('made_at', 'desc')
    .execute();
  return rows.map(({ working, ...link }) => ({ ...link, isWithdrawn: working === null }));
}

/** Whatever its state. */
export function findBySecret(db: Db, secret: string): Promise<OpenedLink | undefined> {
  return db
    .selectFrom('summary_link_secrets')
    .innerJoin('summary_links', 'summary_links.id', 'link_id')
    .innerJoin('forms', 'forms.id', 'summary_links.form')
    .selectAll('summary_links')
    .select(['withdrawn_at', 'workspace', 'handle'])
    .where('hash', '=', hashSecret(secret))
    .executeTakeFirst();
}

/** One of a form's links, or all. Their rows stay, so that a reader is told why. Gives how many it revoked. */
export async function revokeSummaryLinks(db: Db, which: { form: FormId; id?: string }): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable('summary_links')
    .set({ revoked_at: new Date().toISOString(), name: '', view: '' })
    .where((eb) => eb.and(which))
    .where('revoked_at', 'is', null)
    .executeTakeFirstOrThrow();
  return Number(numUpdatedRows);
}

/** Ends the addresses that a person was given for a workspace's forms, but for those that they keep. */
export async function withdrawLinkSecrets(
  db: Db,
  workspace: string,
  userId: string,
  kept: FormLimit,
): Promise<void> {
  if (kept === null) return;
  const lost = db
    .selectFrom('summary_links')
    .innerJoin('forms', 'forms.id', 'summary_links.form')
    .select('summary_links.id')
    .where('workspace', '=', workspace)
    .$if(kept.length > 0, (query) => query.where('handle', 'not in', kept));
  await db
    .updateTable('summary_link_secrets')
    .set({ withdrawn_at: new Date().toISOString(), user_id: null })
    .where('user_id', '=', userId)
    .where('link_id', 'in', lost)
    .execute();
}
