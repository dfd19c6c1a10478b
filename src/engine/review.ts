import { display } from './display.ts';
import { labelOf } from './judge.ts';
import { isAsked } from './paging.ts';
import { fillCounted } from './plurals.ts';
import type { Slot, Verdict } from './verdict.ts';

export interface ReviewRow {
  path: string;
  label: string;
  text: string;
  changeable: boolean;
}

function answerInWords(slot: Slot, localised: Verdict['localised']): string {
  const { field, value } = slot;
  const { messages, locale } = localised;
  if (value === undefined) return messages.unanswered!;
  // Piped into an author's sentence, stars stay a bare number.
  return field.display === 'stars'
    ? fillCounted(messages.stars!, { number: value as number, total: field.max }, locale)
    : display(slot, value, localised);
}

/** Every question that was asked, with its answer in words. */
export function reviewRows({ slots, localised }: Verdict): ReviewRow[] {
  const asked = [...slots.values()].filter((slot) => isAsked(slot) && !slot.instances?.length);
  return asked.map((slot) => {
    const { path, field } = slot;
    const text = answerInWords(slot, localised);
    return { path, label: labelOf(slot), text, changeable: !field.locked && !field.value };
  });
}
