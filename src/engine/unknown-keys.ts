import type { Fault } from './faults.ts';
import { hasContent } from './input.ts';
import { MOST_NAMED_FIELDS } from './limits.ts';
import { own } from './submission.ts';
import type { Scope, Slot, Verdict } from './verdict.ts';

const MOST_REPORTED = 100;
/** Each guess compares the key with every field. */
const MOST_GUESSED = 10;
const LONGEST_QUOTED = 80;

function letterPairs(word: string): Set<string> {
  const padded = ` ${word.toLowerCase().replace(/[\s_-]/g, '')} `;
  return new Set(Array.from(padded.slice(1), (letter, index) => padded.charAt(index) + letter));
}

/** The candidate that shares most letter pairs, if it shares enough to be a likely slip. */
export function nearest(word: string, candidates: string[]): string | undefined {
  const pairs = letterPairs(word);
  let best: string | undefined;
  let bestScore = 0.39;
  for (const candidate of candidates) {
    const others = [...letterPairs(candidate)];
    const score = (2 * others.filter((pair) => pairs.has(pair)).length) / (pairs.size + others.length);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

function unknownIn(scope: Scope): string[] {
  const { input, prefix, slots } = scope;
  return Object.keys(input).filter((key) => {
    const slot = slots.get(prefix + key);
    const isKnown = slot?.scope === scope && slot.type;
    // `_` marks an instance in a form post.
    return !isKnown && !(prefix && key === '_');
  });
}

/** Only programs send these, so the wording is for a programmer or a model, and is not translated. */
export function unknownKeys(verdict: Verdict): Fault[] {
  const scopes: Scope[] = [verdict];
  for (const { instances } of verdict.slots.values()) if (instances) scopes.push(...instances);
  const faults: Fault[] = [];
  for (const scope of scopes) {
    for (const key of unknownIn(scope)) {
      if (faults.length === MOST_REPORTED) return faults;
      const word = key.slice(0, LONGEST_QUOTED);
      const siblings = faults.length < MOST_GUESSED ? [...verdict.slots.values()] : [];
      const keys = siblings.filter((slot) => slot.scope === scope).map((slot) => slot.field.key);
      const others = keys.filter((other) => other !== word);
      const guess = nearest(word, others);
      const field = scope.prefix + word;
      const advice = guess ? `Did you mean “${guess}”?` : 'Leave it out.';
      faults.push({ field, code: 'unknown', message: `The form has no question “${field}”. ${advice}` });
    }
  }
  return faults;
}

function isInHiddenRepeat({ parent }: Slot): boolean {
  return !!parent && !parent.shown && (!!parent.instances || isInHiddenRepeat(parent));
}

/** The answers that were sent for fields that logic hides. A hidden repeat is named once. */
export function ignoredKeys({ slots }: Verdict): string[] {
  const paths: string[] = [];
  for (const slot of slots.values()) {
    if (slot.shown || isInHiddenRepeat(slot) || !hasContent(own(slot.scope.input, slot.field.key))) continue;
    paths.push(slot.path);
    if (paths.length === MOST_NAMED_FIELDS) break;
  }
  return paths;
}
