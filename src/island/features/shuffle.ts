import { isSeed, newSeed, optionsInOrder } from '../../engine/shuffle.ts';
import type { Slot } from '../../engine/verdict.ts';
import { findAll, slotAround } from '../controls.ts';
import type { Feature } from '../live-form.ts';
import { setInAction } from '../action-query.ts';

/** An item is an `<option>`, the label around a control, or a row of a matrix. */
function valueOf(item: Element, { field, path }: Slot): string {
  const control = (item.querySelector('input') ?? item) as HTMLInputElement;
  return field.rows ? control.name.slice(`${path}.`.length) : control.value;
}

function arrange(list: HTMLSelectElement, slot: Slot, seed: string): void {
  const places = new Map(
    optionsInOrder(slot.field, slot.page, seed).map(({ value }, place) => [value, place]),
  );
  // A dropdown's prompt is no option, and stays first.
  const placeOf = (item: Element): number => places.get(valueOf(item, slot)) ?? -1;
  const items = [...list.children].sort((a, b) => placeOf(a) - placeOf(b));
  if (items.every((item, place) => item === list.children[place])) return;
  // Moving things loses a dropdown's choice, and the focus.
  const { value } = list;
  const focused = list.querySelector<HTMLElement>(':focus');
  list.append(...items);
  list.value = value;
  focused?.focus();
}

/** Keeps every list in the order of the seed, which is the draft's, else the server's, else a new one. */
export const shuffle: Feature = (live) => {
  const { root, data } = live;
  const arrangedBy = new WeakMap<Element, string>();
  let seed = data.seed ?? newSeed();

  live.onUpdate((changed) => {
    if (changed) return;
    if (isSeed(live.seed)) seed = live.seed;
    live.seed = seed;
    setInAction(live, 'seed', seed);
    for (const list of findAll<HTMLSelectElement>(root, '[data-shuffle]')) {
      if (arrangedBy.get(list) !== seed) arrange(list, slotAround(live, list)!, seed);
      arrangedBy.set(list, seed);
    }
  });
};
