import type { Field } from '../../engine/form.ts';
import { shapeOf, traitsOf } from '../../fields/types.ts';
import type { Bar, Distribution, Statistics } from './figures.ts';
import { npsInterval } from './intervals.ts';
import { bar, increase, percentOf, regrouped, type Tally } from './tally.ts';

/** Past this many different values they are rounded, which keeps memory flat. */
const MOST_VALUES = 20_000;
const MOST_BARS = 12;

type Counted = [value: number, count: number];

/** Without the dust that binary fractions leave. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

function valueAt(sorted: Counted[], place: number): number {
  let passed = 0;
  for (const [value, count] of sorted) {
    passed += count;
    if (passed > place) return value;
  }
  return NaN;
}

/** Ranges of a round width, each up to but without its end. */
function ranges(sorted: Counted[], shown: number): Bar[] {
  const rough = sorted.at(-1)![0] / (MOST_BARS - 1) - sorted[0]![0] / (MOST_BARS - 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const width = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const stepOf = (value: number): number => Math.floor(Number((value / width).toPrecision(15)));
  const first = stepOf(sorted[0]![0]);
  const counts = regrouped(sorted, (value) => Math.min(stepOf(value) - first, MOST_BARS));
  return Array.from({ length: Math.max(...counts.keys()) + 1 }, (_, step) => {
    const [from, to] = [tidy((first + step) * width), tidy((first + step + 1) * width)];
    return bar(`${from} to under ${to}`, counts.get(step) ?? 0, shown);
  });
}

function npsOf(sorted: Counted[], answered: number): Distribution['nps'] {
  const between = (low: number, high: number): number =>
    sorted.reduce((sum, [value, count]) => sum + (value >= low && value <= high ? count : 0), 0);
  const [detractors, passives, promoters] = [between(0, 6), between(7, 8), between(9, 10)];
  const interval = npsInterval(promoters, detractors, answered);
  return {
    score: percentOf(promoters - detractors, answered) || 0,
    detractors,
    passives,
    promoters,
    interval,
  };
}

function barsOf(field: Field, counts: Map<number, number>, shown: number): Bar[] {
  const range = shapeOf(field)?.range;
  const ends = traitsOf(field).ends?.(field);
  const all = new Map(counts);
  const isShortScale = range && range[1] - range[0] < 2 * MOST_BARS;
  if (isShortScale) for (let point = range[0]; point <= range[1]; point++) increase(all, point, 0);
  const sorted = [...all].sort(([a], [b]) => a - b);
  if (sorted.length > (isShortScale ? 2 : 1) * MOST_BARS) return ranges(sorted, shown);
  return sorted.map(([value, count]) => {
    const end = ends?.find((each) => each.value === String(value))?.label;
    return bar(end ? `${value} – ${end}` : String(value), count, shown, String(value));
  });
}

interface NumberCounts {
  add(value: number): void;
  /** `statistics` is absent until there is a value. */
  read(): { counts: Map<number, number>; sorted: Counted[]; answered: number; statistics?: Statistics };
}

export function countNumbers(): NumberCounts {
  let counts = new Map<number, number>();
  let digits: number | undefined;
  let [answered, mean, min, max] = [0, 0, Infinity, -Infinity];
  const kept = (value: number): number => (digits ? Number(value.toPrecision(digits)) : value);

  return {
    add(value) {
      answered += 1;
      // A sum could overflow.
      mean += value / answered - mean / answered;
      min = Math.min(min, value);
      max = Math.max(max, value);
      increase(counts, kept(value));
      if (counts.size > MOST_VALUES) {
        digits = (digits ?? 7) - 1;
        counts = regrouped(counts, kept);
      }
    },
    read() {
      const sorted = [...counts].sort(([a], [b]) => a - b);
      if (answered === 0) return { counts, sorted, answered };
      const middle = (answered - 1) / 2;
      const median = tidy(valueAt(sorted, Math.floor(middle)) / 2 + valueAt(sorted, Math.ceil(middle)) / 2);
      const statistics: Statistics = {
        mean: tidy(mean),
        median,
        min,
        max,
        count: answered,
        ...(digits && { approximate: true }),
      };
      return { counts, sorted, answered, statistics };
    },
  };
}

export function tallyNumbers([field]: Field[], withPromoters = false): Tally {
  const numbers = countNumbers();
  return {
    add(value) {
      if (typeof value === 'number') numbers.add(value);
    },
    figures(shown) {
      const { counts, sorted, answered, statistics } = numbers.read();
      const bars = barsOf(field!, counts, shown);
      if (!statistics) return { kind: 'distribution', bars };
      return {
        kind: 'distribution',
        bars,
        statistics,
        ...(withPromoters && { nps: npsOf(sorted, answered) }),
      };
    },
  };
}
