import { checkBounds, questionKeys, type FieldDefinition } from '../../definition/field-type.ts';
import { scalar, type Value } from '../../definition/values.ts';
import { code } from '../../definition/wording.ts';

/** Only a date that starts with its year reads the same in every country. */
const isoDate: Value<string> = scalar({ type: 'string', format: 'date' }, (typed, refuse, name) => {
  const parts = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(typed)?.slice(1);
  if (!parts) {
    return refuse(
      `${name} must be a date, not ${code(typed)}`,
      'write year, month and day, such as `2027-03-01`',
    );
  }
  const iso = parts.map((part) => part.padStart(2, '0')).join('-');
  // `Date` rolls 30 February over into March, and gives null for month 13.
  if ((new Date(iso).toJSON() as string | null)?.startsWith(iso)) return iso;
  return refuse(`${code(typed)} is not in the calendar`, 'check the month and the day, in that order');
});

export const date: FieldDefinition = {
  description: 'A day in the calendar.',
  keys: {
    ...questionKeys,
    min: { value: isoDate, description: 'The earliest date.' },
    max: { value: isoDate, description: 'The latest date.' },
  },
  check: checkBounds,
};
