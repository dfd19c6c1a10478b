/** Gives each sample the outcome that the form would have given it, after the responses that it has already. */
import { rehearse, type Room } from '../check/rehearse.ts';
import { claimsOf } from '../engine/claims.ts';
import { asDrawn } from '../engine/drawn.ts';
import { judge } from '../engine/judge.ts';
import type { Answers } from '../engine/submission.ts';
import type { Engine, Verdict } from '../engine/verdict.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { keyOf, openLedger } from '../store/places/ledger.ts';
import { between, type Random } from './random.ts';

const ATTEMPTS = 200;

/** Random answers fail a screener far more often than people do. */
const SCREENED_KEPT = 0.2;

const CANCELLED = 0.05;

/**
 * The responder gives nothing when no answers fit the live version's places any more. It counts in memory, so make a
 * new one after each write.
 */
export async function createResponder(
  db: Db,
  formId: FormId,
  { engine, localised }: { engine: Engine; localised: FullLocalisedForm },
  random: Random,
  answer: (number: number, now: number) => Answers,
): Promise<(number: number, now: number, seed?: string) => Promise<Verdict | undefined>> {
  const { form } = localised;
  const ledger = await openLedger(db, formId);
  const { rules } = ledger;
  await ledger.load([...ledger.limits.keys()]);
  const room: Room = (pool) => {
    if (pool.kind === 'unique') return 1 - ledger.taken(keyOf(pool));
    // The command has asked before it goes past a plain `limit`.
    return ledger.limits.has(keyOf(pool)) && (pool.kind !== 'form' || rules?.waitlist)
      ? ledger.left(keyOf(pool))
      : Infinity;
  };

  return async (number, now, seed) => {
    for (let attempt = 1, name = number; attempt <= ATTEMPTS; attempt++) {
      const answers = answer(name, now);
      const whole = judge(
        engine,
        asDrawn(engine.types, localised, { seed, assigned: answers }),
        answers,
        now,
      );
      if (!rules && !form.screenOut && !form.editable) return whole;
      const unique = rules
        ? claimsOf(rules.claims, whole.answers, now).filter(({ kind }) => kind === 'unique')
        : [];
      await ledger.load(unique.map(keyOf));
      const { verdict, claims, shortfall } = rehearse(form, rules, whole, room);
      if (shortfall.some(({ kind }) => kind === 'unique')) name = between(random, 1, 99_999_999);
      const { outcome } = verdict;
      if (!outcome || (outcome === 'screened' && attempt < ATTEMPTS && random() > SCREENED_KEPT)) continue;
      if (outcome === 'complete' && form.editable && random() < CANCELLED)
        return { ...verdict, outcome: 'cancelled' };
      ledger.add(
        claims.map((claim) => ({ ...claim, key: keyOf(claim) })),
        outcome,
      );
      return verdict;
    }
    return undefined;
  };
}
