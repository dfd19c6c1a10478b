/** Which periods of a chart get their name and figure. The page has no script, so it holds a choice for each width. */
import type { Element } from 'hast';
import { s, type Child } from 'hastscript';
import type { Series, Split } from '../../../results/summary/figures.ts';
import { share } from './axis.ts';

export interface Calendar {
  unit: Series['unit'];
  /** The first day of each period. */
  starts: string[];
}

export function splitCalendar({ unit, groups }: Split): Calendar {
  return { unit: unit!, starts: groups.map(({ start }) => start!) };
}

/** How many characters fit across the plot, at the least of each width that `charts.css` names. */
const WIDTHS = { narrow: 32, middle: 58, wide: 108 };

/** A year's. */
const LONGEST_NAME = 4;

/** Draws every period, or evenly spaced ones that end with the latest. `longest` is in characters. */
export function spaced(
  { starts }: Calendar,
  longest: number,
  draw: (places: number[], isEvery: boolean) => Child[],
): Element[] {
  const room = longest + 0.5;
  const steps = Map.groupBy(Object.entries(WIDTHS), ([, width]) => Math.ceil((starts.length * room) / width));
  return [...steps].map(([step, widths]) => {
    const places = [...starts.keys()].filter((place) => (starts.length - 1 - place) % step === 0);
    return s('g', { dataWidths: widths.map(([name]) => name).join(' ') }, ...draw(places, step === 1));
  });
}

const MONTH = new Intl.DateTimeFormat('en', { month: 'short', timeZone: 'UTC' });

/** A word to a line, under the plot. The year comes first and where it changes. */
function namesAt({ unit, starts }: Calendar, places: number[]): Element[] {
  const dates = places.map((place) => new Date(starts[place]!));
  return dates.map((date, index) => {
    const x = share(places[index]! + 0.5, starts.length);
    const year = date.getUTCFullYear();
    const lines = [
      ...(unit === 'day' || unit === 'week' ? [date.getUTCDate()] : []),
      ...(unit === 'year' ? [] : [MONTH.format(date)]),
      ...(year === dates[index - 1]?.getUTCFullYear() ? [] : [year]),
    ];
    const spans = lines.map((line, row) => s('tspan', { x, dy: row ? '1.15em' : '1.4em' }, String(line)));
    return s('text.name', { y: '100%' }, spans);
  });
}

export function periodNames(calendar: Calendar): Element[] {
  return spaced(calendar, LONGEST_NAME, (places) => namesAt(calendar, places));
}
