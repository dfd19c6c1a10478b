import { MOST_VALUES } from './room.ts';
import { ValueCounts } from './value-counts.ts';

/** Tukey's outer fences: a value is far out past this many spans of the middle half. */
const FAR_OUT = 3;

/** The quartiles, and then wider pairs for where most answers are one value. */
const TAILS = [0.25, 0.1, 0.02, 0.005];

/** The least and greatest of the values that are not far out. They differ, unless all the values are one. */
export function bulkOf(all: ValueCounts): [least: number, most: number] {
  // A split keeps fewer values than a question does, and both must come to the same ranges.
  const values = new ValueCounts(MOST_VALUES.group);
  for (const [value, times] of all.counts) values.add(value, times);
  const sorted = Float64Array.from(values.counts.keys()).sort();
  for (const tail of TAILS) {
    const outside = Math.floor(values.total * tail);
    const [low, high] = [values.locate(outside).bucket, values.locate(values.total - 1 - outside).bucket];
    if (low === high) continue;
    const reach = FAR_OUT * (high - low);
    const near = sorted.filter((value) => value >= low - reach && value <= high + reach);
    return [
      near[0] === sorted[0] ? all.min : near[0]!,
      near.at(-1) === sorted.at(-1) ? all.max : near.at(-1)!,
    ];
  }
  return [all.min, all.max];
}
