import { bar, increase, regrouped, type Tally } from './tally.ts';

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

export function tallyDates(isTime: boolean): Tally {
  const cuts = [...(isTime ? TIME_CUTS : DATE_CUTS)];
  let counts = new Map<string, number>();
  let earliest: string | undefined;
  let latest: string | undefined;
  return {
    add(answer) {
      if (typeof answer !== 'string') return;
      if (!earliest || answer < earliest) earliest = answer;
      if (!latest || answer > latest) latest = answer;
      increase(counts, answer.slice(0, cuts[0]));
      while (counts.size > MOST_BARS) {
        cuts.shift();
        counts = regrouped(counts, (period) => period.slice(0, cuts[0]));
      }
    },
    figures(shown) {
      const isExact = cuts[0] === earliest?.length;
      const periods = [...counts.keys()].sort();
      const bars = periods.map((period) =>
        bar(labelOf(period, isTime), counts.get(period)!, shown, isExact ? period : undefined),
      );
      return { kind: 'dates', bars, ...(earliest && { earliest, latest }) };
    },
  };
}
