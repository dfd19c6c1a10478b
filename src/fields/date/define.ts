import { isoDate, isoTime, parseMoment } from '../../syntax/readers/dates.ts';
import { checkBounds, questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { scalar, type ValueReader } from '../../syntax/readers/values.ts';

/** `timeOfDay` completes a bare date. */
function localDateTime(timeOfDay: string): ValueReader<string> {
  return scalar({ type: 'string' }, (typed, refuse, name) => {
    const moment = parseMoment(typed, refuse, name);
    if (!moment) return null;
    const local = `${moment.date}T${moment.time ?? timeOfDay}`;
    if (!moment.offset && !Number(moment.seconds)) return local;
    const message = `${name} cannot have seconds or a time zone, as answers have neither`;
    return refuse(message, `write \`${local}\``);
  });
}

function bounded(description: string, min: ValueReader<string>, max = min): DefinitionOf<'date'> {
  return {
    description,
    keys: {
      ...questionKeys,
      min: { value: min, description: 'The earliest answer.' },
      max: { value: max, description: 'The latest answer.' },
    },
    check: checkBounds,
  };
}

export const date: DefinitionOf<'date'> = bounded('A day in the calendar.', isoDate);
export const time: DefinitionOf<'time'> = bounded('A time of day.', isoTime);
export const datetime: DefinitionOf<'datetime'> = {
  ...bounded('A day and a time, with no time zone.', localDateTime('00:00'), localDateTime('23:59')),
  synonyms: ['datetime-local'],
};
