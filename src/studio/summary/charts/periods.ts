/** Charts with time along the bottom. A period with no data is a gap, never a zero. */
import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Interval } from '../../../results/summary/figures.ts';
import { intervalWords, percent, type Format } from '../wording.ts';
import { placeOn, share } from './axis.ts';
import type { Labelled, Plot } from './rows.ts';
import { paintOf, pointable, type Stack } from './stacks.ts';

/** More periods, or longer names, would not fit on a phone. Then only the first and the last are named. */
const MOST_NAMED = 7;
const BRIEF_LABEL = 12;

interface Frame {
  name: string;
  axis: Interval;
  format: Format;
  periods: Labelled[];
}

function framed({ name, axis, format, periods }: Frame, shapes: Child[]): Element {
  const ticks = [axis[1], axis[0] / 2 + axis[1] / 2, axis[0]].map((value) => h('span', format(value)));
  const rules = ['0%', '50%', '100%'].map((y) => s('line.rule', { x1: 0, x2: '100%', y1: y, y2: y }));
  const namesEach = periods.length <= MOST_NAMED && periods.every(({ label }) => label.length <= BRIEF_LABEL);
  const named = namesEach ? periods : [...new Set([periods[0], periods.at(-1)])];
  const chart = h(
    'div.periods',
    { ariaHidden: 'true' },
    h('div.ticks.muted', ticks),
    s('svg', rules, ...shapes),
    h(
      'div.axis.muted',
      { dataEach: namesEach },
      named.map((period) => h('span', period?.label)),
    ),
  );
  // An image may hold no links, so the chart is hidden and named in words.
  return h('div', h('p.unseen', `Chart: ${name}. The table below has the figures.`), chart);
}

/** The whole height of a period takes a click, however low its mark is. */
function slot(period: Labelled, index: number, all: Labelled[], figure: string, ...shapes: Child[]): Element {
  const area = s('rect.slot', { x: share(index, all.length), width: share(1, all.length), height: '100%' });
  const title = `${period.label}: ${figure} ${period.detail}`.trim();
  return pointable(period.href, title, area, s('g', { dataSmall: period.small }, ...shapes));
}

function column(index: number, { length }: Labelled[], from: number, to: number): Record<string, string> {
  // A few columns do not grow into slabs.
  const width = Math.min(0.78, length / 12);
  const x = share(index + (1 - width) / 2, length);
  return { x, width: share(width, length), y: share(100 - to), height: share(to - from) };
}

export function columnChart(name: string, { axis, format, points }: Plot): Element {
  const shapes = points.map((point, index) => {
    if (!point.value) return null;
    const mark = s('rect.mark', { ...column(index, points, 0, placeOn(axis, point.value)), rx: 2 });
    return slot(point, index, points, format(point.value), mark);
  });
  return framed({ name, axis, format, periods: points }, shapes);
}

export function stackedColumns(name: string, stacks: Stack[]): Element {
  const shapes = stacks.map((stack, index) => {
    let passed = 0;
    const parts = stack.parts.flatMap((part, place) => {
      const box = column(index, stacks, passed, (passed += part.percent));
      return part.count > 0 ? s('rect.part', { ...box, ...paintOf(part, place, stack.parts) }) : [];
    });
    const figures = stack.parts.map((part) => `${part.label} ${part.percent}%`).join(', ');
    return parts.length > 0 ? slot(stack, index, stacks, figures, parts) : null;
  });
  return framed({ name, axis: [0, 100], format: percent, periods: stacks }, shapes);
}

export function lineChart(name: string, { axis, format, points }: Plot): Element {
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
  return framed({ name, axis, format, periods: points }, [...lines, ...marks]);
}
