/** The secrets that open a stored response. Only their hashes last. */
import { sharedSecret } from '../accounts/installation.ts';
import { inTransaction, type Db } from '../db.ts';
import { secondsFromNow } from '../from-now.ts';
import { seal, unseal } from '../sealed-values.ts';
import { hashSecret, newSecret } from '../secrets.ts';
import { locateSubmission } from '../submissions/read.ts';
import { SUBMISSION_COLUMNS, type SubmissionRow } from '../submissions/rows.ts';

/** For this long, everyone who asks for a response's link gets the same one. */
const REUSED_SECONDS = 60 * 60;
/** Longer, so that a ticket which was made at the end of that time can still show the link. */
const COPY_SECONDS = REUSED_SECONDS + 15 * 60;

export function newEditSecret(): string {
  return `awe_${newSecret()}`;
}

export async function addEditLinks(db: Db, links: { id: string; secret: string }[]): Promise<void> {
  if (links.length === 0) return;
  const key = await sharedSecret(db);
  const rows = links.map(({ id, secret }) => ({
    hash: hashSecret(secret),
    submission_id: id,
    made_at: new Date().toISOString(),
    sealed: seal(key + id, secret),
  }));
  await db.insertInto('edit_links').values(rows).execute();
}

/** A response's secrets that can still be read, the latest first. */
export async function recentEditSecrets(db: Db, id: string, seconds = COPY_SECONDS): Promise<string[]> {
  const rows = await db
    .selectFrom('edit_links')
    .innerJoin('installation', (join) => join.on('installation.name', '=', 'auth-secret'))
    .select(['sealed', 'installation.value as key'])
    .where('submission_id', '=', id)
    .where('sealed', 'is not', null)
    .where('made_at', '>', secondsFromNow(-seconds))
    .orderBy('made_at', 'desc')
    .execute();
  return rows.map(({ key, sealed }) => unseal(key + id, sealed!) as string);
}

/** The recent secret, or else a further one. Nothing for a response that is deleted. */
export async function editSecretOf(db: Db, id: string): Promise<string | undefined> {
  const [recent] = await recentEditSecrets(db, id, REUSED_SECONDS);
  if (recent) return recent;
  return inTransaction(db, async (transaction) => {
    const [rival] = await recentEditSecrets(transaction, id, REUSED_SECONDS);
    if (rival || !(await locateSubmission(transaction, id))) return rival;
    const secret = newEditSecret();
    await addEditLinks(transaction, [{ id, secret }]);
    return secret;
  });
}

export function findByEditSecret(db: Db, secret: string): Promise<SubmissionRow | undefined> {
  const owner = db.selectFrom('edit_links').select('submission_id').where('hash', '=', hashSecret(secret));
  return db.selectFrom('submissions').select(SUBMISSION_COLUMNS).where('id', '=', owner).executeTakeFirst();
}

export async function deleteEditLinks(db: Db, ids: string[]): Promise<void> {
  await db.deleteFrom('edit_links').where('submission_id', 'in', ids).execute();
}

export async function dropOldCopies(db: Db): Promise<void> {
  await db
    .updateTable('edit_links')
    .set({ sealed: null })
    .where('sealed', 'is not', null)
    .where('made_at', '<=', secondsFromNow(-COPY_SECONDS))
    .execute();
}
