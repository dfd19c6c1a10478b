import { keysOf } from '../../engine/expression.ts';
import { hasContent } from '../../engine/input.ts';
import { isSlotOnPage } from '../../engine/paging.ts';
import { own } from '../../engine/submission.ts';
import { findSlot, type Slot, type Verdict } from '../../engine/verdict.ts';

function isFilled({ field, scope }: Slot): boolean {
  return hasContent(own(scope.input, field.key));
}

export function isWithin(slot: Slot | undefined, around: Set<Slot>): boolean {
  return !!slot && (around.has(slot) || isWithin(slot.parent, around));
}

function namesAny({ field, scope }: Slot, slots: Set<Slot | undefined>): boolean {
  const keys = [field, ...(field.options ?? [])].flatMap(({ when }) => (when ? keysOf(when) : []));
  return keys.some((key) => slots.has(findSlot(scope, key)));
}

/** The fields of a posted page that its answers call for, but that the person cannot have seen in full. */
export function newlyDue({ slots }: Verdict, unseen: string[]): Set<Slot> {
  const due = new Set<Slot>();
  const flipped = new Set<Slot>();
  for (const name of unseen) {
    const [path = '', index] = name.replace(/^!/, '').split(':');
    const slot = slots.get(path);
    if (!slot || !isSlotOnPage(slot)) continue;
    const option = slot.field.options?.[Number(index)];
    if (name.startsWith('!')) {
      if (!slot.shown) flipped.add(slot);
    } else if (slot.shown && !(option && slot.hiddenOptions?.includes(option.value))) {
      due.add(slot);
      flipped.add(slot);
    }
  }

  // The page's style took those fields as they were rendered, so it may have hidden what follows from them.
  const [{ page } = { page: -1 }] = flipped;
  const misjudged = new Set<Slot>();
  for (const slot of slots.values()) {
    if (slot.page !== page) continue;
    const follows = namesAny(slot, misjudged);
    if (follows && slot.shown && isSlotOnPage(slot) && !isFilled(slot)) due.add(slot);
    if (follows) flipped.add(slot);
    if (isFilled(slot) && isWithin(slot, flipped)) misjudged.add(slot);
  }
  return due;
}
