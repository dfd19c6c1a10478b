import { keysOf } from '../../engine/expression.ts';
import { everyField, type Field } from '../../engine/form.ts';
import { fillIn, type LocalisedForm } from '../../engine/localised-form.ts';
import { isSlotOnPage } from '../../engine/paging.ts';
import { PIPE } from '../../engine/pipe.ts';
import { fillCounted } from '../../engine/plurals.ts';
import type { Filter } from './option-list.ts';
import type { Found } from './rows.ts';

/** The question that a list waits for, if one with no answer narrows it. */
function awaited({ optionsFrom }: Field, filter: Filter, { form }: LocalisedForm): Field | undefined {
  const [column] = filter.find(([, texts]) => texts.join() === '') ?? [];
  const rule = optionsFrom!.match?.find((match) => match.column === column)?.rule;
  const [key] = rule ? keysOf(rule) : [];
  return everyField(form.pages).find(
    (field) => field.key === key && field.label && !field.value && isSlotOnPage({ field }),
  );
}

/** What a person is told of a search, on the page or aloud. */
export function foundInWords(found: Found, field: Field, filter: Filter, localised: LocalisedForm): string {
  const { messages, locale } = localised;
  const { total, areNear } = found;
  const shown = found.shown;
  if (areNear) return messages.nearMatches!;
  if (total > 0) {
    const numbers = { number: total, limit: shown };
    return fillCounted(shown < total ? messages.someMatches! : messages.matches!, numbers, locale);
  }
  const earlier = awaited(field, filter, localised);
  return earlier
    ? fillIn(messages.answerFirst!, { label: earlier.label.replace(PIPE, '…') })
    : messages.noMatches!;
}
