import type { AnswerTypes } from './answer-type.ts';
import type { Questionnaire } from './edition.ts';
import type { Fault } from './faults.ts';
import { fieldsOf } from './form.ts';
import type { Input } from './input.ts';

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

/** Only programs send these, so the wording is for a programmer or a model, and is not translated. */
export function unknownKeys(types: AnswerTypes, form: Questionnaire, input: Input): Fault[] {
  const known = new Set(fieldsOf(form).flatMap((field) => (types[field.type] ? field.key : [])));
  return Object.keys(input)
    .filter((key) => !known.has(key))
    .slice(0, MOST_REPORTED)
    .map((key, index) => {
      const field = key.slice(0, LONGEST_QUOTED);
      const guess = index < MOST_GUESSED && nearest(field, [...known]);
      const advice = guess ? `Did you mean “${guess}”?` : 'Leave it out.';
      return { field, code: 'unknown', message: `The form has no question “${field}”. ${advice}` };
    });
}
