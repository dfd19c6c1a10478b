/** What the owner's work on many submissions does to the places. Call each in the transaction of that work. */
import { admission, fullQuotaAmong } from '../../engine/claims.ts';
import { isStanding, type Outcome } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import type { Db } from '../db.ts';
import type { Change } from '../deliveries/outbox.ts';
import type { FormId } from '../forms/id.ts';
import { listStandings } from '../publishing/standings.ts';
import { openLedger, type Ledger } from './ledger.ts';
import { moveUp, moveUpAll, type Stays } from './move-up.ts';
import { openCountedLedger } from './recount.ts';
import { recordChange } from './record.ts';
import { claimantsById, heldBy, poolsOf, type Claimant } from './responses.ts';

async function countedAmong(ledger: Ledger, ids: string[]): Promise<Claimant[]> {
  const responses = ledger.rules ? await claimantsById(ledger, ids) : [];
  return responses.filter(({ seq }) => seq <= ledger.countedTo);
}

/** Before submissions are deleted, marked as spam or moved away. `stays` must hold for all that are about to go. */
export async function releasePlaces(db: Db, form: FormId, ids: string[], stays: Stays): Promise<void> {
  const ledger = await openLedger(db, form);
  for (const response of await countedAmong(ledger, ids)) ledger.remove(heldBy(response), response.outcome);
  await moveUp(ledger, stays);
}

/** After submissions were moved in or made up. They count as they are, whether or not they fit. */
export async function countPlaces(db: Db, form: FormId, ids: string[]): Promise<void> {
  const ledger = await openLedger(db, form);
  for (const response of await countedAmong(ledger, ids)) ledger.add(heldBy(response), response.outcome);
  await ledger.save();
}

/** After work during which nobody moved up. */
export async function offerFreePlaces(db: Db, form: FormId): Promise<void> {
  const ledger = await openLedger(db, form);
  if (ledger.rules) await moveUpAll(ledger);
}

/** Whether the form has closed, by its date or by its owner. */
export async function hasClosed(db: Db, form: FormId): Promise<boolean> {
  const { rules } = await openLedger(db, form);
  return Date.now() >= Date.parse(rules?.closes ?? '') || (await listStandings(db, form)).length > 0;
}

function outcomeOnReturn(ledger: Ledger, { claims, outcome }: Claimant): Outcome {
  if (!isStanding(outcome)) return outcome;
  const unmet = ledger.unmet(claims);
  // Going past a plain `limit` is the owner's choice.
  const isOwnersChoice =
    outcome === 'complete' && !ledger.rules!.waitlist && unmet.every(({ kind }) => kind === 'form');
  const admitted = isOwnersChoice ? 'complete' : admission(unmet, true);
  return Array.isArray(admitted) ? 'cancelled' : admitted;
}

/** Before submissions leave spam. Each asks for its place anew. Gives those whose outcome that changes. */
export async function retakePlaces(db: Db, form: FormId, ids: string[], actor: Actor): Promise<Change[]> {
  const ledger = await openCountedLedger(db, form);
  const responses = await countedAmong(ledger, ids);
  await ledger.load(poolsOf(responses));
  const changes: Change[] = [];
  for (const response of responses) {
    const outcome = outcomeOnReturn(ledger, response);
    ledger.add(response.claims, outcome);
    if (outcome === response.outcome) continue;
    const fullQuota = outcome === 'over_quota' ? fullQuotaAmong(ledger.unmet(response.claims)) : undefined;
    await recordChange(ledger, [response], { kind: 'restored', outcome, actor, fullQuota });
    changes.push({ id: response.id, kind: 'restored', outcome });
  }
  await ledger.save();
  return changes;
}
