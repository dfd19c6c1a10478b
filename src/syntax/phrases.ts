/** Wording that the messages of diagnostics share. */
import { closest, distance } from 'fastest-levenshtein';
import { own } from '../engine/submission.ts';

const LONGEST_QUOTE = 80;

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Source text inside a message: in backticks, on one line and without terminal escapes. */
export function code(text: string | number): string {
  return `\`${shorten(String(text), LONGEST_QUOTE).replace(/\p{Cc}/gu, ' ')}\``;
}

/** Text as a quoted YAML scalar, to show in a fix. */
export function quoted(text: string): string {
  return code(/["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`);
}

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function either(words: readonly string[]): string {
  const shown = words.map(code);
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} or ${shown.at(-1)}` : shown.join('');
}

/** Other tools' words for ours, such as `choices` for `options`. */
export type Synonyms = Record<string, string>;

/** The known word that was most likely meant, if any is close. */
export function guess(typed: string, known: readonly string[], synonyms?: Synonyms): string | undefined {
  if (typed.length > LONGEST_QUOTE || known.length === 0) return undefined;
  const word = typed.toLowerCase();
  const synonym = own(synonyms, word);
  if (synonym !== undefined && known.includes(synonym)) return synonym;
  const lowered = known.map((name) => name.toLowerCase());
  const letters = (text: string): string => Array.from(text).sort().join('');
  // Swapped letters cost two edits, more than a short word is allowed.
  const swapped = lowered.find((name) => name.length === word.length && letters(name) === letters(word));
  const nearest = swapped ?? closest(word, lowered);
  const near = swapped !== undefined || distance(word, nearest) <= (word.length > 4 ? 2 : 1);
  return near ? known[lowered.indexOf(nearest)] : undefined;
}

/** The fix for an unknown word: the likely one, or else all of them. */
export function suggest(typed: string, known: readonly string[], synonyms?: Synonyms): string {
  const likely = guess(typed, known, synonyms);
  return likely === undefined ? `use ${either(known)}` : `did you mean ${code(likely)}?`;
}
