import { asksPerson } from '../engine/answer-type.ts';
import { labelOf } from '../engine/judge.ts';
import { reviewRows } from '../engine/review.ts';
import type { Slot } from '../engine/verdict.ts';
import type { ConfirmAnswers } from './basic.ts';
import { askPerson } from './dialog.ts';
import { boxesOf, controlsOf } from '../island/controls.ts';
import { element } from '../island/element.ts';
import type { LiveForm } from '../island/live-form.ts';
import { adoptStyle } from '../island/adopt-style.ts';

export const DIALOG_CSS = `
  .aw dialog { width: min(36rem, 100vw - 1rem); max-width: none; max-height: calc(100dvh - 2rem); margin: auto;
    border: 1px solid var(--_line); border-radius: var(--_radius); padding: 1rem clamp(1rem, 4vw, 2rem) 0;
    background: var(--_surface); color: var(--_text); scroll-padding-bottom: 6rem }
  .aw dialog::backdrop { background: #0009 }
  .aw dialog h2:focus-visible { outline: 0 }
  .aw dialog dl > div { border-bottom: 1px solid var(--_line); padding: 0.5rem 0 }
  .aw dialog dt { color: var(--_muted) }
  .aw dialog dd { margin: 0; white-space: pre-line }
  .aw dialog .aw-choices { margin-top: 0.5rem }
  .aw dialog .aw-actions { position: sticky; bottom: 0; display: flex; gap: 1rem; margin-top: 0.5rem;
    border-top: 1px solid var(--_line); padding: 1rem 0; box-shadow: 0 -1rem 1rem -1rem #0005;
    background: var(--_surface) }`;

function consentsOf({ verdict }: LiveForm): Slot[] {
  return [...verdict.slots.values()].filter(({ type, shown }) => shown && type?.isApproval);
}

/** A second checkbox for the one in the form, which the dialog makes inert. */
function consentBox(live: LiveForm, slot: Slot, onChange: () => void): HTMLElement {
  const inForm = boxesOf(live.root).get(slot.path)!;
  const box = element('input', { type: 'checkbox', checked: slot.value === true, required: slot.required });
  box.onchange = () => {
    controlsOf(inForm)[0]!.checked = box.checked;
    onChange();
  };
  // The hint may link to the terms.
  const hint = inForm.querySelector('.aw-hint')?.cloneNode(true).childNodes ?? [];
  const label = element('label', {}, box, labelOf(slot));
  return element('div', {}, ...hint, element('div', { className: 'aw-choices' }, label));
}

/** The agent's cancel, and the form's leaving the page, count as Decline. */
export const confirmAnswers: ConfirmAnswers = async (live, { signal, requestFocus }) => {
  const { root, data } = live;
  const { messages } = data;
  if (!asksPerson(live.engine.types, data.form)) return true;
  // The form may be in a closed tab or drawer.
  await requestFocus({ form: root });
  if (signal?.aborted || live.signal.aborted) return false;
  if (!root.checkVisibility())
    throw new Error('The form is not on show, so the person cannot confirm. Ask them to open it.');
  adoptStyle(DIALOG_CSS);

  const answers = element('dl', {});
  const consents = element('div', {});
  const error = element('p', { className: 'aw-error', role: 'alert' });
  const boxes = new Map<string, HTMLElement>();
  // A consent can reveal more questions, so the list follows it.
  function refresh(): void {
    live.update();
    error.textContent = '';
    const asked = new Map(consentsOf(live).map((slot) => [slot.path, slot]));
    const rows = reviewRows(live.verdict).filter(({ path }) => !asked.has(path));
    answers.replaceChildren(
      ...rows.map(({ label, text }) => element('div', {}, element('dt', {}, label), element('dd', {}, text))),
    );
    for (const [path, slot] of asked)
      if (!boxes.has(path)) boxes.set(path, consents.appendChild(consentBox(live, slot, refresh)));
    for (const [path, box] of boxes) box.hidden = !asked.has(path);
  }
  refresh();

  // The title takes the focus, so that a key pressed for something else cannot confirm.
  const id = `${root.id}-_confirm`;
  const title = element('h2', { id, tabIndex: -1, autofocus: true }, messages.confirmTitle!);
  const confirm = element('button', { type: 'button' }, messages.confirm!);
  const decline = element('button', { type: 'button' }, messages.decline!);
  const actions = element('div', { className: 'aw-actions' }, confirm, decline);
  const intro = element('p', {}, messages.confirmIntro!);
  const dialog = element('dialog', {}, title, intro, answers, consents, error, actions);
  dialog.setAttribute('aria-labelledby', id);

  function mayConfirm(): boolean {
    const missing = consentsOf(live).find(({ fault }) => fault);
    if (!missing) return true;
    error.textContent = missing.fault!.message;
    boxes.get(missing.path)!.querySelector('input')!.focus();
    return false;
  }
  return askPerson(root, { dialog, confirm, decline, mayConfirm }, signal, live.signal);
};
