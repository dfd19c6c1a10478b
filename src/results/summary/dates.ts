import { dayAfter, PERIODS } from './periods.ts';
import { barAt, increase, regrouped, type Axis, type Mark, type Tally } from './tally.ts';

const MOST_BARS = 24;

/** ISO text that is cut shorter names a longer period: a day, then a month, a year, a decade, a century. */
const DATE_CUTS = [10, 7, 4, 3, 2, 1];
const TIME_CUTS = [5, 2];

function labelOf(period: string, isTime: boolean): string {
  if (isTime) return period.length === 2 ? `${period}:00 to ${period}:59` : period;
  if (period.length < 4) return `${period.padEnd(4, '0')} to ${period.padEnd(4, '9')}`;
  if (period.length === 4) return period;
  const day = period.length === 10 ? 'numeric' : undefined;
  const parts = { year: 'numeric', month: 'short', day } as const;
  return new Date(period).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
}

/** Nothing where the end cannot be written, as in the year 9999. */
function boundsOf(period: string, isTime: boolean): Pick<Mark, 'from' | 'below'> {
  const next = (digits: string): string => String(Number(digits) + 1).padStart(digits.length, '0');
  if (isTime) return period.length === 2 ? { from: `${period}:00`, below: `${next(period)}:00` } : {};
  const newYear = (digits: string): string => `${digits.padEnd(4, '0')}-01-01`;
  if (period.startsWith('9999')) return {};
  const [from, last] = period.length === 7 ? PERIODS.month(`${period}-01`) : [period, period];
  if (period.length > 4) return { from, below: dayAfter(last, 1) };
  return /^9+$/.test(period) ? {} : { from: newYear(period), below: newYear(next(period)) };
}

/** Counts dates or times by the shortest period that keeps them to a few bars. */
export class DateCounts {
  readonly #isTime: boolean;
  readonly #cuts: number[];
  counts = new Map<string, number>();
  earliest?: string;
  latest?: string;

  constructor(isTime: boolean) {
    this.#isTime = isTime;
    this.#cuts = [...(isTime ? TIME_CUTS : DATE_CUTS)];
  }

  add(answer: string, times: number): void {
    if (!this.earliest || answer < this.earliest) this.earliest = answer;
    if (!this.latest || answer > this.latest) this.latest = answer;
    increase(this.counts, answer.slice(0, this.#cuts[0]), times);
    while (this.counts.size > MOST_BARS && this.#cuts.length > 1) {
      this.#cuts.shift();
      this.counts = regrouped(this.counts, (period) => period.slice(0, this.#cuts[0]));
    }
  }

  /** It also places the periods of a part of these answers, which are never longer. */
  axis(): Axis<string> {
    const [cut] = this.#cuts;
    const periods = [...this.counts.keys()].sort();
    const marks = periods.map((period) => ({
      ...(cut === this.earliest?.length ? { value: period } : boundsOf(period, this.#isTime)),
      label: labelOf(period, this.#isTime),
    }));
    return { marks, placeOf: (answer) => periods.indexOf(answer.slice(0, cut)) };
  }
}

export function tallyDates(isTime: boolean, wholeAxis?: () => Axis<string>): Tally {
  const dates = new DateCounts(isTime);
  let ownAxis: Axis<string> | undefined;
  const axis = wholeAxis ?? (() => (ownAxis ??= dates.axis()));
  return {
    add(answer, _field, times) {
      if (typeof answer === 'string') dates.add(answer, times);
    },
    forGroup: () => tallyDates(isTime, axis),
    figures(shown) {
      const { counts, earliest, latest } = dates;
      const byPlace = new Map<number, number>();
      for (const [period, times] of counts) increase(byPlace, axis().placeOf(period), times);
      const bars = axis().marks.map((mark, place) => barAt(mark, byPlace.get(place) ?? 0, shown));
      return { kind: 'dates', bars, ...(earliest && { earliest, latest }) };
    },
  };
}
