import { hash } from 'node:crypto';
import { inBatches } from '../batches.ts';
import {
  claimsOf,
  unmetAmong,
  type Claim,
  type PlaceRules,
  type Pool,
  type Unmet,
} from '../../engine/claims.ts';
import type { Answers, Outcome } from '../../engine/submission.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { reusedQuery } from '../reused-query.ts';

/** With the name of its row in `place_counts`. */
export type KeyedClaim = Claim & { key: string };

/** Few, because each length of a list is a prepared statement of its own. */
const ROWS_AT_ONCE = 128;
/** A pool with this much room can keep only larger parties waiting. Those are counted, so it is known if any wait. */
const USUAL_PARTY = 10;
const LARGE_PARTIES = 'waiting in large parties';

const rulesQuery = reusedQuery();
const readQuery = reusedQuery();
const changeQuery = reusedQuery();

/** A value may be long, or somebody's address, so only its digest is kept. */
export function keyOf({ kind, name, value }: Pool): string {
  const digest = value === undefined ? '' : hash('sha256', value, 'base64url').slice(0, 22);
  return `${kind} ${name ?? ''} ${digest}`;
}

/** The row that counts the responses which wait for a pool. */
export function queueKey(key: string): string {
  return `waiting ${key}`;
}

function totalOf(claims: Claim[] = []): number {
  return claims.reduce((sum, { amount }) => sum + amount, 0);
}

/** A form's counts, for the length of one transaction. Changes gather in memory until `save`. */
export class Ledger {
  readonly db: Db;
  readonly form: FormId;
  /** Absent for a form that counts nothing. No response then has a claim, and nothing is read or written. */
  readonly rules: PlaceRules | undefined;
  readonly limits: Map<string, number>;
  /** The last `seq` that is in the counts. Until it is infinite, nobody can be admitted. */
  countedTo = Infinity;
  readonly #stored = new Map<string, number>();
  readonly #changes = new Map<string, number>();

  constructor(db: Db, form: FormId, rules: PlaceRules | undefined) {
    this.db = db;
    this.form = form;
    this.rules = rules;
    this.limits = new Map(rules?.limits.map((pool) => [keyOf(pool), pool.limit]));
  }

  claimsOf(answersJson: string, submittedAt: string): KeyedClaim[] {
    if (!this.rules) return [];
    const claims = claimsOf(this.rules.claims, JSON.parse(answersJson) as Answers, Date.parse(submittedAt));
    return claims.map((claim) => Object.assign(claim, { key: keyOf(claim) }));
  }

  /** Call it before `taken`, `left` or `unmet` is asked about these rows. */
  async load(keys: string[]): Promise<void> {
    const { db, form } = this;
    const unknown = [...new Set(keys)].filter((key) => !this.#stored.has(key));
    for (const some of inBatches(unknown, ROWS_AT_ONCE)) {
      const { rows } = await readQuery(db, [form, ...some], () =>
        db
          .selectFrom('place_counts')
          .select(['pool', 'taken'])
          .where('form', '=', form)
          .where('pool', 'in', some),
      );
      for (const key of some) this.#stored.set(key, 0);
      for (const { pool, taken } of rows) this.#stored.set(pool, taken);
    }
  }

  taken(key: string): number {
    return this.#stored.get(key)! + (this.#changes.get(key) ?? 0);
  }

  /** Below zero where a limit was lowered, or the owner went past it. */
  left(key: string): number {
    return (this.limits.get(key) ?? Infinity) - this.taken(key);
  }

  /** The pools that have gained room since the last save, and may have held someone up until then. */
  async freed(): Promise<string[]> {
    const gains = [...this.#changes].filter(([key, change]) => change < 0 && this.limits.has(key));
    if (gains.length === 0) return [];
    await this.load([LARGE_PARTIES, ...gains.map(([key]) => key)]);
    const enough = this.taken(LARGE_PARTIES) > 0 ? Infinity : USUAL_PARTY;
    return gains.flatMap(([key, change]) => (this.left(key) + change < enough ? key : []));
  }

  /** `kept` are the claims that the response held until now. It may keep those even in a pool that is overfull. */
  unmet(claims: KeyedClaim[], kept: KeyedClaim[] = []): Unmet[] {
    const keptIn = Map.groupBy(kept, ({ key }) => key);
    const leftIn = ({ kind, key }: KeyedClaim): number =>
      Math.max(kind === 'unique' ? 1 - this.taken(key) : this.left(key), totalOf(keptIn.get(key)));
    return unmetAmong(claims, ({ key }) => key, leftIn).map(({ key, ...unmet }) =>
      keptIn.has(key) ? { ...unmet, held: totalOf(keptIn.get(key)) } : unmet,
    );
  }

  /** Counts a response in. One that waits holds its `unique` answers, and a place in each queue. */
  add(claims: KeyedClaim[], outcome: Outcome, sign = 1): void {
    if (outcome === 'complete') for (const { key, amount } of claims) this.#change(key, sign * amount);
    if (outcome !== 'waiting') return;
    for (const [key, ofPool] of Map.groupBy(claims, (claim) => claim.key)) {
      if (ofPool[0]!.kind === 'unique') this.#change(key, sign * ofPool.length);
      else this.#change(queueKey(key), sign);
      if (totalOf(ofPool) > USUAL_PARTY) this.#change(LARGE_PARTIES, sign);
    }
  }

  remove(claims: KeyedClaim[], outcome: Outcome): void {
    this.add(claims, outcome, -1);
  }

  #change(key: string, change: number): void {
    this.#changes.set(key, (this.#changes.get(key) ?? 0) + change);
  }

  async save(): Promise<void> {
    const { db, form } = this;
    const changes = [...this.#changes].filter(([, change]) => change !== 0);
    for (const some of inBatches(changes, ROWS_AT_ONCE)) {
      const rows = some.map(([pool, taken]) => ({ form, pool, taken }));
      await changeQuery(db, rows.flatMap(Object.values), () =>
        db
          .insertInto('place_counts')
          .values(rows)
          .onConflict((conflict) =>
            conflict
              .columns(['form', 'pool'])
              .doUpdateSet((eb) => ({ taken: eb('place_counts.taken', '+', eb.ref('excluded.taken')) })),
          ),
      );
      // Nothing is left of a deleted response's `unique` answers.
      const lowered = rows.flatMap(({ pool, taken }) => (taken < 0 ? pool : []));
      if (lowered.length === 0) continue;
      await db
        .deleteFrom('place_counts')
        .where('form', '=', form)
        .where('pool', 'in', lowered)
        .where('taken', '=', 0)
        .execute();
    }
    this.#changes.clear();
    this.#stored.clear();
  }
}

export async function openLedger(db: Db, form: FormId): Promise<Ledger> {
  const { rows } = await rulesQuery(db, [form], () =>
    db.selectFrom('place_rules').select(['rules', 'counted_to']).where('form', '=', form),
  );
  const [row] = rows;
  const ledger = new Ledger(db, form, row && (JSON.parse(row.rules) as PlaceRules));
  ledger.countedTo = row?.counted_to ?? Infinity;
  return ledger;
}
