/** A response's outcome and duration, in the words that several pages share. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Outcome } from '../engine/submission.ts';
import { OUTCOME_NAMES } from '../results/outcomes.ts';
import type { OutcomeCounts } from '../store/submissions/by-outcome.ts';
import { count } from './widgets.ts';

export function outcomeBadge(outcome: Outcome): Element {
  return h('span.badge.outcome', { dataOutcome: outcome }, OUTCOME_NAMES[outcome].toLowerCase());
}

/** Why a response was turned away, given what `reasonOf` found. */
export function reasonWords(outcome: Outcome, reason: string | undefined): Child {
  if (reason === undefined) return 'Not known';
  return outcome === 'over_quota' ? ['The quota ', h('code', reason), ' was full'] : h('code', reason);
}

/** Such as "12 screened out". */
export function countedOutcome(counts: OutcomeCounts, outcome: Outcome): string {
  return `${count(counts[outcome])} ${OUTCOME_NAMES[outcome].toLowerCase()}`;
}

/** In its two largest units, such as "4 min 5 s". */
export function durationWords(seconds: number): string {
  const whole = Math.round(seconds);
  const parts: [number, string][] = [
    [Math.floor(whole / 86_400), 'd'],
    [Math.floor(whole / 3600) % 24, 'h'],
    [Math.floor(whole / 60) % 60, 'min'],
    [whole % 60, 's'],
  ];
  const first = parts.findIndex(([amount]) => amount > 0);
  if (first < 0) return '0 s';
  const largest = parts.slice(first, first + 2).filter(([amount]) => amount > 0);
  return largest.map((part) => part.join(' ')).join(' ');
}
