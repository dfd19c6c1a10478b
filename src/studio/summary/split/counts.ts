/** Compares groups in anything that has bars, a mean or a score. */
import type { Child } from 'hastscript';
import { SMALL_BASE, type Bar, type Interval } from '../../../results/summary/figures.ts';
import { count } from '../../widgets.ts';
import { axisAround } from '../charts/axis.ts';
import type { Point } from '../charts/rows.ts';
import { MOST_PARTS } from '../charts/stacks.ts';
import { shareCell } from '../charts/table.ts';
import { endsOf, npsBands } from '../parts.ts';
import { annotated, intervalWords, meanBase, NOT_OFFERED, percent, signed } from '../wording.ts';
import { MOST_PANELS, plotPanel, slicesTable, stacksPanel } from './panels.ts';
import { pointsOf, type Comparison, type Counts } from './slices.ts';

/** Past this many cells, links would make up most of the page. */
const MOST_LINKED_CELLS = 400;

function extentOf(points: Point[]): number[] {
  return points.flatMap(({ value, interval = [] }) => (value === undefined ? [] : [value, ...interval]));
}

/** A panel for each bar, with a row or a point for each group. Past the most panels, the commonest bars get one. */
export function sharePanels(comparison: Comparison, bars: Bar[]): Child[] {
  const drawn = new Set(bars.toSorted((a, b) => b.count - a.count).slice(0, MOST_PANELS));
  const plots = bars.flatMap((whole, index) => {
    if (!drawn.has(whole)) return [];
    const points = pointsOf(comparison.slices, ({ bars: own, shown, answered }, { hrefOf }) => {
      const bar = own?.[index];
      if (!bar) return undefined;
      const { offered = shown } = bar;
      if (offered === 0) return { detail: NOT_OFFERED };
      const detail = `(${count(bar.count)} of ${count(offered)})`;
      const small = answered < SMALL_BASE || offered < SMALL_BASE;
      return { value: bar.percent, interval: bar.interval, href: hrefOf(bar), small, detail };
    });
    return { whole, points };
  });
  const highest = Math.max(1, ...plots.flatMap(({ points }) => extentOf(points)));
  const axis: Interval = [0, comparison.split.unit ? Math.ceil(highest / 20) * 20 : 100];
  return plots.map(({ whole, points }) =>
    plotPanel(
      comparison,
      whole.label,
      { axis, format: percent, points, overall: whole.offered === 0 ? undefined : whole.percent },
      'bars',
    ),
  );
}

/** An axis from zero that holds the values, as far as the question allows them. */
function amountAxis({ bounds, statistics }: Counts, values: number[]): Interval {
  const isNeverNegative = statistics?.min !== undefined && statistics.min >= 0;
  const { min = isNeverNegative ? 0 : -Infinity, max = Infinity } = bounds ?? {};
  const allowed = (value: number): number => Math.min(max, Math.max(min, value));
  const [low, high] = axisAround([...values, ...(Math.min(...values) > 0 ? [0] : [])].map(allowed));
  return [allowed(low), allowed(high)];
}

function scaleOf({ bounds: { min, max } = {}, bars = [] }: Counts): Interval | undefined {
  return min !== undefined && max !== undefined ? [min, max] : endsOf(bars);
}

/** For a shared page that has no means. */
function medianPanel(comparison: Comparison, whole: Counts, overall: number): Child {
  const points = pointsOf(
    comparison.slices,
    ({ statistics: own }) => own && { value: own.median, detail: meanBase(own.count) },
  );
  const axis = amountAxis(whole, [overall, ...extentOf(points)]);
  return plotPanel(comparison, 'Median', { axis, format: comparison.amount, points, overall }, 'dots');
}

function hasMeans({ slices }: Comparison): boolean {
  return slices.every(({ figures }) => !figures?.statistics || figures.statistics.mean !== undefined);
}

export function meanPanel(comparison: Comparison, whole: Counts, isRating: boolean, name = 'Mean'): Child {
  if (whole.statistics && !hasMeans(comparison))
    return medianPanel(comparison, whole, whole.statistics.median);
  const points = pointsOf(
    comparison.slices,
    ({ statistics: own }) => own && { value: own.mean, interval: own.interval, detail: meanBase(own.count) },
  );
  const overall = whole.statistics?.mean;
  if (overall === undefined) return null;
  // The whole scale, so that a slight difference looks slight.
  const ends = isRating ? scaleOf(whole) : undefined;
  // A small group's interval can be wide enough to squeeze all the rest together.
  const extent = extentOf(points.map((point) => (point.small ? { ...point, interval: undefined } : point)));
  const axis = ends ?? amountAxis(whole, [overall, ...extent]);
  return plotPanel(comparison, name, { axis, format: comparison.amount, points, overall }, 'dots');
}

export function npsPanels(comparison: Comparison, whole: NonNullable<Counts['nps']>): Child[] {
  const points = pointsOf(
    comparison.slices,
    ({ nps, answered }) => nps && { value: nps.score, interval: nps.interval, detail: meanBase(answered) },
  );
  const plot = { axis: [-100, 100] as Interval, format: signed, points, overall: whole.score };
  const bandsOf = ({ nps }: Counts): Bar[] => (nps ? npsBands(nps) : []);
  return [
    plotPanel(comparison, 'Net Promoter Score', plot, 'dots'),
    stacksPanel(comparison, 'Detractors, passives and promoters', npsBands(whole), bandsOf, 'answered'),
  ];
}

export function spreadPanel(comparison: Comparison, bars: Bar[], name: string): Child {
  if (bars.length === 0 || bars.length > MOST_PARTS) return null;
  return stacksPanel(comparison, name, bars, (figures) => figures.bars ?? [], 'shown');
}

export function countsTable(comparison: Comparison, whole: Counts, isRating: boolean): Child {
  const { bars = [], statistics, nps } = whole;
  const hasMean = !!statistics && hasMeans(comparison);
  const hasTotal = hasMean && statistics.sum !== undefined && !isRating;
  const isLinked = bars.length * comparison.slices.length <= MOST_LINKED_CELLS;
  const headings = [
    'Saw it',
    'Answered',
    ...(nps ? ['Score', ...npsBands(nps).map(({ label }) => label)] : []),
    ...(hasMean ? ['Mean'] : []),
    ...(statistics ? ['Median'] : []),
    ...(hasTotal ? ['Total'] : []),
    ...bars.map(({ label }) => label),
  ];
  return slicesTable(comparison, headings, (own, { hrefOf }) => {
    const cell = (bar?: Bar): Child => bar && shareCell({ ...bar, href: isLinked ? hrefOf(bar) : undefined });
    const number = (value?: number): string => (value === undefined ? '' : comparison.amount(value));
    const { mean, median, sum, interval } = own.statistics ?? {};
    const score = own.nps && annotated(signed(own.nps.score), intervalWords(own.nps.interval, signed));
    const bands = own.nps ? npsBands(own.nps) : [];
    return [
      count(own.shown),
      count(own.answered),
      ...(nps ? [score, ...npsBands(nps).map((_, index) => cell(bands[index]))] : []),
      ...(hasMean ? [annotated(number(mean), intervalWords(interval, comparison.amount))] : []),
      ...(statistics ? [number(median)] : []),
      ...(hasTotal ? [number(sum)] : []),
      ...bars.map((_, index) => cell(own.bars?.[index])),
    ];
  });
}
