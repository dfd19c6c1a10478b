import { topKey } from '../../engine/paths.ts';
import { rejudgerOf } from '../../engine/rejudge.ts';
import { boxesOf, readControls, slotAround } from '../controls.ts';
import { dropCssConditions } from '../css-conditions.ts';
import type { Boxes, Feature } from '../live-form.ts';

/** In a long form, an edit reads one answer, and judges and paints only what depends on it. */
export const incremental: Feature = (live) => {
  dropCssConditions(live);
  const rejudge = rejudgerOf(live.data);
  let boxes: Boxes;
  live.onUpdate((changed) => {
    if (!changed) boxes = boxesOf(live.root);
  });

  live.edited = (control) => {
    const slot = slotAround(live, control);
    // A site's script may send the event from the form or a group, for any number of controls.
    if (!slot || slot.field.fields) {
      live.update();
      return;
    }
    const key = topKey(slot.path);
    const slots = rejudge(live.verdict, key, readControls(boxes.get(key)!)[key]);
    live.emit('askwell:update', new Map(slots.map(({ path }) => [path, boxes.get(path)!])));
  };

  // A script may have set a control without an event, and a question that this reveals may be at fault.
  live.on('submit', () => live.update());
};
