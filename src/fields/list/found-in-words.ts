import { keysOf } from '../../engine/expression.ts';
import { everyField, type Field } from '../../engine/form.ts';
import { fillIn, type LocalisedForm } from '../../engine/localised-form.ts';
import { isSlotOnPage } from '../../engine/paging.ts';
import { PIPE } from '../../engine/pipe.ts';
import { fillCounted } from '../../engine/plurals.ts';
import { listOfRows, type Filter } from './option-list.ts';
import { findOption, type Found } from './rows.ts';

/** The label of the question that narrows a list by this column, if the person is asked it. */
function parentLabel(
  { optionsFrom }: Field,
  column: string | undefined,
  { form }: LocalisedForm,
): string | undefined {
  const rule = optionsFrom!.match?.find((match) => match.column === column)?.rule;
  const [key] = rule ? keysOf(rule) : [];
  return everyField(form.pages)
    .find((field) => field.key === key && field.label && !field.value && isSlotOnPage({ field }))
    ?.label.replace(PIPE, '…');
}

/** Why a text means no option, where an earlier answer is the cause: it is missing, or the option is another's. */
export function whyNotOffered(
  field: Field,
  filter: Filter,
  localised: LocalisedForm,
  text = '',
): string | undefined {
  const { messages } = localised;
  const list = listOfRows(field.optionsFrom!);
  const [unanswered] = filter.find(([, texts]) => texts.join() === '') ?? [];
  const awaited = parentLabel(field, unanswered, localised);
  if (awaited && !list.offersAny(filter)) return fillIn(messages.answerFirst!, { label: awaited });
  const option = text && findOption(field, text);
  if (!option || list.rowOf(option.value, []) === undefined) return undefined;
  const [column] = filter.find((part) => list.rowMeant(text, [part]) === undefined) ?? [];
  const label = parentLabel(field, column, localised);
  return label && fillIn(messages.otherParent!, { name: option.label, label });
}

/** What a person is told of a search, on the page or aloud. */
export function foundInWords(
  found: Found,
  field: Field,
  filter: Filter,
  localised: LocalisedForm,
  text?: string,
): string {
  const { messages, locale } = localised;
  const { total, areNear } = found;
  const shown = found.shown;
  if (areNear) return messages.nearMatches!;
  if (total > 0) {
    const numbers = { number: total, limit: shown };
    return fillCounted(shown < total ? messages.someMatches! : messages.matches!, numbers, locale);
  }
  return whyNotOffered(field, filter, localised, text) ?? messages.noMatches!;
}
