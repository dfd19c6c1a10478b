/** 95% confidence intervals. `docs/statistics.md` gives the methods. */
import jStat from 'jstat';
import type { Interval } from './figures.ts';

/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;

function inPercent(centre: number, margin: number, lowest: number): Interval {
  // Adding zero turns -0 into 0.
  const rounded = (share: number): number => Math.round(Math.min(1, Math.max(lowest, share)) * 1000) / 10 + 0;
  return [rounded(centre - margin), rounded(centre + margin)];
}

/** Wilson's score interval, which stays sound for few people and for shares near 0 or 100. */
export function shareInterval(count: number, base: number): Interval {
  const widened = base + Z ** 2;
  const margin = (Z * Math.sqrt((count * (base - count)) / base + Z ** 2 / 4)) / widened;
  return inPercent((count + Z ** 2 / 2) / widened, margin, 0);
}

/** The adjusted Wald interval: three more people, of whom a quarter are promoters and a quarter detractors. */
export function npsInterval(promoters: number, detractors: number, base: number): Interval {
  const widened = base + 3;
  const [above, below] = [(promoters + 0.75) / widened, (detractors + 0.75) / widened];
  const score = above - below;
  return inPercent(score, Z * Math.sqrt((above + below - score ** 2) / widened), -1);
}

/** Past this jStat loses digits, and the quantile no longer moves in its first seven. */
const MOST_DEGREES = 10_000_000;

/** Half the width of Student's interval for a mean. It needs two values. */
export function marginOfMean(deviation: number, count: number): number {
  return (deviation / Math.sqrt(count)) * jStat.studentt.inv(0.975, Math.min(count - 1, MOST_DEGREES));
}
