import { fillCounted } from '../../engine/plurals.ts';
import { combobox, type Combobox, type Item } from '../../fields/search/combobox.ts';
import { bestMatches, searchable } from '../../fields/search/match.ts';
import { boxesOf, find, findAll, slotAround } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { optionLabel } from '../../engine/display.ts';
import { piped } from '../../engine/judge.ts';
import type { Slot } from '../../engine/verdict.ts';

/** An `<option>` of the dropdown, or a checkbox. */
type Control = HTMLOptionElement | HTMLInputElement;

const TYPED = 'aw-typed';

function controlsIn(native: HTMLElement): Control[] {
  return findAll<Control>(native, 'option:not([value=""]),input');
}

/** What shows the option, and is hidden by its `when`. */
function rowOf(control: Control): HTMLElement {
  return control instanceof HTMLOptionElement ? control : control.parentElement!;
}

/** Its `text` also says what places are left. */
function itemOf(control: Control, { field, scope }: Slot): Item {
  const { value, disabled: isBarred } = control;
  if (control.matches(`.${TYPED}`)) return { value };
  const label = piped(optionLabel(field.options, value), scope);
  return { value, label, text: rowOf(control).textContent, isBarred };
}

function setTicked(control: Control, isTicked: boolean): void {
  if (control instanceof HTMLOptionElement)
    (control.parentElement as HTMLSelectElement).value = isTicked ? control.value : '';
  else control.checked = isTicked;
  control.dispatchEvent(new Event('input', { bubbles: true }));
}

/** The dropdown or the checkboxes stay in the form, unseen, for the other features to act on. */
function enhance(live: LiveForm, box: HTMLElement): Combobox {
  const { messages, locale } = live.data;
  const native = find(box, 'select,.aw-choices');
  const isList = !(native instanceof HTMLSelectElement);
  const hadFocus = native.matches(':focus-within');
  const offered = (): Item[] =>
    controlsIn(native)
      .filter((control) => !rowOf(control).hidden)
      .map((control) => itemOf(control, slotAround(live, box)!))
      .filter(({ label }) => label !== undefined);
  const controlOf = (value?: string): Control | undefined =>
    controlsIn(native).find((control) => control.value === value);

  /** Text that is no option gets a control too, so that the person is told of it. */
  function controlFor(text: string): Control {
    const [meant, second] = offered().filter(({ label }) => searchable(label!) === searchable(text));
    const known = controlOf(second ? text : (meant?.value ?? text));
    if (known && !known.disabled && !rowOf(known).hidden) return known;
    const own = { className: TYPED, value: text };
    if (!isList) return native.appendChild(element('option', own));
    const control = element('input', { ...own, type: 'checkbox', name: box.dataset.field });
    native.append(element('label', {}, control));
    return control;
  }

  native.hidden = true;
  for (const control of [native, ...controlsIn(native)]) control.removeAttribute('id');
  const made = combobox(box, {
    isList,
    messages,
    search(text) {
      const options = bestMatches(offered(), text, ({ label }) => searchable(label!));
      const number = options.length;
      const otherValue = slotAround(live, box)!.field.other && 'other';
      // “Other” is most needed where nothing matches.
      const other = offered().filter(({ value }) => value === otherValue);
      const notice = number > 0 ? fillCounted(messages.matches!, { number }, locale) : messages.noMatches;
      return {
        options: options.some(({ value }) => value === otherValue) ? options : [...options, ...other],
        notice,
      };
    },
    add: ({ value, label }) => setTicked(label === undefined ? controlFor(value) : controlOf(value)!, true),
    remove(value) {
      for (const control of controlsIn(native))
        if (control.value === value && control.matches(':checked')) setTicked(control, false);
    },
  });
  if (hadFocus) find(box, '[role=combobox]').focus();
  return made;
}

/** `display: search`. It comes after the features that change options, so it shows what they leave. */
export const search: Feature = (live) => {
  const made = new WeakMap<HTMLElement, Combobox>();
  live.onUpdate((changed) => {
    for (const [path, box] of changed ?? boxesOf(live.root)) {
      const slot = live.verdict.slots.get(path)!;
      if (slot.field.display !== 'search' || slot.field.locked) continue;
      if (!made.has(box)) made.set(box, enhance(live, box));
      const controls = controlsIn(find(box, 'select,.aw-choices'));
      for (const spent of controls) if (spent.matches(`.${TYPED}:not(:checked)`)) rowOf(spent).remove();
      made
        .get(box)!
        .show(
          controls.filter((control) => control.matches(':checked')).map((control) => itemOf(control, slot)),
        );
    }
  });
};
