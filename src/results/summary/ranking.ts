import { placeOf, type Field, type FieldOf } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { placesOf } from '../../fields/ranking/answer.ts';
import type { RankedOption } from './figures.ts';
import { statisticsOf } from './numbers/number-counts.ts';
import { labelsOf, MOST_OPTIONS, omission } from './options.ts';
import { clip, increase, type Tally } from './tally.ts';

export function rankingLength(field: Field): number {
  return placesOf(field as FieldOf<'ranking'>);
}

const toHundredths = (value: number): number => Math.round(value * 100) / 100;

/** All of `fields` have the same length. Points count those who left an option out, which a mean rank cannot. */
export function tallyRanking(fields: Field[], wholeOrder?: () => [string, string][]): Tally {
  const length = rankingLength(fields[0]!);
  const byPlace = new Map<string, Map<number, number>>();
  const rankings = new Map<Field, number>();

  function countsOf(value: string): { offered: number; ranked: number; total: number } {
    const counts = { offered: 0, ranked: 0, total: 0 };
    for (const [{ options = [] }, times] of rankings)
      if (placeOf(options, value) >= 0) counts.offered += times;
    for (const [place, times] of byPlace.get(value) ?? []) {
      counts.ranked += times;
      counts.total += (length - place) * times;
    }
    return counts;
  }

  function optionOf([value, label]: [string, string]): RankedOption {
    const { offered, ranked, total } = countsOf(value);
    const places = Array.from({ length }, (_, place) => byPlace.get(value)?.get(place) ?? 0);
    const worths = places.map((times, place): [number, number] => [length - place, times]);
    const interval = statisticsOf([...worths, [0, offered - ranked]])?.interval;
    return {
      value,
      label: clip(label),
      offered,
      ranked,
      first: places[0] ?? 0,
      places,
      points: offered && toHundredths(total / offered),
      ...(interval && { interval }),
      ...(ranked > 0 && { meanRank: toHundredths(length + 1 - total / ranked) }),
    };
  }

  let ownOrder: [string, string][] | undefined;
  function bestFirst(): [string, string][] {
    const scored = labelsOf(fields, 'options', byPlace).map((entry) => {
      const { offered, total } = countsOf(entry[0]);
      return { entry, points: offered && total / offered };
    });
    return scored.sort((a, b) => b.points - a.points).map(({ entry }) => entry);
  }
  const order = wholeOrder ?? (() => (ownOrder ??= bestFirst()));

  return {
    add(answer, field, times) {
      if (answer !== undefined) increase(rankings, field, times);
      for (const [place, value] of (listOf(answer) as string[]).entries()) {
        if (!byPlace.has(value)) byPlace.set(value, new Map());
        increase(byPlace.get(value)!, place, times);
      }
    },
    forGroup: () => tallyRanking(fields, order),
    figures: () => ({
      kind: 'ranking',
      length,
      options: order().slice(0, MOST_OPTIONS).map(optionOf),
      ...omission(order()),
    }),
  };
}
