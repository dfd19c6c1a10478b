/** Joins two people's changes to one text, line by line. */
import { diffArrays } from 'diff';

/** Lines on which the two differ. */
export interface Clash {
  mine: string[];
  theirs: string[];
  /** Where it starts in my text, from 1. */
  line: number;
  /** Each only added lines, so both can stay. */
  canKeepBoth: boolean;
}

export type Side = 'mine' | 'theirs' | 'both';

/** Settled lines and clashes, in their order. */
export type Merge = (string[] | Clash)[];

/** Puts `lines` in place of the base's lines from `start` up to `end`. */
interface Hunk {
  side: 'mine' | 'theirs';
  start: number;
  end: number;
  lines: string[];
}

/** Texts that differ by more than this count as one changed stretch, so that the page does not stall. */
const MOST_DIFFERENT_LINES = 2000;

function hunksOf(side: Hunk['side'], base: string[], changed: string[]): Hunk[] {
  let head = 0;
  while (head < base.length && base[head] === changed[head]) head++;
  let tail = 0;
  const most = Math.min(base.length, changed.length) - head;
  while (tail < most && base.at(-1 - tail) === changed.at(-1 - tail)) tail++;
  const [before, after] = [base.slice(head, base.length - tail), changed.slice(head, changed.length - tail)];
  const changes = diffArrays(before, after, { maxEditLength: MOST_DIFFERENT_LINES });
  if (!changes) return [{ side, start: head, end: head + before.length, lines: after }];

  const hunks: Hunk[] = [];
  let at = head;
  for (const { added, removed, value } of changes) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ side, start: at, end: at, lines: [] });
    if (added) hunks.at(-1)!.lines = hunks.at(-1)!.lines.concat(value);
    else at += value.length;
    if (removed) hunks.at(-1)!.end = at;
  }
  return hunks;
}

const isInsertion = ({ start, end }: Hunk): boolean => start === end;
const grows = ({ start, end, lines }: Hunk): boolean => lines.length > end - start;
const shrinks = ({ start, end, lines }: Hunk): boolean => lines.length < end - start;
const isSame = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((line, i) => line === b[i]);
const depthOf = ([first = '']: string[]): number => first.length - first.trimStart().length;

/** `later` does not start before `earlier`. */
function collide(earlier: Hunk, later: Hunk): boolean {
  if (earlier.side === later.side || later.start > earlier.end) return false;
  if (later.start < earlier.end || (isInsertion(earlier) && isInsertion(later))) return true;
  // A setting that is added to the end of a question which the other removed would join the question before.
  return shrinks(earlier) && grows(later);
}

function applied(base: string[], start: number, end: number, hunks: Hunk[]): string[] {
  let at = start;
  const pieces = hunks.flatMap((hunk) => {
    const kept = base.slice(at, hunk.start);
    at = hunk.end;
    return [kept, hunk.lines];
  });
  return [...pieces, base.slice(at, end)].flat();
}

export function merge(baseText: string, mineText: string, theirText: string): Merge {
  const base = baseText.split('\n');
  const hunks = [
    ...hunksOf('mine', base, mineText.split('\n')),
    ...hunksOf('theirs', base, theirText.split('\n')),
  ].sort((a, b) => a.start - b.start || a.end - b.end);
  const groups: Hunk[][] = [];
  for (const hunk of hunks) {
    const group = groups.at(-1);
    if (group?.some((other) => collide(other, hunk))) group.push(hunk);
    else groups.push([hunk]);
  }

  const parts: Merge = [];
  let [at, line] = [0, 1];
  for (const group of groups) {
    const { start } = group[0]!;
    const end = Math.max(...group.map((hunk) => hunk.end));
    const of = (side: Side): Hunk[] => group.filter((hunk) => hunk.side === side);
    const [mine, theirs] = [applied(base, start, end, of('mine')), applied(base, start, end, of('theirs'))];
    parts.push(base.slice(at, start));
    line += start - at;
    if (of('mine').length === 0) parts.push(theirs);
    else if (of('theirs').length === 0 || isSame(mine, theirs)) parts.push(mine);
    else parts.push({ mine, theirs, line, canKeepBoth: start === end });
    line += mine.length;
    at = end;
  }
  return [...parts, base.slice(at)];
}

/** With no common text to go by, every difference is a clash. */
export function compare(mineText: string, theirText: string): Merge {
  const mine = mineText.split('\n');
  let at = 0;
  const parts = hunksOf('theirs', mine, theirText.split('\n')).flatMap(({ start, end, lines }): Merge => {
    const kept = mine.slice(at, start);
    at = end;
    return [kept, { mine: mine.slice(start, end), theirs: lines, line: start + 1, canKeepBoth: false }];
  });
  return [...parts, mine.slice(at)];
}

export function clashesOf(parts: Merge): Clash[] {
  return parts.filter((part): part is Clash => !Array.isArray(part));
}

/** `sides` has a choice for each clash. */
export function settled(parts: Merge, sides: Side[] = []): string {
  let index = 0;
  const lines = parts.flatMap((part) => {
    if (Array.isArray(part)) return part;
    const side = sides[index++] ?? 'mine';
    if (side !== 'both') return part[side];
    // The deeper lines belong to the question above, and the others start a new one.
    const { mine, theirs } = part;
    return depthOf(mine) > depthOf(theirs) ? [...mine, ...theirs] : [...theirs, ...mine];
  });
  return lines.join('\n');
}

/** Nothing, where the changes clash. */
export function merged(base: string, mine: string, theirs: string): string | undefined {
  const parts = merge(base, mine, theirs);
  return clashesOf(parts).length > 0 ? undefined : settled(parts);
}
