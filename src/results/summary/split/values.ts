/** Sorts a question's values into few enough groups: its options, ranges, or the commonest. */
import { shapeOf } from '../../../fields/types.ts';
import { DateCounts } from '../dates.ts';
import type { Lineage } from '../lineages.ts';
import { NPS_AXIS, numberAxis } from '../numbers/axis.ts';
import { MOST_VALUES } from '../numbers/room.ts';
import { ValueCounts } from '../numbers/value-counts.ts';
import { chosenLabels, labelsOf, YES_AND_NO } from '../options.ts';
import { byCount, clip, type Mark } from '../tally.ts';
import { Commonest } from './commonest.ts';
import { MOST_GROUPS } from './grouping.ts';

/** Makes a pass over the question's values. */
export type EachValue = (visit: (value: unknown, times: number) => void) => Promise<void>;

export interface Sorted {
  marks: Mark[];
  /** -1 for a value with no group of its own. */
  placeOf: (value: unknown) => number;
  /** How many values have none, where that is known, and which, where they are few. */
  omitted?: number;
  rarer?: string[];
}

async function sortDates(isTime: boolean, each: EachValue): Promise<Sorted> {
  const dates = new DateCounts(isTime);
  await each((value, times) => dates.add(String(value), times));
  const axis = dates.axis();
  return { marks: axis.marks, placeOf: (value) => axis.placeOf(String(value)) };
}

/** The options in the author's order. Values that no definition lists come the commonest first. */
function entriesOf(
  { field, fields, summary }: Lineage,
  counts: Map<string, number>,
  hasBooleans: boolean,
): [string, string][] {
  if (fields.values().some(({ optionsFrom }) => optionsFrom))
    return chosenLabels([...fields.values()], counts);
  if (field.options ?? field.columns)
    return labelsOf([...fields.values()], field.options ? 'options' : 'columns', counts);
  if (shapeOf(field)?.box) return Object.entries({ true: 'Ticked', false: 'Not ticked' });
  if (hasBooleans || summary.tally === 'booleans')
    return labelsOf([{ options: YES_AND_NO }], 'options', counts);
  return [...counts].sort(byCount).map(([value]) => [value, value]);
}

export async function sortValues(lineage: Lineage, each: EachValue): Promise<Sorted> {
  const { field, summary } = lineage;
  if (summary.tally === 'days' || summary.tally === 'clock')
    return sortDates(summary.tally === 'clock', each);

  // What a calculation gives, only its answers tell.
  const numbers = new ValueCounts(MOST_VALUES.group);
  const texts = new Commonest();
  const met = { booleans: false, longTexts: false };
  await each((value, times) => {
    if (typeof value === 'number') numbers.add(value, times);
    else if (clip(String(value)) !== String(value) && !field.options && !field.columns) met.longTexts = true;
    else texts.add(String(value), times);
    met.booleans ||= typeof value === 'boolean';
  });
  if (numbers.total > 0 || shapeOf(field)?.kind === 'number') {
    const axis = summary.tally === 'promoters' ? NPS_AXIS : numberAxis([...lineage.fields.values()], numbers);
    return { marks: axis.marks, placeOf: (value) => (typeof value === 'number' ? axis.placeOf(value) : -1) };
  }

  if (texts.hasForgotten) await texts.recount((visit) => each((value, times) => visit(String(value), times)));
  const { counts } = texts;
  let entries = entriesOf(lineage, counts, met.booleans);
  if (entries.length > MOST_GROUPS)
    entries = entries
      .filter(([value]) => counts.has(value))
      .sort(([a], [b]) => counts.get(b)! - counts.get(a)!);
  const marks = entries.slice(0, MOST_GROUPS).map(([value, label]) => ({ value, label }));
  const places = new Map(marks.map(({ value }, place) => [value, place]));
  const rarer = entries.slice(MOST_GROUPS).map(([value]) => value);
  return {
    marks,
    placeOf: (value) => places.get(String(value)) ?? -1,
    ...(!texts.hasForgotten &&
      !met.longTexts && { omitted: rarer.length, ...(rarer.length <= MOST_GROUPS && { rarer }) }),
  };
}
