import { placeRulesOf, type PlaceRules } from '../../engine/claims.ts';
import type { Definition } from '../../engine/form.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { Ledger, openLedger } from './ledger.ts';
import { moveUpAll } from './move-up.ts';
import { everyClaimant } from './responses.ts';

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function forgetCounts(db: Db, form: FormId): Promise<unknown> {
  return db.deleteFrom('place_counts').where('form', '=', form).execute();
}

async function recount(ledger: Ledger): Promise<void> {
  await forgetCounts(ledger.db, ledger.form);
  for await (const responses of everyClaimant(ledger)) {
    for (const { claims, outcome } of responses) ledger.add(claims, outcome);
    await ledger.save();
  }
}

/** With every limit gone, nobody has anything to wait for. */
async function dropRules(db: Db, form: FormId, earlier: PlaceRules): Promise<void> {
  await moveUpAll(new Ledger(db, form, { ...earlier, limits: [] }));
  await db.deleteFrom('place_rules').where('form', '=', form).execute();
  await forgetCounts(db, form);
}

/**
 * Call it in the transaction that makes the version live. Every instance then admits by these rules, whichever version
 * it serves. A lowered limit takes nobody's place.
 */
export async function adoptPlaceRules(db: Db, form: FormId, definition: Definition): Promise<void> {
  const { rules: earlier } = await openLedger(db, form);
  const rules = placeRulesOf(definition);
  if (isSame(earlier, rules)) return;
  if (!rules) return dropRules(db, form, earlier!);
  const row = { form, rules: JSON.stringify(rules) };
  await db
    .insertInto('place_rules')
    .values(row)
    .onConflict((conflict) => conflict.column('form').doUpdateSet(row))
    .execute();
  const ledger = new Ledger(db, form, rules);
  if (!isSame(earlier?.claims, rules.claims)) await recount(ledger);
  await moveUpAll(ledger);
}
