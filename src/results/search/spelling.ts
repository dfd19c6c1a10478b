/**
 * One word has several spellings: O'Brien and OBrien, e-mail and email, 山田 太郎 and 山田太郎. A pattern allows for what
 * may stand between its letters, and the index leaves all of that out. So the two must change together.
 */
import { phoneDigitsIn } from './phones.ts';

const JOINER = "'·・\\-";
/** Of the scripts in which a writer may put a space between two words, or none. */
const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}ー]';

const JOINERS = new RegExp(`[${JOINER}]+`, 'gu');
const NEEDLESS_SPACE = new RegExp(`(?<=${UNSPACED})\\s+(?=${UNSPACED})`, 'gu');
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'u');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
/** Never between two digits, since 1-5 is not 15. */
const JOINT = new RegExp(
  `((?<=[\\p{L}\\p{M}])[${JOINER}]*(?=[\\p{L}\\p{N}])|(?<=\\p{N})[${JOINER}]*(?=\\p{L}))`,
  'u',
);

export interface Spelling {
  /** Of a regular expression with the `u` flag. */
  source: string;
  /** Each is part of one of the `indexedWords` of any text that matches. */
  clues: string[];
}

export function splitWords(folded: string): string[] {
  return folded.match(/\S+/g) ?? [];
}

/** The joiners come apart from the words, for a search that has nothing else. */
export function indexedWords(folded: string): string[] {
  const closedUp = folded.replace(JOINERS, '').replace(NEEDLESS_SPACE, '');
  const phones = phoneDigitsIn(folded).filter((digits) => digits !== closedUp);
  return [...splitWords(closedUp), ...(folded.match(JOINERS) ?? []), ...phones];
}

function clueOf(word: string): string {
  return word.replace(JOINERS, '') || word;
}

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function needsNoSpace(before: string, after: string): boolean {
  return ENDS_UNSPACED.test(before) && STARTS_UNSPACED.test(after);
}

/** These words as they are, with white space between them. */
export function exactly(words: string[]): Spelling {
  return { source: words.map(escaped).join('\\s+'), clues: words.map(clueOf) };
}

function looseWord(word: string): Spelling {
  // With a hyphen more or less, it is somebody else's address.
  if (word.includes('@')) return exactly([word]);
  const parts = word.split(JOINT);
  let source = escaped(parts[0]!);
  let spaced = parts[0]!;
  for (let at = 1; at < parts.length; at += 2) {
    const [before, joint, after] = [parts[at - 1]!, parts[at]!, parts[at + 1]!];
    // Anne-Marie is also written Anne Marie.
    const isHyphen = /[^']/.test(joint);
    source += `[${isHyphen || needsNoSpace(before, after) ? '\\s' : ''}${JOINER}]*${escaped(after)}`;
    spaced += isHyphen ? ` ${after}` : after;
  }
  return { source, clues: splitWords(spaced).map(clueOf) };
}

/**
 * These words in any spelling, with any punctuation between them. Each must have a letter or a digit: one of
 * punctuation alone could be anywhere in a gap, and the pattern would try every way.
 */
export function loosely(words: string[]): Spelling {
  const spellings = words.map(looseWord);
  const gapBefore = (at: number): string =>
    at === 0 ? '' : `[\\s\\p{P}<>]${needsNoSpace(words[at - 1]!, words[at]!) ? '*' : '+'}`;
  return {
    source: spellings.map(({ source }, at) => gapBefore(at) + source).join(''),
    clues: spellings.flatMap(({ clues }) => clues),
  };
}
