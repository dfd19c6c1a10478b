import { claimsOf, placeRulesOf, unmetAmong, type Claim, type Unmet } from '../../engine/claims.ts';
import { keysOf } from '../../engine/expression.ts';
import type { Fault } from '../../engine/faults.ts';
import type { Definition } from '../../engine/form.ts';
import { firstStop } from '../../engine/paging.ts';
import {
  asSeenBy,
  fullChoices,
  vacancyOf,
  type Holder,
  type Vacancies,
  type Vacancy,
} from '../../engine/vacancies.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { refusalFor } from '../shortfall.ts';
import type { Turn } from './step.ts';

/** The claims on places that do not fit, as the store would find them. */
function shortfallOf(live: Definition, { answers, now }: Verdict, places: Vacancies): Unmet[] {
  const vacancyFor = ({ kind, name, value }: Claim): Vacancy | undefined => {
    if (kind === 'option') return vacancyOf(places, name, value);
    return kind === 'form' ? places.form : undefined;
  };
  const claims = claimsOf(placeRulesOf(live)!.claims, answers, now);
  return unmetAmong(claims, vacancyFor, (claim) => vacancyFor(claim)?.left ?? Infinity);
}

function placeFaults(
  live: Definition,
  verdict: Verdict,
  places: Vacancies,
  step: number,
  holder?: Holder,
): Fault[] {
  const isPartyKnown =
    !live.seats || keysOf(live.seats).every((key) => (verdict.slots.get(key)?.page ?? 0) <= step);
  // What an edit may keep is the store's to work out.
  if (holder || !isPartyKnown) return fullChoices(verdict, asSeenBy(places, holder));
  const shortfall = places.waitlist ? [] : shortfallOf(live, verdict, places);
  return shortfall.length > 0 ? (refusalFor(verdict, shortfall).details.faults ?? []) : [];
}

/**
 * Keeps a person from going on past a choice that has no room for them. `unique` waits for the submit, or a page turn
 * would tell anyone whose address the form holds, and leave no trace.
 */
export function stopAtFull(
  live: Definition,
  verdict: Verdict,
  from: number,
  turn: Turn,
  places: Vacancies | undefined,
  holder?: Holder,
): Turn {
  if (!places || turn.faults?.length || turn.hasMore || (turn.step ?? from) <= from) return turn;
  const faults = placeFaults(live, verdict, places, from, holder).filter(
    ({ field }) => verdict.slots.get(field)!.page <= from,
  );
  return faults.length > 0 ? firstStop(verdict, faults, from) : turn;
}
