/** The bars of a free number, made so wide that none is about a few people, and neither end tells an extreme. */
import { namerOf, type Formatted } from '../formats.ts';
import type { Bar } from '../summary/figures.ts';
import { percentOf } from '../summary/tally.ts';
import type { SharedBar } from './shared-summary.ts';
import type { IsEnough } from './small-groups.ts';

/** The place of the first bar of each wide range. There are none where bars are single values, or make one range. */
export function rangeStarts(bars: Bar[], isEnough: IsEnough): number[] {
  if (bars.some(({ from, below }) => (from ?? below) === undefined)) return [];
  const starts: number[] = [];
  let [start, people] = [0, 0];
  for (const [place, { count }] of bars.entries()) {
    people += count;
    if (!isEnough(people)) continue;
    starts.push(start);
    [start, people] = [place + 1, 0];
  }
  return starts.length > 1 ? starts : [];
}

export function widened(bars: Bar[], starts: number[], shown: number, formatted: Formatted): SharedBar[] {
  const name = namerOf(
    formatted,
    bars.flatMap(({ from }) => (from === undefined ? [] : Number(from))),
  );
  return starts.map((start, place) => {
    const end = starts[place + 1];
    const count = bars.slice(start, end).reduce((sum, bar) => sum + bar.count, 0);
    const [from, below] = [start, end ?? start].map((each) => name(Number(bars[each]!.from ?? 0)));
    const bounded = place === 0 ? `Under ${below}` : `${from} to under ${below}`;
    return { label: end ? bounded : `${from} or more`, count, percent: percentOf(count, shown) };
  });
}
