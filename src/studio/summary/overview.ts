import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { CHANNELS } from '../../engine/submission.ts';
import type { Series, Summary } from '../../results/summary/figures.ts';
import { CHANNEL_NAMES } from '../../results/summary/split/by-fact.ts';
import { durationWords } from '../outcomes.ts';
import { count, figures } from '../widgets.ts';
import { axisAround } from './charts/axis.ts';
import { columnChart } from './charts/periods.ts';
import { figuresTable, folded } from './charts/table.ts';
import type { DrawnSummary, Links } from './drawn.ts';
import { aside, decimal, linked } from './wording.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

function medianDuration(
  { median, known, approximate }: NonNullable<Summary['duration']>,
  total: number,
): Child {
  const base = known < total ? h('small.muted', ` of the ${count(known)} that were timed`) : null;
  return [(approximate ? 'about ' : '') + durationWords(median), base];
}

function arrivals({ unit, periods }: Series, links: Links): Child {
  if (periods.length === 0) return null;
  const points = periods.map(({ from, to, count: value }) => ({
    label: DAY.formatRange(new Date(from), new Date(to)),
    href: value > 0 ? links.narrowed({ from, to }) : undefined,
    value,
    detail: '',
    cells: [count(value)],
  }));
  const busiest = points.reduce((best, point) => (point.value > best.value ? point : best));
  const name = `Submissions by ${unit}`;
  return h(
    'div',
    aside(`Most in one ${unit}: ${count(busiest.value)} (${busiest.label})`),
    columnChart(
      name,
      { unit, starts: periods.map(({ from }) => from) },
      { axis: axisAround([0, 4, busiest.value]), format: decimal, points },
    ),
    folded(name, figuresTable(name, ['Period', 'Submissions'], points)),
  );
}

/** The totals, and submissions over time. */
export function overview(
  { total, channels, overTime, duration, split }: DrawnSummary,
  links: Links,
): Element {
  const byChannel = CHANNELS.flatMap((channel) => {
    const amount = channels?.[channel];
    if (amount === undefined) return [];
    const figure = linked(amount > 0 ? links.narrowed({ channel }) : undefined, count(amount));
    if (figure.tagName === 'a') figure.properties.ariaLabel = `${count(amount)}: ${CHANNEL_NAMES[channel]}`;
    return [[CHANNEL_NAMES[channel], figure] as const];
  });
  return h(
    'section.card.overview',
    h('h2.unseen', 'Overview'),
    figures('dl.figures', {
      Submissions: count(total),
      ...Object.fromEntries(byChannel),
      ...(duration && { 'Median duration': medianDuration(duration, total) }),
    }),
    // The groups' own card draws the periods.
    overTime && !split?.unit ? arrivals(overTime, links) : null,
  );
}
