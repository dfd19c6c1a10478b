/** Figures as a reader sees them. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { writerOf, type Formatted } from '../../results/formats.ts';
import type { Bar, Interval } from '../../results/summary/figures.ts';
import { count } from '../widgets.ts';

export type Format = (value: number) => string;

const USUAL = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const TINY = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const HUGE = new Intl.NumberFormat('en', { notation: 'scientific' });

export function decimal(value: number): string {
  const size = Math.abs(value);
  const format = size >= 1e15 ? HUGE : size < 1 ? TINY : USUAL;
  return format.format(value || 0).replace(/^-/, '−');
}

/** For the figures that are in the unit of a question's answers. */
export function amountIn(question: Formatted): Format {
  const write = writerOf(question);
  return write
    ? (value) => (Math.abs(value) < 1e15 ? write(value).replace(/^-/, '−') : decimal(value))
    : decimal;
}

export const percent: Format = (value) => `${value}%`;

export const signed: Format = (value) => (value > 0 ? '+' : '') + decimal(value);

export function intervalWords(interval: Interval | undefined, format: Format): string {
  return interval ? interval.map((end) => format(end)).join(' to ') : '';
}

/** Not "of 6", which after a mean of 3 would read as a half. */
export function meanBase(answers: number): string {
  return `(${counted(answers, 'answer')})`;
}

/** With its base, where that is not the whole question's. */
export function barCount(bar: Bar): string {
  return `(${count(bar.count)}${bar.offered ? ` of ${count(bar.offered)}` : ''})`;
}

export const NOT_OFFERED = 'Not offered';

export function linked(href: string | undefined, text: string): Element {
  return h(href ? 'a' : 'span', { href, dir: 'auto' }, text);
}

export function aside(...content: Child[]): Element {
  return h('p.muted.aside', ...content);
}

export function smallMark(words = 'small'): Child {
  return [' ', h('span.small-mark', words)];
}

/** A figure with a line of smaller words under it. */
export function annotated(figure: Child, note: string): Child {
  return note ? [h('span', figure), ' ', h('small.muted', note)] : figure;
}

export function subheading(title: string, detail?: string): Element {
  return h('h4', h('bdi', title), detail && [' ', h('span.muted', detail)]);
}
