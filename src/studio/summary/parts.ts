/** What a question's charts have in common, whether it is split or not. */
import { traitsOf } from '../../fields/types.ts';
import type { Bar, Distribution, Group, Interval } from '../../results/summary/figures.ts';
import { percentOf } from '../../results/summary/tally.ts';
import type { Part } from './charts/stacks.ts';
import type { Links, Question, Target } from './drawn.ts';

export type Linker = (bar: Target) => string | undefined;

export function linker(links: Links, question: Question, key = question.key, group?: Group): Linker {
  return (bar) => (bar.count > 0 ? links.bar(question, key, bar, group) : undefined);
}

export function withLinks(bars: Bar[], hrefOf: Linker): Part[] {
  return bars.map((bar) => ({ ...bar, href: hrefOf(bar) }));
}

export function hasOneBase(bars: Bar[]): boolean {
  return bars.every(({ offered }) => offered === undefined);
}

/** The three groups of a Net Promoter Score, as shares of those who answered. */
export function npsBands(nps: NonNullable<Distribution['nps']>): Part[] {
  const answered = nps.detractors + nps.passives + nps.promoters;
  const band = (name: string, count: number, from: number, to: number, tone: Part['tone']): Part => ({
    label: `${name}, ${from}–${to}`,
    count,
    percent: percentOf(count, answered),
    from,
    below: to + 1,
    tone,
  });
  return [
    band('Detractors', nps.detractors, 0, 6, 'bad'),
    band('Passives', nps.passives, 7, 8, 'neutral'),
    band('Promoters', nps.promoters, 9, 10, 'good'),
  ];
}

/** A rating, whose total would mean nothing. */
export function isRating(question: Question): boolean {
  return question.kind === 'matrix' || !!traitsOf(question).ends;
}

/** The ends of a rating, where each of its points has a bar. */
export function endsOf(bars: Bar[]): Interval | undefined {
  const values = bars.map(({ value }) => Number(value));
  return values.length > 1 && values.every(Number.isFinite)
    ? [Math.min(...values), Math.max(...values)]
    : undefined;
}

export function pointsNote(places: number): string {
  const worth = places > 1 ? `First place is worth ${places} points, and each later place one less.` : '';
  return `Mean points. ${worth || 'First place is worth 1 point.'} An option that was left out gets 0.`;
}
