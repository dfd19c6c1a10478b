import type { Slot } from '../../engine/verdict.ts';
import { boxesOf, findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Says whether it had to take back a choice, which the person could no longer undo. */
function hideOptions(box: HTMLElement, { hiddenOptions = [], shown }: Slot): boolean {
  let withdrew = false;
  for (const control of findAll<HTMLInputElement | HTMLOptionElement>(box, 'input,option')) {
    const hidden = hiddenOptions.includes(control.value);
    const isOption = control instanceof HTMLOptionElement;
    (isOption ? control : control.parentElement!).hidden = hidden;
    // Safari lists hidden options all the same.
    if (isOption) control.disabled = hidden;
    if (!hidden || !shown || !control.matches(':checked')) continue;
    if (isOption) (control.parentElement as HTMLSelectElement).value = '';
    else control.checked = false;
    withdrew = true;
  }
  return withdrew;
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
