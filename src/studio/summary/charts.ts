import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Bar } from '../../results/summary/figures.ts';
import { count } from '../widgets.ts';

/** Lengths are percentages, so that a chart fits any width and its corners keep their shape. */
export function share(part: number, whole = 100): string {
  return `${(whole && (part / whole) * 100).toFixed(2)}%`;
}

export function decimal(value: number): string {
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 };
  return value.toLocaleString('en', digits);
}

export function linked(href: string | undefined, text: string): Element {
  return h(href ? 'a' : 'span', { href, dir: 'auto' }, text);
}

function track(description: string, ...shapes: Element[]): Element {
  return s('svg.track', { role: 'img', ariaLabel: description }, shapes);
}

export interface Line {
  label: string;
  href?: string;
  /** From 0 to 100. */
  length: number;
  figure: string;
  detail: string;
}

export function barChart(lines: Line[]): Element {
  const items = lines.map(({ label, href, length, figure, detail }) =>
    h(
      'li',
      linked(href, label),
      h('span.figure', h('b', figure), ' ', h('span.muted', detail)),
      track(`${label}: ${figure}`, s('rect', { width: share(length), height: '100%' })),
    ),
  );
  return h('ul.bars', items);
}

export type BarSegment = Bar & { href?: string; tone?: 'bad' | 'neutral' | 'good' };

/** One bar in parts, from pale to strong, over a key that has the numbers. */
export function stackedChart(name: string, parts: BarSegment[], whole: number): Child[] {
  let passed = 0;
  const paints = parts.map(({ tone }, index) =>
    tone ? { dataTone: tone } : { fillOpacity: (0.2 + (0.8 * (index + 1)) / parts.length).toFixed(2) },
  );
  const shapes = parts.map((part, index) => {
    const x = share(passed, whole);
    passed += part.count;
    return s('rect.part', { x, width: share(part.count, whole), height: '100%', ...paints[index] });
  });
  const key = parts.map(({ label, href, percent, count: amount }, index) =>
    h(
      'li',
      s('svg.swatch', { ariaHidden: 'true' }, s('rect', { width: '100%', height: '100%', ...paints[index] })),
      linked(href, label),
      ' ',
      h('b', `${percent}%`),
      ' ',
      h('span.muted', `(${count(amount)})`),
    ),
  );
  const description = `${name}: ${parts.map(({ label, percent }) => `${label} ${percent}%`).join(', ')}`;
  return [h('div.stack', track(description, ...shapes)), h('ul.key', key)];
}

export function columnChart(description: string, columns: { title: string; count: number }[]): Element {
  const most = Math.max(...columns.map((column) => column.count));
  // A few columns do not grow into slabs.
  const width = Math.min(0.78, columns.length / 12);
  const shapes = columns.map(({ title, count: amount }, index) => {
    const x = share(index + (1 - width) / 2, columns.length);
    const y = share(most - amount, most);
    const size = { width: share(width, columns.length), height: share(amount, most) };
    return s('rect', { x, y, ...size, rx: 2 }, s('title', title));
  });
  return s('svg.columns', { role: 'img', ariaLabel: description }, shapes);
}
