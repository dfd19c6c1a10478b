import type { Interval } from '../../../results/summary/figures.ts';

/** Lengths are percentages, so that a chart fits any width and its corners keep their shape. */
export function share(part: number, whole = 100): string {
  return `${Number((whole && (part / whole) * 100).toFixed(2))}%`;
}

/** Where a value lies on an axis, from 0 to 100. Halves, since the span of two huge numbers can overflow. */
export function placeOn([low, high]: Interval, value: number): number {
  const place = ((value / 2 - low / 2) / (high / 2 - low / 2)) * 100;
  return Number.isNaN(place) ? 50 : Math.min(100, Math.max(0, place));
}

/** An axis with round ends, and a round middle, that holds all the values. */
export function axisAround(values: number[]): Interval {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = most / 4 - least / 4 || Math.abs(most) / 4 || 0.5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const low = Math.floor(least / step);
  const steps = Math.max(2, 2 * Math.ceil((Math.ceil(most / step) - low) / 2));
  const axis: Interval = [low * step, (low + steps) * step];
  return axis.every(Number.isFinite) ? axis : [least, most];
}
