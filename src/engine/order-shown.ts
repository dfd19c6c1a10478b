import type { AnswerTypes } from './answer-type.ts';
import { groupMembers, isRepeat, type Field } from './form.ts';
import type { LocalisedForm } from './localised-form.ts';
import { isSlotOnPage } from './paging.ts';
import { optionsInOrder } from './shuffle.ts';
import type { Submission } from './submission.ts';
import type { Slot, Verdict } from './verdict.ts';

/** The first place at which each field was shown. The instances of a repeat share one order. */
function shownSlots({ slots }: Verdict): Map<Field, Slot> {
  const shown = new Map<Field, Slot>();
  for (const slot of slots.values()) if (slot.shown && !shown.has(slot.field)) shown.set(slot.field, slot);
  return shown;
}

/**
 * A submission's `order`, for a form that is already as the seed draws it. It lists only what the verdict shows or,
 * with no verdict, all that could be shown.
 */
export function orderShown(
  types: AnswerTypes,
  { form, unsplit = form.pages }: LocalisedForm,
  seed: string,
  verdict?: Verdict,
): Submission['order'] {
  const shown = verdict && shownSlots(verdict);
  const order = new Map<string, string[]>();
  const isSeen = (field: Field): boolean =>
    groupMembers(field)?.some(isSeen) ??
    (shown?.has(field) !== false && isSlotOnPage({ field, type: types[field.type] }));

  function listOf(field: Field, page: number): string[] {
    if (field.fields)
      return field.fields.filter((each) => isSeen(each) && !each.otherOf).map(({ key }) => key);
    const slot = shown?.get(field);
    const hidden = new Set(slot?.hiddenOptions);
    return optionsInOrder(field, slot?.page ?? page, seed).flatMap(({ value }) =>
      hidden.has(value) ? [] : value,
    );
  }

  function visit(fields: Field[], page: number, prefix: string): void {
    for (const field of fields.filter(isSeen)) {
      const name = prefix + field.key;
      if (field.shuffle) order.set(name, listOf(field, page));
      if (field.fields) visit(field.fields, page, isRepeat(field) ? `${name}.` : prefix);
    }
  }

  unsplit.forEach(({ fields }, page) => visit(fields, page, ''));
  const pages = unsplit.filter(({ fields }) => fields.some(isSeen));
  if (pages.some((page) => page.shuffle)) {
    // A field may have this key too.
    if (order.has('pages')) order.set('fields.pages', order.get('pages')!);
    order.set(
      'pages',
      pages.map(({ key }) => key),
    );
  }
  return order.size > 0 ? Object.fromEntries(order) : undefined;
}
