/** Earlier answers, in a form that may have changed since they were given. */
import type { Input } from '../../engine/input.ts';
import { judge } from '../../engine/judge.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { openingInput } from '../../engine/opening.ts';
import { isAsked } from '../../engine/paging.ts';
import { topKey } from '../../engine/paths.ts';
import { own } from '../../engine/submission.ts';
import type { Slot, Verdict } from '../../engine/verdict.ts';

export interface CarriedOver {
  /** For the form as it is now. A question that the person has not met has its default. */
  input: Input;
  /** The answers that they gave and that it no longer asks for or accepts, by top-level key. */
  dropped: Input;
}

function isDropped(before: Slot, now: Slot | undefined): boolean {
  if (!isAsked(before) || before.instances || before.field.value) return false;
  // What was typed wrongly is still in its control, if it has one.
  if (before.value === undefined) return !now?.shown && !!before.fault && before.fault.code !== 'required';
  return JSON.stringify(now?.value) !== JSON.stringify(before.value);
}

export function carryOver(earlier: Verdict, localised: LocalisedForm): CarriedOver {
  const { engine, slots, input: given } = earlier;
  const defaults = Object.entries(openingInput(engine.types, localised.form.pages)).filter(
    ([key]) => !slots.get(key)?.shown && own(given, key) === undefined,
  );
  const input = { ...Object.fromEntries(defaults), ...given };
  if (earlier.localised.form.version === localised.form.version) return { input, dropped: {} };
  const now = judge(engine, localised, input).slots;
  const lost = [...slots.values()].filter((slot) => isDropped(slot, now.get(slot.path)));
  const keys = lost.map(({ path }) => topKey(path));
  return { input, dropped: Object.fromEntries(keys.map((key) => [key, own(given, key)])) };
}
