import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Series, Summary } from '../../results/summary/figures.ts';
import { durationWords } from '../outcomes.ts';
import type { Query } from '../route.ts';
import { count, table, figures } from '../widgets.ts';
import { columnChart, linked } from './charts.ts';
import { counted } from '../../i18n/counted.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function nameOf({ from, to }: Series['periods'][number]): string {
  return DAY.formatRange(new Date(from), new Date(to));
}

function medianDuration(
  { median, known, approximate }: NonNullable<Summary['duration']>,
  total: number,
): Child {
  const base = known < total ? h('small.muted', ` of the ${count(known)} that were timed`) : null;
  return [(approximate ? 'about ' : '') + durationWords(median), base];
}

/** The totals, and submissions over time. `inbox` gives the inbox's address under a narrower filter. */
export function overview(
  { total, channels, overTime, duration }: Summary,
  inbox: (narrower: Query) => string,
): Element {
  const { unit, periods } = overTime;
  const busiest = periods.reduce((best, period) => (period.count > best.count ? period : best));
  const peak = `Most in one ${unit}: ${count(busiest.count)} (${nameOf(busiest)})`;
  const columns = periods.map((period) => ({
    title: `${nameOf(period)}: ${counted(period.count, 'submission')}`,
    count: period.count,
  }));
  const rows = periods.map((period) => {
    const href = period.count ? inbox({ from: period.from, to: period.to }) : undefined;
    return [h('th', { scope: 'row' }, linked(href, nameOf(period))), h('td.number', count(period.count))];
  });
  const headings = ['Period (UTC)', h('th.number', { scope: 'col' }, 'Submissions')];
  const ends = new Set([periods[0]!.from, periods.at(-1)!.to]);
  const axis = [...ends].map((day) => h('span', DAY.format(new Date(day))));
  return h(
    'section.card.overview',
    h('h2.unseen', 'Overview'),
    figures('dl.figures', {
      Submissions: count(total),
      'On the page': count(channels.page),
      'By an agent': count(channels.agent),
      'By API': count(channels.api),
      ...(duration && { 'Median duration': medianDuration(duration, total) }),
    }),
    h(
      'div',
      h('p.muted.aside', peak),
      columnChart(`Submissions by ${unit}. ${peak}.`, columns),
      h('p.muted.aside.axis', axis),
      h('details', h('summary', `The numbers by ${unit}`), table(`Submissions by ${unit}`, headings, rows)),
    ),
  );
}
