/** What an ending or a mail may tell a person about their own places. */
import { claimsOf, placeRulesOf, type Pool } from './claims.ts';
import type { Form } from './form.ts';
import { onceEach } from './once-each.ts';
import type { Verdict } from './verdict.ts';

type Response = Pick<Verdict, 'answers' | 'now' | 'outcome'>;

function nameOf({ kind, name, value }: Pool): string {
  return `${kind} ${name} ${value}`;
}

const limitsOf = onceEach((form: Form) => {
  const rules = placeRulesOf(form);
  const limited = rules?.limits.filter(({ kind }) => kind !== 'quota') ?? [];
  // A `limit` alone often caps a survey, whose respondents would not call theirs a place.
  const isSignUp = !!(form.waitlist ?? form.seats) || limited.some(({ kind }) => kind === 'option');
  return { rules, limited: new Set(limited.map(nameOf)), isSignUp };
});

/** The most that it asks of any one `limit` or `capacity`. 0 for someone who is not coming, or chose nothing capped. */
export function placesAsked(form: Form, { answers, now }: Response): number {
  const { rules, limited } = limitsOf(form);
  if (limited.size === 0) return 0;
  const totals = new Map<string, number>();
  for (const claim of claimsOf(rules!.claims, answers, now)) {
    const name = nameOf(claim);
    if (limited.has(name)) totals.set(name, (totals.get(name) ?? 0) + claim.amount);
  }
  return Math.max(0, ...totals.values());
}

/** Whether "You have a place" is true, and is what the person came for. */
export function isPlaced(form: Form, response: Response): boolean {
  return response.outcome === 'complete' && limitsOf(form).isSignUp && placesAsked(form, response) > 0;
}
