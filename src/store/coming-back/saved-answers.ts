/** Unfinished answers, sealed under the secret of their link. A copy of the store cannot read them. */
import { inBatches } from '../batches.ts';
import { LIMITS } from '../../engine/limits.ts';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { secondsFromNow } from '../from-now.ts';
import { seal, sealedId, unseal } from '../sealed-values.ts';
import { newSecret } from '../secrets.ts';

/** For this long after its last day, a link still says why it has ended. */
const REMEMBERED_SECONDS = 180 * 24 * 60 * 60;

export type FoundAnswers = { form: FormId } & (
  { state: 'open'; value: unknown; expiresAt: string } | { state: 'sent' } | { state: 'expired' }
);

export interface AnswersToSave {
  form: FormId;
  /** The link to keep, if it is still open. */
  secret?: string;
  /** The `expiresAt` that it must still have. */
  base?: string;
  value: unknown;
  /** The id of the response's start. */
  start?: string;
  uploads: string[];
  expiresAt: string;
}

export type SaveResult =
  { kind: 'saved'; secret: string } | { kind: 'sent' } | { kind: 'stale' } | { kind: 'full' };

export async function findSaved(db: Db, secret: string): Promise<FoundAnswers | undefined> {
  const row = await db
    .selectFrom('saved_answers')
    .selectAll()
    .where('id', '=', sealedId(secret))
    .executeTakeFirst();
  if (!row) return undefined;
  const { form, state, sealed, expires_at: expiresAt } = row;
  if (state === 'sent') return { form, state };
  if (state === 'expired' || expiresAt <= new Date().toISOString()) return { form, state: 'expired' };
  return { form, state, value: unseal(secret, sealed!), expiresAt };
}

async function hasRoom(db: Db, form: FormId, isNew: boolean, growth: number): Promise<boolean> {
  if (growth <= 0) return true;
  const { links, bytes } = await db
    .selectFrom('saved_answers')
    .select(({ fn }) => [fn.countAll<number>().as('links'), fn.sum<number | null>('bytes').as('bytes')])
    .where('form', '=', form)
    .where('state', '=', 'open')
    .executeTakeFirstOrThrow();
  return (!isNew || links < LIMITS.savedLinks) && Number(bytes) + growth <= LIMITS.savedBytes;
}

export function saveAnswers(db: Db, toSave: AnswersToSave): Promise<SaveResult> {
  const { form, secret: given, base, value, start = null, uploads, expiresAt } = toSave;
  return inTransaction(db, async (transaction) => {
    const earlier = await transaction
      .selectFrom('saved_answers')
      .select(['state', 'bytes', 'expires_at'])
      .where('id', '=', sealedId(given ?? ''))
      .where('form', '=', form)
      .executeTakeFirst();
    if (earlier?.state === 'sent') return { kind: 'sent' };
    const kept = earlier?.state === 'open' && earlier.expires_at > new Date().toISOString() && earlier;
    if (base && kept && kept.expires_at !== base) return { kind: 'stale' };
    const secret = kept ? given! : `awr_${newSecret()}`;
    const id = sealedId(secret);
    const sealed = seal(secret, value);
    const growth = sealed.length - (kept ? kept.bytes : 0);
    if (!(await hasRoom(transaction, form, !kept, growth))) return { kind: 'full' };

    const content = { sealed, bytes: sealed.length, expires_at: expiresAt, start };
    await transaction
      .insertInto('saved_answers')
      .values({ id, form, state: 'open', ...content })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(content))
      .execute();
    await transaction.deleteFrom('saved_uploads').where('saved_id', '=', id).execute();
    for (const some of inBatches(uploads)) {
      await transaction
        .insertInto('saved_uploads')
        .values(some.map((upload) => ({ saved_id: id, upload_id: upload })))
        .execute();
    }
    return { kind: 'saved', secret };
  });
}

/** Erases the answers, and leaves their files to the sweep. `id` is the `sealedId` of the secret. */
export async function endSaved(db: Db, id: string, state: 'sent' | 'expired'): Promise<void> {
  await db
    .updateTable('saved_answers')
    .set({ state, sealed: null, bytes: 0, start: null })
    .where('id', '=', id)
    .where('state', '<>', 'sent')
    .execute();
  await db.deleteFrom('saved_uploads').where('saved_id', '=', id).execute();
}

export function discardSaved(db: Db, secret: string): Promise<void> {
  return inTransaction(db, (transaction) => endSaved(transaction, sealedId(secret), 'expired'));
}

/** No transaction: what has expired is never read or saved again. */
export async function eraseExpired(db: Db): Promise<void> {
  const expired = db
    .selectFrom('saved_answers')
    .select('id')
    .where('state', '=', 'open')
    .where('expires_at', '<=', new Date().toISOString());
  await db.deleteFrom('saved_uploads').where('saved_id', 'in', expired).execute();
  await db
    .updateTable('saved_answers')
    .set({ state: 'expired', sealed: null, bytes: 0, start: null })
    .where('id', 'in', expired)
    .execute();
  await db
    .deleteFrom('saved_answers')
    .where('expires_at', '<', secondsFromNow(-REMEMBERED_SECONDS))
    .execute();
}
