import { REQUIRED_RULES } from '../../engine/uses.ts';
import { boxesOf } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Shows and hides questions. A hidden one keeps what was typed, in case it comes back, but is not sent. */
export const logic: Feature = (live) => {
  live.onUpdate((changed) => {
    for (const [path, box] of changed ?? boxesOf(live.root)) {
      const { field, shown, required } = live.verdict.slots.get(path)!;
      if (field.when || field.options) box.hidden = !shown;
      if (REQUIRED_RULES && typeof field.required === 'object')
        box.querySelector('.aw-maybe')?.toggleAttribute('hidden', required);
    }
  });
};
