import { placeRulesOf } from '../../engine/claims.ts';
import type { Definition } from '../../engine/form.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { Ledger, openLedger } from './ledger.ts';
import { moveUpAll } from './move-up.ts';
import { countOn, openCountedLedger } from './recount.ts';

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function forgetCounts(db: Db, form: FormId): Promise<unknown> {
  return db.deleteFrom('place_counts').where('form', '=', form).execute();
}

/** With every limit gone, nobody has anything to wait for. */
async function dropRules(db: Db, form: FormId): Promise<void> {
  const { rules } = await openCountedLedger(db, form);
  await moveUpAll(new Ledger(db, form, { ...rules!, limits: [] }));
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
  if (!rules) return dropRules(db, form);
  const countsAnew = !isSame(earlier?.claims, rules.claims);
  const row = { form, rules: JSON.stringify(rules), ...(countsAnew && { counted_to: 0 }) };
  await db
    .insertInto('place_rules')
    .values(row)
    .onConflict((conflict) => conflict.column('form').doUpdateSet(row))
    .execute();
  if (countsAnew) await forgetCounts(db, form);
  const ledger = await openLedger(db, form);
  await (ledger.countedTo < Infinity ? countOn(ledger) : moveUpAll(ledger));
}
