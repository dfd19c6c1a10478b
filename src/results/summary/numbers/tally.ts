import type { Field } from '../../../engine/form.ts';
import type { Distribution } from '../figures.ts';
import { npsInterval } from '../intervals.ts';
import { barAt, percentOf, regrouped, type Axis, type Tally } from '../tally.ts';
import { NPS_AXIS, numberAxis } from './axis.ts';
import { NumberCounts } from './number-counts.ts';
import type { Room } from './room.ts';
import type { ValueCounts } from './value-counts.ts';

function npsOf({ counts, total }: ValueCounts): Distribution['nps'] {
  const kinds = regrouped(counts, (value) => NPS_AXIS.placeOf(value));
  const [detractors = 0, passives = 0, promoters = 0] = [0, 1, 2].map((place) => kinds.get(place));
  const score = percentOf(promoters - detractors, total) || 0;
  return { score, detractors, passives, promoters, interval: npsInterval(promoters, detractors, total) };
}

export function tallyNumbers(
  fields: Field[],
  room: Room,
  withPromoters = false,
  wholeAxis?: () => Axis<number>,
): Tally {
  const numbers = new NumberCounts(wholeAxis ? room.group : room.whole);
  let ownAxis: Axis<number> | undefined;
  const axis = wholeAxis ?? (() => (ownAxis ??= numberAxis(fields, numbers.values)));
  return {
    add(value, _field, times) {
      if (typeof value === 'number') numbers.values.add(value, times);
    },
    recount: () => numbers.recount(axis()),
    forGroup: () => tallyNumbers(fields, room, withPromoters, axis),
    figures(shown) {
      const { bars: counts, statistics } = numbers.read(axis());
      const bars = axis().marks.map((mark, place) => barAt(mark, counts[place]!, shown));
      if (!statistics) return { kind: 'distribution', bars };
      return { kind: 'distribution', bars, statistics, ...(withPromoters && { nps: npsOf(numbers.values) }) };
    },
  };
}
