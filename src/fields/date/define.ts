import { isoDate, isoTime, parseMoment } from '../../syntax/readers/dates.ts';
import {
  checkBounds,
  questionKeys,
  uniqueKey,
  type DefinitionOf,
  type TypeCard,
} from '../../syntax/readers/field-keys.ts';
import { editedAs, scalar, type ValueReader } from '../../syntax/readers/values.ts';

/** `timeOfDay` completes a bare date. */
function localDateTime(timeOfDay: string): ValueReader<string> {
  const reader = scalar({ type: 'string' }, (typed, refuse, name) => {
    const moment = parseMoment(typed, refuse, name);
    if (!moment) return null;
    const local = `${moment.date}T${moment.time ?? timeOfDay}`;
    if (!moment.offset && !Number(moment.seconds)) return local;
    const message = `${name} cannot have seconds or a time zone, as answers have neither`;
    return refuse(message, `write \`${local}\``);
  });
  return editedAs({ kind: 'datetime' }, reader);
}

function cardOf(name: string, icon: string): TypeCard {
  return { name, category: 'Numbers and dates', icon, starter: { label: 'Your question' } };
}

function bounded(
  description: string,
  card: TypeCard,
  min: ValueReader<string>,
  max = min,
): DefinitionOf<'date'> {
  return {
    description,
    card,
    keys: {
      ...questionKeys,
      unique: uniqueKey,
      min: { value: min, description: 'The earliest answer.', label: 'Earliest', hint: '' },
      max: { value: max, description: 'The latest answer.', label: 'Latest', hint: '' },
    },
    check: checkBounds,
  };
}

export const date: DefinitionOf<'date'> = bounded(
  'A day in the calendar.',
  cardOf('Date', 'M4 6h16v14H4zM4 11h16M8 3v5M16 3v5'),
  isoDate,
);
export const time: DefinitionOf<'time'> = bounded(
  'A time of day.',
  cardOf('Time', 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2'),
  isoTime,
);
export const datetime: DefinitionOf<'datetime'> = {
  ...bounded(
    'A day and a time, with no time zone.',
    cardOf(
      'Date and time',
      'M10 19H3V5h15v4M3 9h15M7 3v3M14 3v3M17 12a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM17 15v2l1.5 1',
    ),
    localDateTime('00:00'),
    localDateTime('23:59'),
  ),
  synonyms: ['datetime-local'],
};
