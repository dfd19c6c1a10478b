import { fold, type Range } from './fold.ts';

/** A word, or a phrase that was in quotes. */
export interface Term {
  /** Folded. */
  words: string[];
  /** Its digits, if it could be a phone number. */
  digits?: string;
  pattern: RegExp;
}

/** A text of a row, as terms are compared with it. */
export interface Folded {
  text: string;
  folded: string;
  digits?: string;
}

/**
 * Languages pair these marks in every way, so any of a kind closes any other. A single quote inside a word is an
 * apostrophe, and a double one after a number means inches.
 */
const PHRASE =
  /(?<![\d\p{sc=Latin}\p{sc=Hebrew}])["“”„‟«»＂〝「『]([^"“”„‟«»＂〞〟」』]+)["“”„‟«»＂〞〟」』]|(?<!\S)['‘’‚‛‹›＇](.+?)['‘’‚‛‹›＇](?!\S)/gsu;

const PHONE_NUMBER = /^(?!\d{4}-\d\d-\d\d$|-?\d+\.\d+$)[+(]{0,2}\d[\d ()./-]{4,28}\d$/;

/** People space and punctuate a phone number as they like. */
export function phoneDigits(folded: string): string | undefined {
  const digits = PHONE_NUMBER.test(folded) ? folded.replace(/\D/g, '') : '';
  return digits.length >= 6 ? digits : undefined;
}

export function foldedText(text: string): Folded {
  const folded = fold(text);
  return { text, folded, digits: phoneDigits(folded) };
}

export function splitWords(folded: string): string[] {
  return folded.match(/\S+/g) ?? [];
}

function termOf(words: string[]): Term {
  const escaped = words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return { words, digits: phoneDigits(words.join(' ')), pattern: new RegExp(escaped.join('\\s+'), 'g') };
}

/** A quote with no partner is part of its word. */
export function parseTerms(text: string): Term[] {
  const phrases: string[][] = [];
  const rest = text.replace(PHRASE, (whole, double?: string, single?: string) => {
    const words = splitWords(fold(double ?? single!));
    if (words.length === 0) return whole;
    phrases.push(words);
    return ' ';
  });
  const all = [...phrases, ...splitWords(fold(rest)).map((word) => [word])];
  return [...new Map(all.map((words) => [words.join(' '), words])).values()].map(termOf);
}

function hasDigitsOf(term: Term, { digits }: Folded): boolean {
  return term.digits !== undefined && digits !== undefined && digits.includes(term.digits);
}

export function holds(text: Folded, term: Term): boolean {
  return text.folded.search(term.pattern) >= 0 || hasDigitsOf(term, text);
}

/** The first few places of the term in the folded text. */
export function placesOf(text: Folded, term: Term, most: number): Range[] {
  const found = text.folded.matchAll(term.pattern).take(most);
  const places = Array.from(found, ({ index, 0: { length } }): Range => [index, index + length]);
  return places.length === 0 && hasDigitsOf(term, text) ? [[0, text.folded.length]] : places;
}
