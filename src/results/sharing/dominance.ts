/** Whether a total, and so a mean, would tell roughly what one person answered. */
import type { Statistics } from '../summary/figures.ts';

const MOST_SHARE = 0.5;

/** Among many answers, a smaller share stands out too, if it is so many times the mean of the others. */
const OUTLIER = { share: 0.1, times: 10 };

/** `parts` are taken together. Sizes are in units of the largest answer, so that none overflows. */
export function isDominated(parts: Statistics[]): boolean {
  const largest = Math.max(0, ...parts.flatMap(({ min, max }) => [-min, max]));
  if (largest === 0) return false;
  let [answers, size] = [0, 0];
  for (const { count, mean, deviation = 0 } of parts) {
    const squares = count * (mean / largest) ** 2 + (count - 1) * (deviation / largest) ** 2;
    answers += count;
    // Amounts of both signs cancel in a total. Their sizes add up to at least their squares.
    size += Math.max(count * Math.abs(mean / largest), squares);
  }
  const share = 1 / size;
  return share > MOST_SHARE || (share > OUTLIER.share && answers - 1 > OUTLIER.times * (size - 1));
}
