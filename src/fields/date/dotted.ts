/** Dates with dots, as people type them where there is no picker. A page's script has one, so only the server reads these. */
import type { AnswerType } from '../../engine/answer-type.ts';
import { tidy } from '../../engine/tidy.ts';

const DAY_FIRST = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4})(?![\d.])/;
const YEAR_FIRST = /^(\d{4})\. ?(\d\d?)\. ?(\d\d?)(?!\d)\.?/;
/** Their readers may put the month first, even with dots. */
const MONTH_FIRST_LOCALES = /^en(-(US|CA|PH))?$/;

function yearFirst(text: string, locale: string): string {
  return text
    .replace(YEAR_FIRST, '$1-$2-$3')
    .replace(DAY_FIRST, (whole, day: string, month: string, year: string) => {
      const isAmbiguous =
        MONTH_FIRST_LOCALES.test(locale) && Number(day) <= 12 && Number(day) !== Number(month);
      return isAmbiguous ? whole : `${year}-${month}-${day}`;
    });
}

export function withDottedDates<Type extends 'date' | 'datetime'>(
  type: AnswerType<string, Type>,
): AnswerType<string, Type> {
  return {
    ...type,
    read: (raw, field, localised) =>
      type.read(typeof raw === 'string' ? yearFirst(tidy(raw), localised.locale) : raw, field, localised),
  };
}
