import { display } from './display.ts';
import { piped } from './judge.ts';
import { isOnPage } from './paging.ts';
import type { Verdict } from './verdict.ts';

export interface ReviewRow {
  path: string;
  label: string;
  text: string;
  changeable: boolean;
}

/** Every question that was asked, with its answer in words. */
export function reviewRows({ slots, engine, localised }: Verdict): ReviewRow[] {
  return [...slots.values()]
    .filter(
      ({ shown, field, instances }) =>
        shown && engine.types[field.type] && isOnPage(field) && !instances?.length,
    )
    .map(({ path, field, scope, value }) => ({
      path,
      label: scope.title + piped(field.label, scope),
      text: value === undefined ? localised.messages.unanswered! : display(field, value, localised),
      changeable: !field.locked && !field.value,
    }));
}
