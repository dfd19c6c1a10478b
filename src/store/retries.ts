import type { Outcome } from '../engine/submission.ts';
import type { Db } from './db.ts';
import type { FormId } from './forms/id.ts';

export interface FirstTry {
  id: string;
  digest: string | null;
  version: string;
  outcome: Outcome;
  submittedAt: string;
}

/** The submission that holds an idempotency key. */
export function findFirstTry(db: Db, form: FormId, key: string): Promise<FirstTry | undefined> {
  return db
    .selectFrom('submissions')
    .select(['id', 'idempotency_digest as digest', 'version', 'outcome', 'submitted_at as submittedAt'])
    .where('form', '=', form)
    .where('idempotency_key', '=', key)
    .executeTakeFirst();
}
