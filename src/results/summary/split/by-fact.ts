/** Splits by what every submission has: its language, channel, version or time. */
import { CHANNELS, type Channel } from '../../../engine/submission.ts';
import { eachValue, partition } from '../../blocks/column.ts';
import type { Series } from '../figures.ts';
import { calendarOf, PERIODS, seriesOf } from '../periods.ts';
import { byCount, increase } from '../tally.ts';
import { MOST_GROUPS, survey, type Grouping, type Sources } from './grouping.ts';

interface Fact {
  column: 'locale' | 'channel' | 'version';
  filterKey: 'language' | 'channel' | 'version';
  /** These come first, and any others after them, the commonest first. */
  order: readonly string[];
  labelOf(value: string): string;
}

async function byFact(sources: Sources, fact: Fact): Promise<Grouping> {
  const counts = new Map<string, number>();
  for await (const { block, counted } of survey(sources))
    eachValue<string>(block.facts[fact.column], counted, (value, times) => increase(counts, value, times));
  const commonest = [...counts].sort(byCount).map(([value]) => value);
  const values = [...new Set([...fact.order.filter((value) => counts.has(value)), ...commonest])];
  return {
    groups: values
      .slice(0, MOST_GROUPS)
      .map((key) => ({ key, label: fact.labelOf(key), filter: { [fact.filterKey]: key } })),
    omitted: Math.max(0, values.length - MOST_GROUPS),
    divide: (block, rows) => partition<string, string>(block.facts[fact.column], rows, (value) => [value]),
  };
}

export function byLanguage(sources: Sources): Promise<Grouping> {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const labelOf = (tag: string): string => names.of(tag) ?? tag;
  return byFact(sources, { column: 'locale', filterKey: 'language', order: [], labelOf });
}

export const CHANNEL_NAMES: Record<Channel, string> = {
  page: 'On the page',
  agent: 'By an agent',
  api: 'By API',
};

export function byChannel(sources: Sources): Promise<Grouping> {
  const labelOf = (channel: string): string => CHANNEL_NAMES[channel as Channel];
  return byFact(sources, { column: 'channel', filterKey: 'channel', order: CHANNELS, labelOf });
}

export function byFormVersion(sources: Sources): Promise<Grouping> {
  const order = [...sources.versions.keys()];
  const labelOf = (version: string): string => (version === order[0] ? `${version} (latest)` : version);
  return byFact(sources, { column: 'version', filterKey: 'version', order, labelOf });
}

function periodLabel(from: string, unit: Series['unit']): string {
  if (unit === 'year') return from.slice(0, 4);
  const day = unit === 'month' ? undefined : 'numeric';
  const date = new Date(from).toLocaleDateString('en-GB', {
    year: 'numeric',
    month: 'short',
    day,
    timeZone: 'UTC',
  });
  return unit === 'week' ? `Week of ${date}` : date;
}

/** Without a unit, the finest that leaves nothing out. */
export async function byTime(sources: Sources, chosen?: Series['unit']): Promise<Grouping> {
  const { from: first, to: last, timezone } = sources.passes.filter;
  const dayOf = calendarOf(timezone);
  const days = new Map<string, number>();
  for await (const { block, counted } of survey(sources))
    eachValue(block.facts.quarter, counted, (quarter, times) => increase(days, dayOf(quarter), times));
  const { unit, periods } = seriesOf(days, chosen);
  const starts = new Map(days.keys().map((day) => [day, PERIODS[unit](day)[0]]));
  return {
    unit,
    groups: periods.map(({ from, to }) => ({
      key: from,
      label: periodLabel(from, unit),
      start: from,
      filter: { from: first && first > from ? first : from, to: last && last < to ? last : to },
    })),
    omitted: new Set(starts.values().filter((start) => start < periods[0]!.from)).size,
    divide: (block, rows) =>
      partition(block.facts.quarter, rows, (quarter) => [starts.get(dayOf(quarter)) ?? '']),
  };
}
