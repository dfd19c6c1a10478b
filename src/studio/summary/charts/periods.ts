/** Charts with time along the bottom. A period with no data is a gap, never a zero. */
import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Interval } from '../../../results/summary/figures.ts';
import { intervalWords, percent, type Format } from '../wording.ts';
import { placeOn, share } from './axis.ts';
import { periodNames, spaced, type Calendar } from './calendar.ts';
import type { Labelled, Plot } from './rows.ts';
import { paintOf, pointable, type Stack } from './stacks.ts';

/** A part that is lower than this has no room for its figure. */
const LABELLED_PERCENT = 14;

/** Higher above its mark, in percent of the plot, a figure would seem to name another value. */
const MOST_LIFT = 10;

/** As a share of its period. */
const WIDEST_COLUMN = 0.78;

interface Frame {
  name: string;
  axis: Interval;
  format: Format;
  calendar: Calendar;
}

function framed({ name, axis, format, calendar }: Frame, shapes: Child[]): Element {
  const ticks = [axis[1], axis[0] / 2 + axis[1] / 2, axis[0]].map((value) => h('span', format(value)));
  const rules = ['0%', '50%', '100%'].map((y) => s('line.rule', { x1: 0, x2: '100%', y1: y, y2: y }));
  const chart = h(
    'div.periods',
    { ariaHidden: 'true', dataUnit: calendar.unit },
    h('div.ticks.muted', ticks),
    s('svg', rules, ...shapes, periodNames(calendar)),
  );
  // An image may hold no links, so the chart is hidden and named in words.
  return h('div.over-time', h('p.unseen', `Chart: ${name}. The table below has the figures.`), chart);
}

/** The whole height of a period takes a click, however low its mark is. */
function slot(period: Labelled, index: number, all: Labelled[], figure: string, ...shapes: Child[]): Element {
  const area = s('rect.slot', { x: share(index, all.length), width: share(1, all.length), height: '100%' });
  const title = `${period.label}: ${figure} ${period.detail}`.trim();
  return pointable(period.href, title, area, s('g', { dataSmall: period.small }, ...shapes));
}

function column(index: number, { length }: Labelled[], from: number, to: number): Record<string, string> {
  // A few columns do not grow into slabs.
  const width = Math.min(WIDEST_COLUMN, length / 12);
  const x = share(index + (1 - width) / 2, length);
  return { x, width: share(width, length), y: share(100 - to), height: share(to - from) };
}

/** The periods' figures, each above its mark and a short interval. */
function captions(calendar: Calendar, { axis, format, points }: Plot, marks: 'columns' | 'dots'): Element[] {
  const figures = points.map(({ value }) => (value === undefined ? '' : format(value)));
  function figureAt(place: number): Child {
    const { value, interval } = points[place]!;
    if (value === undefined) return null;
    const top = Math.min(placeOn(axis, interval?.[1] ?? value), placeOn(axis, value) + MOST_LIFT);
    const [x, y] = [share(place + 0.5, points.length), share(100 - top)];
    return s('text.value', { x, y, dy: '-0.5em' }, figures[place]);
  }
  const longest = Math.max(1, ...figures.map(({ length }) => length));
  // Among thin columns, it would not be plain which one a figure belongs to.
  return spaced(calendar, longest, (places, isEvery) =>
    isEvery || marks === 'dots' ? places.map(figureAt) : [],
  );
}

export function columnChart(name: string, calendar: Calendar, plot: Plot): Element {
  const { axis, format, points } = plot;
  const shapes = points.map((point, index) => {
    if (!point.value) return null;
    const mark = s('rect.mark', { ...column(index, points, 0, placeOn(axis, point.value)), rx: 2 });
    return slot(point, index, points, format(point.value), mark);
  });
  return framed({ name, axis, format, calendar }, [...shapes, captions(calendar, plot, 'columns')]);
}

function partFigures({ parts }: Stack, x: string): Element[] {
  let passed = 0;
  return parts.flatMap(({ percent: size }) => {
    const y = share(100 - (passed += size) + size / 2);
    return size >= LABELLED_PERCENT ? s('text.value', { x, y, dy: '0.35em' }, `${Math.round(size)}%`) : [];
  });
}

export function stackedColumns(name: string, calendar: Calendar, stacks: Stack[]): Element {
  const shapes = stacks.map((stack, index) => {
    let passed = 0;
    const parts = stack.parts.flatMap((part, place) => {
      const box = column(index, stacks, passed, (passed += part.percent));
      return part.count > 0 ? s('rect.part', { ...box, ...paintOf(part, place, stack.parts) }) : [];
    });
    const figures = stack.parts.map((part) => `${part.label} ${part.percent}%`).join(', ');
    return parts.length > 0 ? slot(stack, index, stacks, figures, parts) : null;
  });
  // A figure must fit within its column, which is narrower than its period.
  const words = spaced(calendar, '100%'.length / WIDEST_COLUMN, (places, isEvery) =>
    isEvery ? places.map((place) => partFigures(stacks[place]!, share(place + 0.5, stacks.length))) : [],
  );
  return framed({ name, axis: [0, 100], format: percent, calendar }, [...shapes, words]);
}

export function lineChart(name: string, calendar: Calendar, plot: Plot): Element {
  const { axis, format, points } = plot;
  const x = (index: number): string => share(index + 0.5, points.length);
  const y = (value: number): string => share(100 - placeOn(axis, value));
  const lines = points.map(({ value }, index) => {
    const next = points[index + 1]?.value;
    if (value === undefined || next === undefined) return null;
    return s('line.trend', { x1: x(index), y1: y(value), x2: x(index + 1), y2: y(next) });
  });
  const marks = points.map((point, index) => {
    const { value, interval } = point;
    if (value === undefined) return null;
    const range = interval && { x1: x(index), x2: x(index), y1: y(interval[0]), y2: y(interval[1]) };
    return slot(
      point,
      index,
      points,
      format(value) + (interval ? `, likely ${intervalWords(interval, format)}` : ''),
      range && s('line.interval', range),
      s('circle.mark', { cx: x(index), cy: y(value), r: points.length > 31 ? 2.5 : 4 }),
    );
  });
  return framed({ name, axis, format, calendar }, [...lines, ...marks, captions(calendar, plot, 'dots')]);
}
