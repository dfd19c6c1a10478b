import type { NumberStyle } from '../engine/edition.ts';
import { listOf, type Input } from '../engine/input.ts';
import { readSlot } from '../engine/judge.ts';
import { topKey } from '../engine/paths.ts';
import { own } from '../engine/submission.ts';
import { boxesOf, controlsOf, readControls, setControl } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Writes only the fields that differ, so the caret stays where the person is typing. */
export function fill(live: LiveForm, input: Input, numbers: NumberStyle = live.data.numbers): void {
  const { root, data } = live;
  const held = readControls(root);
  const differs = (key: string): boolean =>
    JSON.stringify(own(held, key)) !== JSON.stringify(own(input, key));
  const changed = new Set([...Object.keys(held), ...Object.keys(input)].filter(differs));
  const slots = [...live.judge(input).slots.values()].filter(({ path }) => changed.has(topKey(path)));
  // Repeats and files first make the controls that these answers need.
  live.emit('askwell:fill', slots);
  const boxes = boxesOf(root);
  for (const slot of slots) {
    const { path, field } = slot;
    if (field.fields || field.type === 'file') continue;
    const value = readSlot(slot, { ...data, numbers }) ?? (field.locked && field.default);
    for (const control of controlsOf(boxes.get(path)!)) {
      // The rest of the name is `.row` in a matrix, and `[place]` in a ranking.
      const part = control.name.slice(path.length).replace(/^\.|^\[(\d+)]$/, '$1');
      const texts = listOf(part ? own(value as Input | undefined, part) : value).flatMap((item) => {
        if (typeof item === 'number') return String(item).replace('.', data.numbers.decimal);
        return typeof item === 'object' ? [] : (item as string | boolean).toString();
      });
      setControl(control, texts);
    }
  }
  live.update();
}
