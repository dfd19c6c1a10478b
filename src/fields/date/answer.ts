import type { AnswerType } from '../../engine/answer-type.ts';
import type { BrokenRule } from '../../engine/faults.ts';
import type { FieldOf } from '../../engine/form.ts';
import { tidy } from '../../engine/tidy.ts';

/** Year first is the one order that cannot be misread, so any separator will do there, and no other order. */
function readDate(text: string): string {
  return tidy(text).replace(
    /^(\d{4})[-/.・年](\d\d?)[-/.・月](\d\d?)(?!\d)日?/,
    (_, year: string, month: string, day: string) =>
      `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`,
  );
}

function isDate(text: string): boolean {
  // An ISO date parses as UTC, so the round trip does not depend on the machine's zone.
  return (
    /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) &&
    (new Date(text).toJSON() as string | null)?.slice(0, 10) === text
  );
}

export const SHORT_YEAR: BrokenRule = ['invalid', undefined, 'shortYear'];

/** ISO text sorts as time does. */
function checkBounds(
  value: string,
  { min, max }: FieldOf<'date' | 'time' | 'datetime'>,
): BrokenRule | undefined {
  // A browser's picker makes the year 0085 of “85”. A field that asks about such years says so with its bounds.
  if (/^0\d{3}/.test(value) && !(min ?? max)?.startsWith('0')) return SHORT_YEAR;
  if (min && value < min) return ['min', min];
  return max && value > max ? ['max', max] : undefined;
}

/** Read and written as UTC, so that no zone moves it. */
function inWords(instant: string, locale: string, timeStyle?: 'short'): string {
  return new Date(instant).toLocaleString(locale, { timeZone: 'UTC', dateStyle: 'long', timeStyle });
}

export const date: AnswerType<string, 'date'> = {
  schema: () => ({ type: 'string', format: 'date' }),
  read: (raw) => (typeof raw === 'string' ? readDate(raw) : raw),
  format: isDate,
  check: checkBounds,
  display: (value, _field, { locale }) => inWords(value, locale),
};

/** Takes `9:05`, `9.05`, `9h05`, `9時05分` and `9:05 pm`. Seconds are dropped only when they are zero. */
function readTime(text: string): string {
  return tidy(text).replace(
    /^(\d\d?)[:.h時](\d\d)分?(?::00(?:\.0+)?)?(?: ?([ap])\.?m\.?)?$/i,
    (whole, hour: string, minute: string, half?: string) => {
      if (half && Number(hour) > 12) return whole;
      const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
      return `${String(hours).padStart(2, '0')}:${minute}`;
    },
  );
}

const CLOCK = '([01]\\d|2[0-3]):[0-5]\\d';

// JSON Schema's `time` and `date-time` formats demand an offset, and these are times on a wall clock.
export const time: AnswerType<string, 'time'> = {
  schema: () => ({ type: 'string', pattern: `^${CLOCK}$` }),
  read: (raw) => (typeof raw === 'string' ? readTime(raw) : raw),
  check: checkBounds,
};

export const datetime: AnswerType<string, 'datetime'> = {
  schema: () => ({ type: 'string', pattern: `^\\d{4}-\\d\\d-\\d\\dT${CLOCK}$` }),
  read: (raw) =>
    typeof raw === 'string'
      ? readDate(raw).replace(
          /^(.{10})[T ](.*)/i,
          (_, day: string, clock: string) => `${day}T${readTime(clock)}`,
        )
      : raw,
  check: (value, field) => (isDate(value.slice(0, 10)) ? checkBounds(value, field) : ['invalid']),
  display: (value, _field, { locale }) => inWords(`${value}Z`, locale, 'short'),
};
