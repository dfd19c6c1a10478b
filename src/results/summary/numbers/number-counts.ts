import type { Statistics } from '../figures.ts';
import type { Axis, Recount } from '../tally.ts';
import { Moments, tidy } from './moments.ts';
import { MOST_VALUES } from './room.ts';
import { Selection, ValueCounts } from './value-counts.ts';

const NO_AXIS: Axis<number> = { marks: [], placeOf: () => -1 };

interface Totals {
  moments: Moments;
  /** By the axis. */
  bars: number[];
  add(value: number, times: number): void;
}

function totalsFor(values: ValueCounts, axis: Axis<number>): Totals {
  const [moments, bars] = [new Moments(values), axis.marks.map(() => 0)];
  return {
    moments,
    bars,
    add(value, times) {
      moments.add(value, times);
      const place = axis.placeOf(value);
      if (place >= 0) bars[place]! += times;
    },
  };
}

/** The statistics of some numbers, and how many fall in each bar. */
export class NumberCounts {
  readonly values: ValueCounts;
  #recounted?: Totals;
  #middles?: Selection[];
  #hasChanged = false;

  constructor(most = MOST_VALUES.whole) {
    this.values = new ValueCounts(most);
  }

  /** The one or two values that make the median. */
  #findMiddles(): Selection[] {
    const middle = (this.values.total - 1) / 2;
    const places = new Set([Math.floor(middle), Math.ceil(middle)]);
    return (this.#middles ??= [...places].map((place) => new Selection(this.values, place)));
  }

  /** As a `Tally` has it. */
  recount(axis = NO_AXIS): Recount | undefined {
    if (this.values.cutBits === 0) return undefined;
    const inexact = (): Selection[] => this.#findMiddles().filter(({ isExact }) => !isExact);
    if (this.#recounted)
      this.#hasChanged =
        this.#recounted.moments.count !== this.values.total || !inexact().every((middle) => middle.narrow());
    const open = inexact();
    if (this.#hasChanged || open.length === 0) return undefined;
    const takers = this.#recounted ? open : [(this.#recounted = totalsFor(this.values, axis)), ...open];
    return (value, times) => {
      if (typeof value !== 'number') return;
      if (value < this.values.min || value > this.values.max) return;
      for (const taker of takers) taker.add(value, times);
    };
  }

  #totalsOfCounts(axis: Axis<number>): Totals {
    const { counts, min, max } = this.values;
    const totals = totalsFor(this.values, axis);
    // A value that was cut can lie just outside.
    for (const [value, times] of counts) totals.add(Math.min(max, Math.max(min, value)), times);
    return totals;
  }

  /** `statistics` is absent until there is a value. */
  read(axis = NO_AXIS): { bars: number[]; statistics?: Statistics } {
    const { total, min, max } = this.values;
    if (total === 0) return { bars: axis.marks.map(() => 0) };
    const { moments, bars } = (!this.#hasChanged && this.#recounted) || this.#totalsOfCounts(axis);
    const middles = this.#findMiddles();
    const [low, high] = [middles[0]!.value, middles.at(-1)!.value];
    const median = low === high ? low : tidy(low / 2 + high / 2, 15);
    const { mean, ...rest } = moments.figures();
    const isExact = !this.#hasChanged && middles.every((middle) => middle.isExact);
    return { bars, statistics: { mean, median, min, max, ...rest, ...(!isExact && { approximate: true }) } };
  }
}

/** Of values that are few, and counted already. */
export function statisticsOf(counts: Iterable<[value: number, times: number]>): Statistics | undefined {
  const numbers = new NumberCounts();
  for (const [value, times] of counts) if (times > 0) numbers.values.add(value, times);
  return numbers.read().statistics;
}
