import type { BrokenRule } from '../../engine/faults.ts';
import type { FieldOf } from '../../engine/form.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import type { Wording } from '../traits.ts';

type Moment = FieldOf<'date' | 'time' | 'datetime'>;

const USUAL_EXAMPLES = { date: '2030-03-27', time: '14:30', datetime: '2030-03-27T14:30' };

/** A moment that the field takes, as it is typed. */
export function exampleFor({ type, min, max }: Moment): string {
  const usual = USUAL_EXAMPLES[type];
  return (max && usual > max ? max : min && usual < min ? min : usual).replace('T', ' ');
}

/** In the calendar that answers are typed in, and as UTC, so that no zone moves it. */
function inWords(bound: string, { type }: Moment, locale: string): string {
  const instant = { date: bound, time: `1970-01-01T${bound}Z`, datetime: `${bound}Z` }[type];
  return new Date(instant).toLocaleString(locale, {
    timeZone: 'UTC',
    calendar: 'gregory',
    numberingSystem: 'latn',
    dateStyle: type === 'time' ? undefined : 'long',
    timeStyle: type === 'date' ? undefined : 'short',
  });
}

export function momentWording(field: Moment, { locale }: LocalisedForm, [code]: BrokenRule): Wording {
  const bound = code === 'min' || code === 'max' ? field[code] : undefined;
  return { example: exampleFor(field), limit: bound && inWords(bound, field, locale) };
}
