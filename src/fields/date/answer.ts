import type { AnswerType } from '../../engine/answer-type.ts';
import type { Breach } from '../../engine/faults.ts';
import type { Field } from '../../engine/form.ts';
import { plainDigits } from '../number/parse.ts';

/** Year first is the one order that cannot be misread, so any separator will do there, and no other order. */
function readDate(text: string): string {
  return plainDigits(text).replace(
    /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/,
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

/** ISO text sorts as time does. */
function checkBounds(value: string, { min, max }: Field): Breach | undefined {
  if (min && value < min) return ['min', min];
  return max && value > max ? ['max', max] : undefined;
}

export const date: AnswerType<string> = {
  schema: () => ({ type: 'string', format: 'date' }),
  read: (raw) => (typeof raw === 'string' ? readDate(raw) : raw),
  format: isDate,
  check: checkBounds,
};
