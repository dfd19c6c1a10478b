import { inTransaction } from './db.ts';
import type { FormId } from './forms/id.ts';
import { createId } from './id.ts';
import type { Store } from './store.ts';

/** Shorter than the time-outs of common health checks. */
const PING_PATIENCE_MS = 3_000;

/** Writes where a submission does, and leaves nothing: no other connection sees the row. */
function tryWriting({ db }: Store): Promise<void> {
  const id = createId(Date.now());
  const blank = { form: '' as FormId, version: '', submitted_at: '', locale: '', answers: '{}' };
  return inTransaction(db, async (transaction) => {
    await transaction
      .insertInto('submissions')
      .values({ ...blank, id, channel: 'api', status: 'spam' })
      .execute();
    await transaction.deleteFrom('submissions').where('id', '=', id).execute();
  });
}

/**
 * A store on a full disk still reads, so after a failed write `ping` tries one of its own:
 * an instance that a balancer has taken out gets no submission to show that it has recovered.
 */
export function watchedStore(store: Store): Store {
  let hasFailed = false;
  let checking: Promise<void> | undefined;

  function fail(error: unknown): never {
    hasFailed = true;
    throw error;
  }

  async function check(): Promise<void> {
    await store.ping();
    if (!hasFailed) return;
    await tryWriting(store);
    hasFailed = false;
  }

  return {
    ...store,
    addSubmission: (submission) => store.addSubmission(submission).catch(fail),
    addUpload: (upload) => store.addUpload(upload).catch(fail),
    ping: () =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error('The store timed out.')), PING_PATIENCE_MS);
        checking ??= check().finally(() => (checking = undefined));
        void checking.then(resolve, reject).finally(() => clearTimeout(timer));
      }),
  };
}
