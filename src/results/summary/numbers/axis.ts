import type { Field } from '../../../engine/form.ts';
import { shapeOf, traitsOf } from '../../../fields/types.ts';
import { commonFormat, namerOf, type Formatted } from '../../formats.ts';
import type { Axis, Mark } from '../tally.ts';
import { bulkOf } from './bulk.ts';
import type { ValueCounts } from './value-counts.ts';

const MOST_BARS = 12;

function roundWidth(min: number, max: number): number {
  const rough = max / (MOST_BARS - 1) - min / (MOST_BARS - 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  return unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
}

/**
 * Ranges of a round width over the bulk of the values, each up to but without its end, and an open one at either side
 * for any beyond. A value is placed by the same bounds that a filter gets.
 */
function ranges(values: ValueCounts, formatted: Formatted): Axis<number> {
  const [min, max] = bulkOf(values);
  const width = roundWidth(min, max);
  const first = Math.floor(min / width) - 1;
  const steps = Array.from({ length: MOST_BARS + 4 }, (_, step) => (first + step) * width);
  const edges = [...new Set(steps.map((edge) => Number(edge.toPrecision(15))))].filter(Number.isFinite);
  // At the limits of what a number can hold, there may be no round edge on either side.
  const starts = [
    edges.findLast((edge) => edge <= min) ?? min,
    ...edges.filter((edge) => edge > min && edge <= max),
  ];
  const end = edges.find((edge) => edge > max);
  if (end !== undefined && values.max >= end) starts.push(end);
  if (values.min < starts[0]!) starts.unshift(-Infinity);
  const name = namerOf(formatted, edges);
  const marks = starts.map((from, place): Mark => {
    const below = from === end ? undefined : (starts[place + 1] ?? end);
    if (from === -Infinity) return { below, label: `Under ${name(below!)}` };
    return below === undefined
      ? { from, label: `${name(from)} or more` }
      : { from, below, label: `${name(from)} to under ${name(below)}` };
  });
  return { marks, placeOf: (value) => starts.findLastIndex((from) => from <= value) };
}

/** Ranges of a round width from one end of a long scale to the other. The last includes its end. */
function scaleRanges([min, max]: [number, number]): Axis<number> {
  const width = roundWidth(min, max);
  const starts = [min];
  for (let edge = (Math.floor(min / width) + 1) * width; edge < max; edge += width) starts.push(edge);
  const marks = starts.map((from, place): Mark => {
    const below = starts[place + 1];
    return below === undefined
      ? { from, label: `${from} to ${max}` }
      : { from, below, label: `${from} to under ${below}` };
  });
  return { marks, placeOf: (value) => starts.findLastIndex((from) => from <= value) };
}

/** A bar for each point of a short scale, or for each of a few free values, and else ranges. The latest field is first. */
export function numberAxis(fields: Field[], numbers: ValueCounts): Axis<number> {
  const [field, formatted] = [fields[0]!, commonFormat(fields)];
  const { counts, cutBits } = numbers;
  const range = shapeOf(field)?.range;
  const scale = range && (traitsOf(field).ticks?.(field) as number[] | undefined);
  const isShortScale = scale && scale.length <= 2 * MOST_BARS;
  if (scale && !isShortScale) return scaleRanges(range);
  const most = (isShortScale ? 2 : 1) * MOST_BARS;
  if (cutBits > 0 || counts.size > most) return ranges(numbers, formatted);
  const values = new Set(counts.keys());
  if (isShortScale) for (const point of scale) values.add(point);
  const points = [...values].sort((a, b) => a - b);
  const ends = traitsOf(field).ends?.(field);
  const name = namerOf(formatted, points);
  const marks = points.map((point) => {
    const value = String(point);
    const end = ends?.find((each) => each.value === value)?.label;
    return { value, label: end ? `${value} – ${end}` : name(point) };
  });
  return { marks, placeOf: (value) => points.indexOf(value) };
}

export const NPS_AXIS: Axis<number> = {
  marks: [
    { from: 0, below: 7, label: 'Detractors (0 to 6)' },
    { from: 7, below: 9, label: 'Passives (7 and 8)' },
    { from: 9, below: 11, label: 'Promoters (9 and 10)' },
  ],
  placeOf: (value) => (value < 7 ? 0 : value < 9 ? 1 : 2),
};
