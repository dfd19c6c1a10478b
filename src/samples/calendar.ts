import type { Definition } from '../engine/form.ts';
import type { Random } from './random.ts';

const DAYS = 28;
const DAY_MS = 24 * 60 * 60 * 1000;

/** Turns a share of all the samples, from 0 to 1, into a time in the form's last four open weeks. Some days are busier. */
export function createCalendar({ opens, closes }: Definition, random: Random): (share: number) => number {
  const end = Math.min(Date.now(), closes ? Date.parse(closes) : Infinity);
  const opened = opens ? Date.parse(opens) : end;
  const span = Math.min(DAYS * DAY_MS, opened < end ? end - opened : Infinity);
  const weights = Array.from(
    { length: DAYS },
    (_, day) => (day % 7 > 4 ? 0.4 : 1) * (0.6 + day / DAYS + random()),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return (share) => {
    let [day, left] = [0, share * total];
    while (day < DAYS - 1 && left >= weights[day]!) left -= weights[day++]!;
    return Math.floor(end - span + ((day + left / weights[day]!) / DAYS) * span);
  };
}
