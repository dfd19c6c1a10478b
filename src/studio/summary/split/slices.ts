/** A question, or a row of a matrix, group by group. */
import {
  SMALL_BASE,
  type Bar,
  type Distribution,
  type Group,
  type Split,
} from '../../../results/summary/figures.ts';
import type { Point } from '../charts/rows.ts';
import type { GroupFigures, Links, Question, Statistics } from '../drawn.ts';
import { linker, type Linker } from '../parts.ts';
import type { Format } from '../wording.ts';

export interface Counts {
  shown: number;
  answered: number;
  bars?: Bar[];
  statistics?: Statistics;
  nps?: Distribution['nps'];
  bounds?: Question['bounds'];
}

export interface Slice<Figures = Counts> {
  group: Group;
  href?: string;
  hrefOf: Linker;
  small: boolean;
  /** Absent where there is nothing to draw. `absence` then says why. */
  figures?: Figures;
  absence: string;
}

/** Everything that is drawn for one question, or one row, under a split. */
export interface Comparison<Figures = Counts> {
  title: string;
  /** Writes a mean, a median or a total. */
  amount: Format;
  split: Split;
  slices: Slice<Figures>[];
}

export function slicesOf<Figures extends Counts>(
  question: Question,
  split: Split,
  links: Links,
  pick: (figures: GroupFigures) => Figures | undefined,
  key = question.key,
): Slice<Figures>[] {
  const byGroup = new Map(question.groups?.map((each) => [each.group, each]));
  // They may have been asked on another scale, which has its own card.
  const unasked = question.apart ? 'None on this scale' : 'Not asked';
  return split.groups.map((group) => {
    const all = byGroup.get(group.key);
    const figures = all && pick(all);
    // Nobody has an entry of a repeat, and that is a figure too.
    const base = figures?.statistics?.count ?? figures?.answered ?? 0;
    const isHidden = !figures && group.total > 0;
    return {
      group,
      href: group.total > 0 ? links.group(group) : undefined,
      hrefOf: linker(links, question, key, group),
      small: base > 0 && base < SMALL_BASE,
      figures: base > 0 ? figures : undefined,
      absence: isHidden ? 'Too few to show' : figures?.shown || group.total === 0 ? 'No answers' : unasked,
    };
  });
}

/** One figure for each group. */
export function pointsOf<Figures>(
  slices: Slice<Figures>[],
  read: (figures: Figures, slice: Slice<Figures>) => Omit<Point, 'label'> | undefined,
): Point[] {
  return slices.map((slice) => {
    const { group, href, small, figures, absence } = slice;
    const point = figures && read(figures, slice);
    return { label: group.label, ...(point ? { href, small, ...point } : { detail: absence }) };
  });
}
