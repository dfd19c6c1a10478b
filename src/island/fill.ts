import type { NumberStyle } from '../engine/localised-form.ts';
import { controlTexts, hasContent, isBlank, listOf, type Input } from '../engine/input.ts';
import { topKey } from '../engine/paths.ts';
import { own } from '../engine/submission.ts';
import { ANSWER_PARTS, GIVEN_ANSWERS } from '../engine/uses.ts';
import { boxesOf, controlsOf, readControls, setControl } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Writes only the fields that differ, so the caret stays where the person is typing. */
export function fill(live: LiveForm, input: Input, numbers: NumberStyle = live.data.numbers): void {
  const { root, data } = live;
  const current = readControls(root);
  // The same text may be another number in another language.
  const differs = (key: string): boolean =>
    numbers.decimal !== data.numbers.decimal ||
    JSON.stringify(own(current, key)) !== JSON.stringify(own(input, key));
  const changed = new Set([...Object.keys(current), ...Object.keys(input)].filter(differs));
  const slots = [...live.judge(input).slots.values()].filter(({ path }) => changed.has(topKey(path)));
  // Repeats and files first make the controls that these answers need.
  live.emit('askwell:fill', slots);
  const boxes = boxesOf(root);
  for (const { path, field, type, scope } of slots) {
    if (field.fields || type?.hasOwnFill) continue;
    const read = (raw: unknown): unknown =>
      isBlank(raw) ? undefined : type?.read(raw, field, { ...data, numbers });
    const raw = own(scope.input, field.key);
    const whole = read(raw) ?? (GIVEN_ANSWERS ? field.locked && field.default : undefined);
    for (const control of controlsOf(boxes.get(path)!)) {
      let value: unknown = whole;
      if (ANSWER_PARTS) {
        // The rest of the name is `.row` in a matrix, and `[place]` in a ranking.
        const [, row, place] = /^\.(.+)|^\[(\d+)]$/s.exec(control.name.slice(path.length)) ?? [];
        if (row) value = own(whole as Input | undefined, row);
        // Each place is read alone, as reading the whole list closes its gaps.
        if (place) value = read(listOf(raw ?? whole)[Number(place)]);
      }
      setControl(control, controlTexts(value, data.numbers));
    }
  }
  live.update();
}

function heldFromLink(live: LiveForm): Input {
  const hidden = Object.entries(readControls(live.root)).filter(
    ([key, raw]) => live.verdict.slots.get(key)?.type?.isFromLink && hasContent(raw),
  );
  return Object.fromEntries(hidden);
}

/** Leaves alone the hidden fields that have a value, which came from the link or the site's script. */
export function fillVisible(live: LiveForm, input: Input): void {
  const held = GIVEN_ANSWERS ? heldFromLink(live) : undefined;
  live.fill({ ...input, ...held });
}
