/** What is shown of a row's hits, in the Studio and to a tool. */
import type { Range } from '../../engine/fold.ts';
import type { Hit } from './search.ts';

export interface Piece {
  text: string;
  isMarked: boolean;
}

/** Characters on either side of a mark. */
const AROUND = 50;
const LONGEST = 240;
const HITS_SHOWN = 3;

/** The few that say most: every term is in one of them, and they keep their order. */
export function tellingHits<Each extends Hit>(hits: Each[]): Each[] {
  const shown = new Set<Each>();
  const covered = new Set<number>();
  const best = hits.toSorted((a, b) => b.terms.length - a.terms.length);
  for (const hit of best) {
    if (hit.terms.every((term) => covered.has(term))) continue;
    shown.add(hit);
    for (const term of hit.terms) covered.add(term);
  }
  // "No gluten" is not explained any better by each other answer that has a "no".
  for (const hit of best)
    if (shown.size < HITS_SHOWN && hit.terms.length === best[0]!.terms.length) shown.add(hit);
  return hits.filter((hit) => shown.has(hit));
}

/** A cut may fall inside a word, or a character. */
function opening(text: string): string {
  return text.slice(0, AROUND).replace(/\s+\S{0,12}$|[\uD800-\uDBFF]$/, '');
}

function closing(text: string): string {
  return text.slice(-AROUND).replace(/^\S{0,12}\s+|^[\uDC00-\uDFFF]/, '');
}

function between(text: string, isAfterMark: boolean, isBeforeMark: boolean): string {
  if (text.length <= AROUND * (Number(isAfterMark) + Number(isBeforeMark))) return text;
  return `${isAfterMark ? opening(text) : ''}…${isBeforeMark ? closing(text) : ''}`;
}

/** The first mark of each different text comes first, so that a frequent word does not crowd a rare one out. */
function shownRanges({ text, ranges }: Hit): Range[] {
  const spellings = ranges.map((range) => text.slice(...range).toLowerCase());
  const firsts = ranges.filter((_, index) => spellings.indexOf(spellings[index]!) === index).slice(0, 4);
  return ranges.filter(([from]) => firsts.some(([first]) => from >= first && from - first < AROUND));
}

/** The text around its marks, on one line. */
export function excerptOf(hit: Hit): Piece[] {
  const isWhole = hit.text.length <= LONGEST;
  const pieces: Piece[] = [];
  let done = 0;
  const addPlain = (to: number, isBeforeMark: boolean): void => {
    const plain = hit.text.slice(done, to);
    pieces.push({ text: isWhole ? plain : between(plain, done > 0, isBeforeMark), isMarked: false });
  };
  for (const [from, to] of isWhole ? hit.ranges : shownRanges(hit)) {
    addPlain(from, true);
    const marked = hit.text.slice(from, to);
    pieces.push({ text: marked.length > LONGEST ? between(marked, true, true) : marked, isMarked: true });
    done = to;
  }
  addPlain(hit.text.length, false);
  // Copies, because a slice keeps the whole text in memory.
  return structuredClone(
    pieces.filter(({ text }) => text).map((piece) => ({ ...piece, text: piece.text.replace(/\s+/g, ' ') })),
  );
}

/** A key, `matrix.row` or `repeat.key`, as a filter names it. */
export function fieldOf({ path }: Hit): string | undefined {
  return path.filter((step) => typeof step === 'string').join('.') || undefined;
}

/** As `askwell erase` takes it, such as `guests[1].name`. A matrix goes whole, and so do the earlier answers to a repeat. */
export function answerPathOf({ path, isEarlier }: Hit): string | undefined {
  if (path.length === 0) return undefined;
  let text = String(path[0]);
  for (let at = 1; !isEarlier && typeof path[at] === 'number'; at += 2)
    text += `[${path[at]}]${at + 1 < path.length ? `.${path[at + 1]}` : ''}`;
  return text;
}

/** For a program. */
export function describeHit(hit: Hit): object {
  return {
    in: hit.in,
    field: fieldOf(hit),
    path: answerPathOf(hit),
    note: hit.note,
    label: hit.label.slice(0, LONGEST).toWellFormed(),
    excerpt: excerptOf(hit)
      .map(({ text }) => text)
      .join(''),
    earlier: hit.isEarlier,
  };
}
