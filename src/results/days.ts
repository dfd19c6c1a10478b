/** Whose days a filter and a chart mean. Without a zone, they are those of UTC. */
import { Temporal } from 'temporal-polyfill';
import { readZone } from '../definition/schedule.ts';
import { Refusal } from '../errors/refusal.ts';

const EARLIEST = '0000-01-01T00:00:00.000Z';
const LATEST = '9999-12-31T23:59:59.999Z';

export function parseZone(typed: string): string {
  return readZone(typed, (message, fix): never => {
    throw new Refusal(
      400,
      `The filter “timezone” names an ${message}: ${fix}${fix.endsWith('?') ? '' : '.'}`,
    );
  });
}

/** Instants are compared as text, which holds only for years of four digits. */
function asText(epochMs: number): string {
  return new Date(Math.min(Math.max(epochMs, Date.parse(EARLIEST)), Date.parse(LATEST))).toISOString();
}

/** The first and the last instant of the days, both included. */
export function periodOf(filter: { from?: string; to?: string; timezone?: string }): {
  earliest: string;
  latest: string;
} {
  const { from, to, timezone = 'UTC' } = filter;
  const startOf = (day: string, days: number): number =>
    Temporal.PlainDate.from(day).add({ days }).toZonedDateTime(timezone).epochMilliseconds;
  return {
    earliest: from ? asText(startOf(from, 0)) : EARLIEST,
    latest: to ? asText(startOf(to, 1) - 1) : LATEST,
  };
}

const calendars = new Map<string, Intl.DateTimeFormat>();

/** Such as `2030-03-27`. */
export function dayOf(epochMs: number, timezone = 'UTC'): string {
  if (timezone === 'UTC') return new Date(epochMs).toISOString().slice(0, 10);
  // Swedish writes a date as ISO does.
  if (!calendars.has(timezone))
    calendars.set(timezone, new Intl.DateTimeFormat('sv', { timeZone: timezone }));
  return calendars.get(timezone)!.format(epochMs);
}
