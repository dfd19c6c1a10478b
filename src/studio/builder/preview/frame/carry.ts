/** Takes the answers and the page from one rendering of a form to the next. */
import type { Input } from '../../../../engine/input.ts';
import { own } from '../../../../engine/submission.ts';
import { readControls } from '../../../../island/controls.ts';
import type { LiveForm } from '../../../../island/live-form.ts';
import type { Carried } from '../protocol.ts';

/** `untouched` is what the controls held at the start. */
export function carriedFrom(live: LiveForm, untouched: Input): Carried {
  const now = readControls(live.root);
  const keys = [...new Set([...Object.keys(now), ...Object.keys(untouched)])].filter(
    (key) => JSON.stringify(own(now, key)) !== JSON.stringify(own(untouched, key)),
  );
  const step = live.steps?.current ?? 0;
  return {
    input: Object.fromEntries(keys.map((key) => [key, own(now, key)])),
    types: new Map(keys.map((key) => [key, live.verdict.slots.get(key)?.field.type])),
    numbers: live.data.numbers,
    step,
    pageKey: live.data.form.pages[step]?.key,
    seed: live.seed,
    isSent: !!live.sent || !!live.pending,
  };
}

export function carryInto(live: LiveForm, carried: Carried): void {
  const { input, types, numbers, step, pageKey, seed, isSent } = carried;
  // An answer to a question that has become another kind may not fit its controls.
  const fitting = Object.entries(input).filter(
    ([key]) => live.verdict.slots.get(key)?.field.type === types.get(key),
  );
  live.seed = seed ?? live.seed;
  live.fill({ ...live.data.opening, ...Object.fromEntries(fitting) }, numbers);
  const moved = live.data.form.pages.findIndex(({ key }) => key === pageKey);
  live.steps?.turnTo(moved < 0 ? step : moved);
  if (isSent) void live.submit();
}
