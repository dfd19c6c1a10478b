/** Marks or deletes a selection of any size, in turns with the intake. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Status } from '../../engine/submission.ts';
import type { Actor } from '../../store/accounts/person.ts';
import { inTransaction } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Stays } from '../../store/places/move-up.ts';
import { offerFreePlaces } from '../../store/places/triage.ts';
import { rowsWithin } from '../../store/submissions/horizon.ts';
import { setStatus } from '../../store/submissions/status.ts';
import { eraseSubmissions, type DeletionServices } from '../deletion.ts';
import type { Finished } from '../erasure/finish.ts';
import { takesOutcome, takesStatus } from '../filter.ts';
import type { Selection } from './selection.ts';

/** The status to give, or `delete`. */
export type Deed = Status | 'delete';

export interface Progress extends Finished {
  /** Rows of the selection that have had their turn. */
  passed: number;
  /** Those of them that were there and needed it. */
  changed: number;
  /** Those of them whose status or outcome had left the filter by then. */
  spared: number;
}

export interface Action {
  form: FormId;
  /** The work uses it up. */
  selection: Selection;
  deed: Deed;
  actor: Actor;
  /** Asked after each commit. */
  goesOn?: (progress: Progress) => boolean | Promise<boolean>;
}

const PER_TURN = 200;

export async function actOn(services: DeletionServices, action: Action): Promise<Progress> {
  const { form, selection, deed, actor, goesOn = () => true } = action;
  const { filter, seqs, horizon, total } = selection;
  const { db } = services.store;
  const freesPlaces = deed === 'delete' || deed === 'spam';
  const stays: Stays = ({ seq }) => seqs.has(seq);
  let [passed, changed, spared] = [0, 0, 0];

  async function* turns(): AsyncGenerator<string[]> {
    // Those who wait go before the places ahead of them come free. Out of spam, the earliest asks for a place first.
    const ahead = seqs.inOrder(freesPlaces ? 'newest' : 'oldest');
    while (passed < total) {
      const began = performance.now();
      const length = Math.min(PER_TURN, total - passed);
      const turn = Array.from({ length }, () => ahead.next().value as number);
      const rows = await rowsWithin(db, form, horizon, turn);
      // The work can take minutes, in which a row may be restored from spam or get a place.
      const ids = rows
        .filter(({ status, outcome }) => takesStatus(filter, status) && takesOutcome(filter, outcome))
        .map(({ id }) => id);
      spared += rows.length - ids.length;
      yield ids;
      for (const seq of turn) seqs.delete(seq);
      passed += length;
      if (deed === 'delete') changed += ids.length;
      if (!(await goesOn({ passed, changed, spared })) || passed === total) return;
      // A writer that waits only polls for the lock, so it must find it free for a while.
      await sleep((performance.now() - began) / 2 + 3);
    }
  }

  try {
    if (deed === 'delete') {
      const { count, ...finished } = await eraseSubmissions(services, form, turns(), actor, stays);
      return { passed, changed: count, spared, ...finished };
    }
    for await (const ids of turns()) changed += await setStatus(db, form, ids, deed, actor, stays);
    return { passed, changed, spared };
  } finally {
    // Some who were passed over are not going after all.
    if (freesPlaces && (passed < total || spared > 0))
      await inTransaction(db, (transaction) => offerFreePlaces(transaction, form));
  }
}
