import { display } from './display.ts';
import { labelOf } from './judge.ts';
import { isAsked } from './paging.ts';
import type { Verdict } from './verdict.ts';

export interface ReviewRow {
  path: string;
  label: string;
  text: string;
  changeable: boolean;
}

/** Every question that was asked, with its answer in words. */
export function reviewRows({ slots, localised }: Verdict): ReviewRow[] {
  const asked = [...slots.values()].filter((slot) => isAsked(slot) && !slot.instances?.length);
  return asked.map((slot) => {
    const { path, field, value } = slot;
    const text = value === undefined ? localised.messages.unanswered! : display(slot, value, localised);
    return { path, label: labelOf(slot), text, changeable: !field.locked && !field.value };
  });
}
