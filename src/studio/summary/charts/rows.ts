/** Charts with one labelled row for each figure. Their words say all that their shapes do. */
import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Interval } from '../../../results/summary/figures.ts';
import { linked, smallMark, type Format } from '../wording.ts';
import { placeOn, share } from './axis.ts';

export interface Labelled {
  label: string;
  href?: string;
  small?: boolean;
  /** The address of a picture that stands before the label. */
  picture?: string;
  /** Its count or its base; or why it has no value. */
  detail: string;
}

export interface Point extends Labelled {
  value?: number;
  interval?: Interval;
}

/** One figure, for each option, group or period. */
export interface Plot {
  axis: Interval;
  format: Format;
  points: Point[];
  /** The same figure for everyone. */
  overall?: number;
}

/** Labels this short leave room for their bars beside them, even on a phone. */
const BRIEF_LABEL = 8;

export function chartRow(
  { label, href, small, picture, detail }: Labelled,
  figure: string,
  shapes: Child[],
): Element {
  return h(
    'li',
    { dataSmall: small },
    h(
      'span.label',
      picture && h('img', { src: picture, alt: '', loading: 'lazy' }),
      linked(href, label),
      small ? smallMark() : null,
    ),
    ' ',
    h('span.figure', figure ? [h('b', figure), ' '] : null, h('span.muted', detail)),
    shapes.length > 0 ? s('svg.track', { ariaHidden: 'true' }, ...shapes) : null,
  );
}

function whisker(axis: Interval, interval: Interval | undefined): Child {
  if (!interval) return null;
  const [x1, x2] = interval.map((end) => share(placeOn(axis, end)));
  const caps = [x1, x2].map((x) => s('line', { x1: x, x2: x, y1: '28%', y2: '72%' }));
  return s('g.interval', s('line', { x1, x2, y1: '50%', y2: '50%' }), caps);
}

function rowsOf(
  { axis, format, points }: Plot,
  shapesAt: (x: string, interval: Child) => Child[],
): Element[] {
  return points.map((point) => {
    const { value, interval } = point;
    if (value === undefined) return chartRow(point, '', []);
    return chartRow(point, format(value), shapesAt(share(placeOn(axis, value)), whisker(axis, interval)));
  });
}

/** For an axis that starts at zero. The ground is a shape too, since backgrounds are not printed. */
export function barChart(plot: Plot): Element {
  const bar = (selector: string, width: string): Element => s(selector, { width, height: '100%', rx: 3 });
  return h(
    'ul.bars',
    {
      dataBrief: plot.points.every(
        ({ label, small, picture }) => !small && !picture && label.length <= BRIEF_LABEL,
      ),
    },
    rowsOf(plot, (x, interval) => [bar('rect.ground', '100%'), bar('rect.mark', x), interval]),
  );
}

/** For means and scores, where the length of a bar would mean nothing. */
export function dotChart(plot: Plot): Element {
  const { axis, format, overall } = plot;
  const at = overall === undefined ? undefined : share(placeOn(axis, overall));
  const rows = rowsOf(plot, (cx, interval) => [
    s('line.rule', { x1: 0, x2: '100%', y1: '50%', y2: '50%' }),
    at && s('line.overall', { x1: at, x2: at, y1: '-25%', y2: '125%' }),
    interval,
    s('circle.mark', { cx, cy: '50%', r: 5 }),
  ]);
  const ticks = [axis[0], axis[0] / 2 + axis[1] / 2, axis[1]].map((value) => h('span', format(value)));
  return h('ul.bars.dots', rows, h('li', { ariaHidden: 'true' }, h('span.track.axis.muted', ticks)));
}
