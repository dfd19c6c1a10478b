/** When a form takes submissions. */
import { Temporal } from 'temporal-polyfill';
import type { Definition } from '../engine/form.ts';
import { parseMoment, type Moment } from '../syntax/readers/dates.ts';
import type { Report } from '../syntax/report.ts';
import { editedAs, scalar } from '../syntax/readers/values.ts';
import { code, guess } from '../syntax/phrases.ts';

export interface WrittenSchedule {
  opens: Moment;
  closes: Moment;
  timezone: string;
}

export const moment = editedAs({ kind: 'moment' }, scalar({ type: 'string' }, parseMoment));

export function zoneNamed(name: string): string | undefined {
  // Abbreviations are ambiguous (`IST`), and offsets know nothing of summer time.
  if (!/^(UTC|GMT|[a-z]+\/[\w/+-]+)$/i.test(name)) return undefined;
  try {
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    return undefined;
  }
}

/** The zone as IANA spells it, or else what `refuse` gives. */
export function readZone<T>(typed: string, refuse: (message: string, fix: string) => T): string | T {
  const name = typed.replaceAll(' ', '_');
  const zone = zoneNamed(name);
  if (zone) return zone;
  const zones = Intl.supportedValuesOf('timeZone');
  const likely =
    zones.find((each) => each.toLowerCase().endsWith(`/${name.toLowerCase()}`)) ?? guess(name, zones);
  const fix = likely ? `did you mean ${code(likely)}?` : 'use an IANA name, such as `Europe/Lisbon`';
  return refuse(`unknown time zone ${code(typed)}`, fix);
}

const zoneName = scalar<string>({ type: 'string' }, readZone);

export const timezone = editedAs({ kind: 'timezone' }, zoneName);

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const DURATION =
  /^(\d{1,6}) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)$/i;

const lengthOfTime = scalar({ type: ['string', 'integer'] }, (typed, refuse, name) => {
  if (typed === '0') return 0;
  const [, amount, unit] = DURATION.exec(typed) ?? [];
  if (unit) return Number(amount) * SECONDS_IN[unit[0]!.toLowerCase() as keyof typeof SECONDS_IN];
  const fix = 'write `0`, or a whole number with its unit, such as `30m`, `2h` or `7d`';
  return refuse(`${name} cannot be ${code(typed)}`, fix);
});

/** In seconds. */
export const duration = editedAs({ kind: 'duration' }, lengthOfTime);

/** A bare date stands for the start of the day that is `days` after it. */
function instantOf({ date, time, seconds = '00', offset }: Moment, zone: string, days: number): number {
  if (!time) return Temporal.PlainDate.from(date).add({ days }).toZonedDateTime(zone).epochMilliseconds;
  const local = `${date}T${time}:${seconds}`;
  const exact = offset
    ? Temporal.Instant.from(local + offset)
    : Temporal.PlainDateTime.from(local).toZonedDateTime(zone);
  return exact.epochMilliseconds;
}

export function scheduleOf(
  written: Partial<WrittenSchedule>,
  report: Report,
): Pick<Definition, keyof WrittenSchedule> {
  const zone = written.timezone ?? 'UTC';
  const opens = written.opens && new Date(instantOf(written.opens, zone, 0));
  const closes = written.closes && new Date(instantOf(written.closes, zone, 1));
  if (opens && closes && opens >= closes) {
    const message = '`closes` is not after `opens`, so the form is never open';
    report.error(report.placeOf(written, 'closes'), message, 'swap them, or change one');
  }
  return { opens: opens?.toISOString(), closes: closes?.toISOString(), timezone: written.timezone };
}
