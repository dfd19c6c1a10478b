/** Which groups may be shown without exposing a few people, directly or by subtraction. */

/** No figure on a shared page is about fewer people than this. */
export const SMALLEST_GROUP = 5;

export function isTooFew(people: number): boolean {
  return people > 0 && people < SMALLEST_GROUP;
}

/** Whether so many answers are surely those of enough people. */
export type IsEnough = (answers: number) => boolean;

/** One way to count the people behind a figure: in the whole, and in each group. */
export interface HeadCount {
  whole: number;
  parts: number[];
}

/** The next group that this count forbids. Nobody is in two groups. */
function exposing({ whole, parts }: HeadCount, shown: number[]): number | undefined {
  const filled = shown.filter((group) => parts[group]! > 0).sort((a, b) => parts[a]! - parts[b]!);
  const rest = filled.reduce((left, group) => left - parts[group]!, whole);
  const [smallest] = filled;
  return smallest !== undefined && (isTooFew(parts[smallest]!) || isTooFew(rest)) ? smallest : undefined;
}

/**
 * Those of `candidates`, which are places in `parts`, that every count allows. Where the hidden groups together are
 * still too few, the whole less the others would give them away, so the smallest other is hidden with them.
 */
export function safeGroups(candidates: number[], counts: HeadCount[]): number[] {
  for (let shown = candidates; ;) {
    const hidden = counts
      .values()
      .map((count) => exposing(count, shown))
      .find((group) => group !== undefined);
    if (hidden === undefined) return shown;
    shown = shown.filter((group) => group !== hidden);
  }
}
