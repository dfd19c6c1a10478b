/** Bars in parts. The parts keep the key's order and run from pale to strong, so no hue has to be told from another. */
import type { Element, Properties } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Bar } from '../../../results/summary/figures.ts';
import { count } from '../../widgets.ts';
import { linked } from '../wording.ts';
import { share } from './axis.ts';
import { chartRow, type Labelled } from './rows.ts';

/** More shades than this cannot be told apart. */
export const MOST_PARTS = 7;

/** A part has its figure only where the bar is long enough. `charts.css` has the length for each of these shares. */
const LABELLED_PERCENTS = [25, 16, 11, 7];

export type Part = Bar & { href?: string; tone?: 'bad' | 'neutral' | 'good' };

export interface Stack extends Labelled {
  parts: Part[];
}

export function paintOf({ tone }: Part, index: number, { length }: Part[]): Properties {
  return tone ? { dataTone: tone } : { fillOpacity: (0.12 + (0.88 * index) / (length - 1 || 1)).toFixed(2) };
}

/** For a pointer. A keyboard and a screen reader have the same link in the key or the table. */
export function pointable(href: string | undefined, title: string, ...shapes: Child[]): Element {
  return s(href ? 'a' : 'g', href ? { href, tabIndex: -1 } : {}, s('title', title), ...shapes);
}

function shapesOf(parts: Part[]): Element[] {
  let passed = 0;
  return parts.flatMap((part, index) => {
    const { label, href, percent, count: amount } = part;
    const [x, middle] = [share(passed), share(passed + percent / 2)];
    passed += percent;
    if (amount === 0) return [];
    const dataOver = LABELLED_PERCENTS.find((least) => percent >= least);
    return pointable(
      href,
      `${label}: ${percent}% (${count(amount)})`,
      s('rect.part', { x, width: share(percent), height: '55%', ...paintOf(part, index, parts) }),
      dataOver ? s('text', { x: middle, y: '95%', dataOver }, `${Math.round(percent)}%`) : null,
    );
  });
}

export function stackKey(parts: Part[], withFigures = false): Element {
  const items = parts.map((part, index) => {
    const swatch = s('rect.part', { width: '100%', height: '100%', ...paintOf(part, index, parts) });
    return h(
      'li',
      s('svg.swatch', { ariaHidden: 'true' }, swatch),
      linked(withFigures ? part.href : undefined, part.label),
      withFigures ? [' ', h('b', `${part.percent}%`), ' ', h('span.muted', `(${count(part.count)})`)] : null,
    );
  });
  return h('ul.key', items);
}

export function stackChart(parts: Part[]): Element {
  return h('div.stack', s('svg.track', { ariaHidden: 'true' }, shapesOf(parts)), stackKey(parts, true));
}

/** `key` names the parts that every stack has. */
export function stacksChart(key: Part[], stacks: Stack[]): Element {
  const rows = stacks.map((stack) => {
    const row = chartRow(stack, '', shapesOf(stack.parts));
    const spoken = stack.parts.map(({ label, percent }) => `${label} ${percent}%`).join(', ');
    row.children.push(h('span.unseen', ` ${spoken}`));
    return row;
  });
  return h('div.stack', stackKey(key), h('ul.bars', rows));
}
