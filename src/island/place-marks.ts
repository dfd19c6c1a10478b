/** Keeps up to date what `markup/places.ts` wrote: the words beside each option, and above the form. */
import { placeOf } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import {
  formMark,
  hasCapacity,
  markedLabel,
  optionMark,
  type Holder,
  type PlaceMark,
  type Vacancies,
} from '../engine/vacancies.ts';
import type { Slot } from '../engine/verdict.ts';
import { boxesOf, find, findAll } from './controls.ts';
import type { Boxes, LiveForm } from './live-form.ts';

function write(target: HTMLElement, text: string, state = ''): void {
  if (target.textContent !== text) target.textContent = text;
  if (target.dataset.state !== state) target.dataset.state = state;
}

function paintOption(option: HTMLOptionElement, slot: Slot, label: string, mark?: PlaceMark): void {
  const template = markedLabel(label, mark);
  if (option.dataset.pipe) option.dataset.pipe = template;
  write(option, piped(template, slot.scope), mark?.state);
  option.disabled = !!option.hidden || (mark?.state === 'full' && !option.selected);
}

function paintBox(input: HTMLInputElement, mark?: PlaceMark): void {
  const words = input.parentElement!.querySelector<HTMLElement>('.aw-left');
  if (words) write(words, mark ? ` ${mark.text}` : '', mark?.state);
  const isBarred = mark?.state === 'full' && !input.checked;
  // `disabled` would drop the keyboard's focus.
  const hasFocus = input.matches(':focus');
  input.disabled = isBarred && !hasFocus;
  input.ariaDisabled = isBarred && hasFocus ? 'true' : null;
}

/** A full option that is chosen stays so, and stays enabled, or a post would leave it out. */
function paintField(box: HTMLElement, slot: Slot, places: Vacancies | undefined): void {
  const options = slot.field.options!;
  for (const control of findAll<HTMLInputElement | HTMLOptionElement>(box, 'input[name],option')) {
    const option = options[placeOf(options, control.value)];
    if (option?.capacity === undefined) continue;
    const mark = optionMark(places, slot, option);
    if (control instanceof HTMLOptionElement) paintOption(control, slot, option.label ?? option.value, mark);
    else paintBox(control, mark);
  }
}

export function paintMarks(
  live: LiveForm,
  places?: Vacancies,
  holder?: Holder,
  changed?: Boxes | null,
): void {
  const { root, data, verdict } = live;
  const { text, state } = formMark(places, data, holder);
  write(find(root, '.aw-places'), text, state);
  for (const [path, box] of changed ?? boxesOf(root)) {
    const slot = verdict.slots.get(path)!;
    if (hasCapacity(slot.field)) paintField(box, slot, places);
  }
}
