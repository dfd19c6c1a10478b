/** Rebuilds the figures of one question, or of one group's part of it, from what may be shown. */
import type { Formatted } from '../formats.ts';
import type { Bar, Base, Figures, Statistics } from '../summary/figures.ts';
import { BAR, BASE, MIDDLE, NPS, only, RANKED, ROW, STATISTICS } from './shared-summary.ts';
import type { SharedBar, SharedFigures, SharedPart } from './shared-summary.ts';
import { safeGroups, type IsEnough } from './small-groups.ts';
import { rangeStarts, widened } from './wide-ranges.ts';

export type Part = Figures & Base;

/** Decided from the whole question, so that every group has the same bars, rows or options. */
export interface Cut {
  /** The places of those that are kept. For an amount, of the bars that start its ranges. */
  kept: number[];
  isAmount: boolean;
  formatted: Formatted;
  /** One answer is so large that a total or a mean would give it away. */
  isDominated?: boolean;
}

function placesOf<Item>(items: Item[], isKept: (item: Item) => boolean = () => true): number[] {
  return items.flatMap((item, place) => (isKept(item) ? place : []));
}

export function cutOf(whole: Part & Formatted, isAmount: boolean, isEnough: IsEnough): Cut {
  const cut = (kept: number[]): Cut => ({ kept, isAmount, formatted: whole });
  if (whole.kind === 'matrix') return cut(placesOf(whole.rows, (row) => isEnough(row.answered)));
  if (whole.kind === 'ranking') return cut(placesOf(whole.options, (each) => isEnough(each.offered)));
  // One town among thousands may be enough to know a person by.
  if (whole.kind === 'choices' && whole.onlyChosen)
    return cut(placesOf(whole.bars, (bar) => isEnough(bar.count)));
  if (whole.kind === 'choices')
    return cut(placesOf(whole.bars, (bar) => isEnough(bar.offered ?? whole.shown)));
  if (whole.kind === 'distribution' && isAmount) return cut(rangeStarts(whole.bars, isEnough));
  return cut('bars' in whole ? placesOf(whole.bars) : []);
}

/** Those who chose a rare option are a small group too: beside a split, its bar would tell which group they are in. */
export function withoutRareOptions(whole: Part, cut: Cut): Cut {
  if (whole.kind !== 'choices') return cut;
  const parts = whole.bars.map(({ count }) => count);
  const chosen = Math.max(
    whole.answered,
    parts.reduce((sum, count) => sum + count, 0),
  );
  const kept = safeGroups(cut.kept, [{ whole: chosen, parts }]);
  return { ...cut, kept: kept.some((place) => parts[place]! > 0) ? kept : [] };
}

/** Every base that its figures rest on, in the same order for the whole and for each group. */
export function basesOf(part: Part, { kept }: Cut): number[] {
  const bases = [part.shown, part.answered];
  if (part.kind === 'matrix') return [...bases, ...kept.map((place) => part.rows[place]!.answered)];
  if (part.kind === 'ranking') return [...bases, ...kept.map((place) => part.options[place]!.offered)];
  if (part.kind === 'choices')
    return [...bases, ...kept.map((place) => part.bars[place]!.offered ?? part.shown)];
  return bases;
}

const sharedBars = (bars: Bar[]): SharedBar[] => bars.map((bar) => only(bar, BAR));

function statisticsOf(
  { statistics }: { statistics?: Statistics },
  isDominated = false,
): Pick<SharedFigures & { kind: 'distribution' }, 'statistics'> {
  return statistics
    ? { statistics: isDominated ? only(statistics, MIDDLE) : only(statistics, STATISTICS) }
    : {};
}

function figuresOf(part: Part, { kept, isAmount, isDominated, formatted }: Cut): SharedFigures | undefined {
  const keptOf = <Item>(items: Item[]): Item[] => kept.map((place) => items[place]!);
  switch (part.kind) {
    case 'choices': {
      const omitted = (part.omitted ?? 0) + part.bars.length - kept.length;
      return { kind: 'choices', bars: sharedBars(keptOf(part.bars)), ...(omitted > 0 && { omitted }) };
    }
    case 'distribution': {
      const bars = isAmount ? widened(part.bars, kept, part.shown, formatted) : sharedBars(part.bars);
      return {
        kind: 'distribution',
        bars,
        ...statisticsOf(part, isDominated),
        ...(part.nps && { nps: only(part.nps, NPS) }),
      };
    }
    case 'matrix': {
      const rows = keptOf(part.rows).map((row) => ({
        ...only(row, ROW),
        bars: sharedBars(row.bars),
        ...statisticsOf(row),
      }));
      return rows.length > 0 ? { kind: 'matrix', rows } : undefined;
    }
    case 'ranking':
      return {
        kind: 'ranking',
        length: part.length,
        options: keptOf(part.options).map((each) => only(each, RANKED)),
      };
    case 'texts': {
      // In the order of their arrival, the texts of two questions could be paired.
      const texts = part.latest.map(({ text }) => text).sort(new Intl.Collator().compare);
      return { kind: 'texts', latest: texts.map((text) => ({ text })) };
    }
    default:
      return undefined;
  }
}

/** Nothing for a kind of figure that is not shared. */
export function sharedPart(part: Part, cut: Cut): SharedPart | undefined {
  const figures = figuresOf(part, cut);
  return figures && { ...figures, ...only(part, BASE) };
}
