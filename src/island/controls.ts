import { gather, type NamedValue, type Input } from '../engine/input.ts';
import type { Slot } from '../engine/verdict.ts';
import type { Boxes, LiveForm } from './live-form.ts';

// A field may be named `action`, `submit` or `querySelector`, and hides that property of its
// <form>. So everything here goes through the element around the form.

export function find(parent: ParentNode, selector: string): HTMLElement {
  return parent.querySelector<HTMLElement>(selector)!;
}

export function findAll<Found extends HTMLElement = HTMLElement>(
  parent: ParentNode,
  selector: string,
): Found[] {
  return [...parent.querySelectorAll<Found>(selector)];
}

/** Text areas and selects are typed as inputs too: only what all three share is used on them. */
export function controlsOf(parent: ParentNode): HTMLInputElement[] {
  return findAll<HTMLInputElement>(parent, ':is(input,select,textarea)[name]:not([name^=_],[type=file])');
}

function isTickable(control: HTMLInputElement): boolean {
  return control.type === 'radio' || control.type === 'checkbox';
}

export function boxesOf(root: HTMLElement): Boxes {
  return new Map(findAll(root, '[data-field]').map((box) => [box.dataset.field!, box]));
}

/** The slot of the field that an element is in. */
export function slotAround({ verdict }: LiveForm, element: Element): Slot | undefined {
  return verdict.slots.get(element.closest<HTMLElement>('[data-field]')?.dataset.field ?? '');
}

export function clickedButton(event: Event): HTMLButtonElement | undefined {
  return event.composedPath().find((target) => target instanceof HTMLButtonElement);
}

/** Focuses the first thing inside that can take it. */
export function focusInside(box: HTMLElement): void {
  for (const control of findAll(box, 'input,select,textarea,button')) {
    control.focus();
    if (control.matches(':focus')) return;
  }
}

export function readControls(root: HTMLElement): Input {
  return gather(
    controlsOf(root)
      .filter((control) => control.checked || !isTickable(control))
      // A half-typed date has no value, and must not pass as unanswered.
      .map((control): NamedValue => [control.name, control.validity.badInput ? '?' : control.value]),
  );
}

export function setControl(control: HTMLInputElement, values: string[]): void {
  if (isTickable(control)) control.checked = values.includes(control.value);
  else control.value = values[0] ?? '';
}

/** A button with an intent that no feature took, such as a language, posts the form and so leaves the page. */
export function leavesPage(submit: Event): boolean {
  return !!(submit as SubmitEvent).submitter?.getAttribute('value');
}
