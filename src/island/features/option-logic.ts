import type { Slot } from '../../engine/verdict.ts';
import { boxesOf, findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Clears a choice that it hides, as the person could not. Says whether it did. */
function hideOptions(box: HTMLElement, { hiddenOptions = [], shown }: Slot): boolean {
  let hasCleared = false;
  for (const control of findAll<HTMLInputElement | HTMLOptionElement>(box, 'input[name],option')) {
    const hidden = hiddenOptions.includes(control.value);
    const isOption = control instanceof HTMLOptionElement;
    const item = isOption ? control : control.parentElement!;
    item.hidden = hidden;
    // Safari lists hidden options all the same.
    if (isOption) control.disabled = hidden;
    if (!hidden || !shown || !control.matches(':checked')) continue;
    if (isOption) (control.parentElement as HTMLSelectElement).value = '';
    else control.checked = false;
    hasCleared = true;
  }
  return hasCleared;
}

export const optionLogic: Feature = (live) => {
  live.onUpdate((changed) => {
    for (const [path, box] of changed ?? boxesOf(live.root)) {
      const slot = live.verdict.slots.get(path)!;
      if (slot.hiddenOptions && hideOptions(box, slot)) {
        live.update();
        return;
      }
    }
  });
};
