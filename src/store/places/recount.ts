/** A version that counts other things must count every stored response. Other forms go on meanwhile. */
import { setTimeout as sleep } from 'node:timers/promises';
import { inTransaction, type Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { openLedger, type Ledger } from './ledger.ts';
import { moveUpAll } from './move-up.ts';
import { heldBy, uncounted } from './responses.ts';

const ROWS_PER_TURN = 1000;
/** SQLite's lock has no queue: a server that waits for it gets it only while it is free. */
const PAUSE_MS = 5;

/** Counts on until it has passed that many rows, or is done. */
export async function countOn(ledger: Ledger, rows = ROWS_PER_TURN): Promise<void> {
  if (ledger.countedTo === Infinity) return;
  for await (const responses of uncounted(ledger)) {
    for (const response of responses) ledger.add(heldBy(response), response.outcome);
    await ledger.save();
    ledger.countedTo = responses.at(-1)!.seq;
    if ((rows -= responses.length) <= 0) break;
  }
  if (rows > 0) ledger.countedTo = Infinity;
  await ledger.db
    .updateTable('place_rules')
    .set({ counted_to: rows > 0 ? null : ledger.countedTo })
    .where('form', '=', ledger.form)
    .execute();
  if (rows > 0) await moveUpAll(ledger);
}

/** For work that cannot wait for its turn. It seldom meets a count under way. */
export async function openCountedLedger(db: Db, form: FormId): Promise<Ledger> {
  const ledger = await openLedger(db, form);
  await countOn(ledger, Infinity);
  return ledger;
}

/** In short transactions. Any instance may go on from where another stopped, or was killed. */
export async function finishCounting(db: Db, form: FormId): Promise<void> {
  while ((await openLedger(db, form)).countedTo < Infinity) {
    await inTransaction(db, async (transaction) => countOn(await openLedger(transaction, form)));
    await sleep(PAUSE_MS);
  }
}
