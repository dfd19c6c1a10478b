/** Draws a comparison as rows of groups or, where the groups are periods, along time. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { count } from '../../widgets.ts';
import { splitCalendar } from '../charts/calendar.ts';
import { lineChart, stackedColumns } from '../charts/periods.ts';
import { barChart, dotChart, type Plot } from '../charts/rows.ts';
import { stackKey, stacksChart, type Part } from '../charts/stacks.ts';
import { figuresTable } from '../charts/table.ts';
import { aside, subheading } from '../wording.ts';
import type { Comparison, Counts, Slice } from './slices.ts';

export const MOST_PANELS = 12;

export function panel(...content: Child[]): Element {
  return h('div.panel', ...content);
}

export function panels(list: Child[]): Element {
  return h('div.panels', ...list);
}

export function plotPanel(
  { title, split }: Comparison<unknown>,
  name: string,
  plot: Plot,
  marks: 'bars' | 'dots',
): Element {
  const overall = plot.overall === undefined ? undefined : `${plot.format(plot.overall)} overall`;
  const chart = split.unit
    ? lineChart(`${title}: ${name}, by ${split.unit}`, splitCalendar(split), plot)
    : { bars: barChart, dots: dotChart }[marks](plot);
  return panel(subheading(name, overall), chart);
}

export function stacksPanel(
  { title, split, slices }: Comparison,
  name: string,
  key: Part[],
  partsOf: (figures: Counts) => Part[],
  base: 'shown' | 'answered',
): Element {
  const stacks = slices.map(({ group, href, hrefOf, small, figures, absence }) => ({
    label: group.label,
    small,
    ...(split.unit && { href }),
    detail: figures ? `of ${count(figures[base])}` : absence,
    parts: (figures ? partsOf(figures) : []).map((part) => ({
      ...part,
      href: split.unit ? undefined : hrefOf(part),
    })),
  }));
  const chart = split.unit
    ? [stackedColumns(`${title}, by ${split.unit}`, splitCalendar(split), stacks), stackKey(key)]
    : stacksChart(key, stacks);
  return panel(subheading(name), chart);
}

/** A chart along time has no room for each base, so it gets their range. */
export function basesNote({ split, slices }: Comparison): Child {
  const drawn = slices.flatMap(({ figures }) => figures ?? []);
  if (!split.unit || drawn.length === 0) return null;
  const range = (base: 'shown' | 'answered'): string => {
    const bases = drawn.map((figures) => figures[base]);
    return [...new Set([Math.min(...bases), Math.max(...bases)])].map(count).join(' to ');
  };
  const small = slices.filter((slice) => slice.small).length;
  return aside(
    `Each ${split.unit} that is drawn: seen by ${range('shown')}, answered by ${range('answered')}.`,
    small > 0 ? ` Small: ${small} of ${drawn.length}.` : null,
  );
}

export function slicesTable<Figures>(
  { title, split, slices }: Comparison<Figures>,
  headings: string[],
  cellsOf: (figures: Figures, slice: Slice<Figures>) => Child[],
): Element {
  const rows = slices.map((slice) => {
    const { group, href, small, figures, absence } = slice;
    return { label: group.label, href, small, cells: figures ? cellsOf(figures, slice) : absence };
  });
  return figuresTable(`${title}, by ${split.label}`, [split.label, ...headings], rows);
}
