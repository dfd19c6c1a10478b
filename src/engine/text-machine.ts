/**
 * Runs the pattern of a `matches` by following all of its paths at once, so the time is linear in the text. A browser's
 * own engine can take minutes over a short text, and RE2 is larger than a form's whole page.
 */
import type { Meter } from './verdict.ts';

/** A pattern for one character, or for a place such as `\b`; and how far on the states that may follow it are. */
export type State = [test: string, ...next: number[]];

interface Step {
  test: RegExp;
  next: number[];
}

/** Filters bring new patterns for as long as a server runs. */
const MOST_KEPT = 1000;
const kept = new Map<string, Step[]>();

function stepsOf(machine: string): Step[] {
  if (kept.size > MOST_KEPT) kept.clear();
  if (!kept.has(machine)) {
    const steps = (JSON.parse(machine) as State[]).map(([test, ...next], place) => ({
      test: new RegExp(test, 'uy'),
      next: next.map((distance) => place + distance),
    }));
    kept.set(machine, steps);
  }
  return kept.get(machine)!;
}

/** `machine` is a list of states, as JSON. It accepts a text, or a part of it, on which some path passes its last state. */
export function acceptsText(machine: string, text: string, meter?: Meter): boolean {
  const steps = stepsOf(machine);
  let reached = new Set<number>();
  for (let at = 0; at <= text.length; at += text.codePointAt(at)! > 0xffff ? 2 : 1) {
    const following = new Set<number>();
    // A state that takes no character adds to the set that is being walked.
    for (const place of reached.add(0)) {
      const step = steps[place];
      if (!step) return true;
      step.test.lastIndex = at;
      if (!step.test.test(text)) continue;
      for (const next of step.next) (step.test.lastIndex > at ? following : reached).add(next);
    }
    meter?.spend(reached.size);
    reached = following;
  }
  return false;
}
