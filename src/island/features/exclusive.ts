import { controlsOf, slotAround } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Ticking "None of these" clears the rest, and ticking another clears it. */
export const exclusive: Feature = (live) => {
  live.on('input', (event) => {
    const ticked = event.target as HTMLInputElement;
    const options = ticked.checked && slotAround(live, ticked)?.field.options;
    if (!options) return;
    const isExclusive = ({ value }: HTMLInputElement): boolean =>
      options.some((option) => option.exclusive && option.value === value);
    for (const other of controlsOf(ticked.closest('[data-field]')!)) {
      if (other !== ticked && (isExclusive(ticked) || isExclusive(other))) other.checked = false;
    }
  });
};
