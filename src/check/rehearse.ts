/** What the server would make of some answers, with no store: for a definition's tests, samples and the preview. */
import { admission, claimsOf, type Claim, type PlaceRules, type Pool, type Unmet } from '../engine/claims.ts';
import type { Form } from '../engine/form.ts';
import { firstToHold, screenedAt } from '../engine/screening.ts';
import type { Verdict } from '../engine/verdict.ts';

/** The places that a pool has left, or for a `unique` answer 1 or 0. */
export type Room = (pool: Pool) => number;

export interface Rehearsal {
  /** Without the pages after an early end. It has an `outcome` unless the answers are refused. */
  verdict: Verdict;
  claims: Claim[];
  /** What the answers are refused for, apart from their own faults. */
  shortfall: Unmet[];
}

export function poolName({ kind, name, value }: Pool): string {
  return JSON.stringify([kind, name, value]);
}

/** Before the first response. */
export function emptyRoom(rules: PlaceRules | undefined): Room {
  const limits = new Map(rules?.limits.map((pool) => [poolName(pool), pool.limit]));
  return (pool) => (pool.kind === 'unique' ? 1 : (limits.get(poolName(pool)) ?? Infinity));
}

function unmetOf(claims: Claim[], room: Room): Unmet[] {
  const wanted = new Map<string, number>();
  return claims.flatMap((claim) => {
    const [name, left] = [poolName(claim), Math.max(0, room(claim))];
    wanted.set(name, (wanted.get(name) ?? 0) + claim.amount);
    return wanted.get(name)! > left ? { ...claim, left } : [];
  });
}

/** The verdict of someone whom a screen-out or a full quota stops by `step`, whichever comes first. */
export function earlyEnd(form: Form, whole: Verdict, room: Room, step?: number): Verdict | undefined {
  const full = form.quotas?.filter(({ key }) => room({ kind: 'quota', name: key }) < 1) ?? [];
  const [screened, overQuota] = [screenedAt(whole, form.screenOut, step), firstToHold(whole, full, step)];
  if (overQuota && overQuota.step < (screened?.step ?? Infinity))
    return { ...overQuota.verdict, outcome: 'over_quota', fullQuota: overQuota.ending.key };
  return screened && { ...screened.verdict, outcome: 'screened' };
}

export function rehearse(
  form: Form,
  rules: PlaceRules | undefined,
  whole: Verdict,
  room = emptyRoom(rules),
): Rehearsal {
  const ended = earlyEnd(form, whole, room);
  const verdict = ended ?? whole;
  const claims = rules ? claimsOf(rules.claims, verdict.answers, verdict.now) : [];
  if (ended ?? verdict.faults.length > 0) return { verdict, claims, shortfall: [] };
  const admitted = admission(unmetOf(claims, room), !!rules?.waitlist);
  return Array.isArray(admitted)
    ? { verdict, claims, shortfall: admitted }
    : { verdict: { ...verdict, outcome: admitted }, claims, shortfall: [] };
}
