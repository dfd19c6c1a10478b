import { fold, type Range } from '../../engine/fold.ts';
import { phoneDigitsIn, placesOfDigits, soughtDigits } from './phones.ts';
import { exactly, loosely, splitWords, type Spelling } from './spelling.ts';

/** A word, or a phrase that was in quotes. */
export interface Term extends Pick<Spelling, 'clues'> {
  /** Folded, and without the punctuation round them. */
  words: string[];
  /** Those of each phone number that it could be, or be a part of. */
  digits: string[];
  pattern: RegExp;
}

/** A text of a row, as terms are compared with it. */
export interface Folded {
  text: string;
  folded: string;
}

/**
 * Languages pair these marks in every way, so any of a kind closes any other. A single quote inside a word is an
 * apostrophe, and a double one after a number means inches.
 */
const PHRASE =
  /(?<![\d\p{sc=Latin}\p{sc=Hebrew}])["“”„‟«»＂〝「『]([^"“”„‟«»＂〞〟」』]+)["“”„‟«»＂〞〟」』]|(?<!\S)['‘’‚‛‹›＇](.+?)['‘’‚‛‹›＇](?!\S)/gsu;

/** As a mail program gives a sender. The address says who it is, and a form may have the name otherwise, or not at all. */
const NAMED_ADDRESS = /^[^<>@]*<([^\s<>@]+@[^\s<>@]+)>[\s,;.]*$/;

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const LONE_MARK = /^\p{P}$/u;
/** Not the comma of 1,5, or the eyes of ;p */
const LIST_MARK = /(?<=\D)[,;、،]|(?<=\d)[,;、،](?!\d)/;
/** What a sentence puts round a word. The marks of +1, .5, C# and 50% are the word's own. */
const SURROUNDINGS = /^(?:[\p{Ps}'¿¡]|\.{2,})+|[\p{Pe}\p{Terminal_Punctuation}']+$/gu;

export function foldedText(text: string): Folded {
  return { text, folded: fold(text) };
}

function isWord(typed: string): boolean {
  return LETTER_OR_DIGIT.test(typed);
}

/** What has no letter or digit, such as :) or an emoji, is meant as it is. */
function bareWords(typed: string): string[] {
  if (!isWord(typed)) return [typed];
  return (typed.includes('@') ? typed.split(/[<>]/) : [typed])
    .flatMap((part) => part.split(LIST_MARK))
    .map((part) => part.replace(SURROUNDINGS, ''))
    .filter(isWord);
}

/** A mark that stands alone among words only parts them. */
function withoutLoneMarks(words: string[], others: string[] = []): string[] {
  return [...words, ...others].some(isWord) ? words.filter((word) => !LONE_MARK.test(word)) : words;
}

function phraseWords(typed: string[]): string[] {
  const words = withoutLoneMarks(typed).flatMap(bareWords);
  return words.every(isWord) ? words : typed;
}

/** `whole` is all of the search, which may be one phone number with spaces. */
function termOf(words: string[], whole: string): Term {
  const { source, clues } = words.every(isWord) ? loosely(words) : exactly(words);
  const digits = new Set([words.join(' '), whole].flatMap((text) => soughtDigits(text) ?? []));
  return { words, clues, digits: [...digits], pattern: new RegExp(source, 'gu') };
}

/** A quote with no partner makes no phrase. */
export function parseTerms(typed: string): Term[] {
  const text = NAMED_ADDRESS.exec(typed)?.[1] ?? typed;
  const phrases: string[][] = [];
  const rest = text.replace(PHRASE, (whole, double?: string, single?: string) => {
    const words = splitWords(fold(double ?? single!));
    if (words.length === 0) return whole;
    phrases.push(phraseWords(words));
    return ' ';
  });
  const singles = withoutLoneMarks(splitWords(fold(rest)), phrases.flat()).flatMap(bareWords);
  const all = [...phrases, ...singles.map((word) => [word])];
  const whole = all.flat().join(' ');
  return [...new Map(all.map((words) => [words.join(' '), words])).values()].map((words) =>
    termOf(words, whole),
  );
}

export function holds({ folded }: Folded, { pattern, digits }: Term): boolean {
  return (
    folded.search(pattern) >= 0 ||
    digits.some((sought) => phoneDigitsIn(folded).some((phone) => phone.includes(sought)))
  );
}

/** The first few places of the term in the folded text. They may overlap. */
export function placesOf({ folded }: Folded, { pattern, digits }: Term, most: number): Range[] {
  const found = folded.matchAll(pattern).take(most);
  return [
    ...found.map(({ index, 0: { length } }): Range => [index, index + length]),
    ...digits.flatMap((sought) => [...placesOfDigits(folded, sought).take(most)]),
  ];
}
