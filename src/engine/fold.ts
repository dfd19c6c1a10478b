import { tidy } from './tidy.ts';

/** Folded words are stored. Raise this whenever `fold` or `wordsOf` would give another result, so that they are made again. */
export const WORDS_FORMAT = 3;

/** Positions in a text: the first is included, and the second is not. */
export type Range = [from: number, to: number];

/** A character with the marks or Hangul letters that join it, or any other that lower case alone does not settle. */
const CLUSTER = /[^]?[\p{M}\uFF9E\uFF9F\u1160-\u11FF]{1,30}|[^\0-!#-_a-\x7F]/gu;
const NOT_PLAIN = /[^\0-!#-_a-\x7F]/;

/** Marks that writers often leave out. Dakuten, Indic and Thai vowels and the stroke of ≠ change the meaning, so they stay. */
const ACCENTS =
  // eslint-disable-next-line no-misleading-character-class -- Each mark is meant alone.
  /[\u0300-\u0337\u0339-\u036F\u1AB0-\u1AFF\u1DC0-\u1DFF\u0591-\u05BD\u05BF\u05C1\u05C2\u05C4\u05C5\u05C7\u064B-\u065F\u0670]/g;
/** With the stroke that only stretches an Arabic word. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;
const QUOTES = /[\p{Quotation_Mark}`´ʹʺʻʼ′″׳״]/gu;
const DASHES = /[\p{Dash_Punctuation}−]/gu;
const DIGITS = /\p{Nd}/gu;
/** What a Japanese keyboard gives for the hyphen of a code or a phone number. */
const LONG_VOWEL_AS_DASH = /(?<=[a-z\d)])ー/g;
const KATAKANA = /[ァ-ヶヽヾ]/g;
const TO_HIRAGANA = 0x60;

/** Unicode takes these for a letter and an accent, and their alphabets do not. */
const OWN_LETTER = /^[йїўѓќ]/;

/** Letters that Unicode does not take apart, as they are typed on a keyboard without them. */
const PLAIN_LETTERS = new Map(
  Object.entries({
    ...{ æ: 'ae', œ: 'oe', þ: 'th', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ŧ: 't', ŋ: 'n' },
    ...{ ی: 'ي', ى: 'ي', ک: 'ك', '⁄': '/' },
  }),
);

const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, string>();

function withoutAccents(letters: string): string {
  const kept = OWN_LETTER.exec(letters)?.[0] ?? '';
  return kept + letters.slice(kept.length).normalize('NFD').replace(ACCENTS, '');
}

function foldAfresh(cluster: string): string {
  // Quotes go first too, because the compatible form of ´ is a space with an accent.
  const compatible = cluster.replace(QUOTES, "'").replace(INVISIBLE, '').normalize('NFKC').toLowerCase();
  // The way through upper case makes ss of ß, i of ı and σ of ς.
  const letters = Array.from(withoutAccents(compatible), (letter) => {
    const lower = letter.toUpperCase().toLowerCase();
    return PLAIN_LETTERS.get(lower) ?? lower;
  });
  return letters
    .join('')
    .normalize()
    .replace(QUOTES, "'")
    .replace(DASHES, '-')
    .replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) - TO_HIRAGANA))
    .replace(DIGITS, tidy);
}

function foldCluster(cluster: string): string {
  let folded = remembered.get(cluster);
  if (folded === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    folded = foldAfresh(cluster);
    // A copy, because a slice keeps the whole text in memory.
    remembered.set(structuredClone(cluster), folded);
  }
  return folded;
}

/** The text without its letter case, accents, widths, kinds of kana and styles of quotes and dashes. */
export function fold(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.toLowerCase();
  return text.replace(CLUSTER, foldCluster).toLowerCase().replace(LONG_VOWEL_AS_DASH, '-');
}

/** Where ranges of `fold(text)` lie in the text itself, as whole characters. They must ascend and not overlap. */
export function unfoldRanges(text: string, ranges: Range[]): Range[] {
  const clusters = text.matchAll(CLUSTER);
  let next = clusters.next().value;
  /** How far the text is ahead of its folded form, before the next cluster. */
  let ahead = 0;
  const unfold = (position: number, isEnd: boolean): number => {
    for (; next; next = clusters.next().value) {
      const start = next.index - ahead;
      const { length } = foldCluster(next[0]);
      if (position < start || (position === start && length > 0)) break;
      if (position < start + length) return next.index + (isEnd ? next[0].length : 0);
      ahead += next[0].length - length;
    }
    return position + ahead;
  };
  return joinRanges(ranges.map(([from, to]) => [unfold(from, false), unfold(to, true)]));
}

/** In order, with those that touch made one. */
export function joinRanges(ranges: Range[]): Range[] {
  const joined: Range[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}
