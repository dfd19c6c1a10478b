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
  return [...slots.values()]
    .filter((slot) => isAsked(slot) && !slot.instances?.length)
    .map((slot) => {
      const { path, field, value } = slot;
      return {
        path,
        label: labelOf(slot),
        text: value === undefined ? localised.messages.unanswered! : display(slot, value, localised),
        changeable: !field.locked && !field.value,
      };
    });
}
