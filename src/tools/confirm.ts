import { asksPerson, isPersonsWord } from '../engine/answer-type.ts';
import { labelOf } from '../engine/judge.ts';
import { reviewRows } from '../engine/review.ts';
import type { Slot } from '../engine/verdict.ts';
import type { ConfirmAnswers } from './basic.ts';
import { askInForm } from './form-dialog.ts';
import { failure, type Call } from './tool.ts';
import { boxesOf, controlsOf, focusInside } from '../island/controls.ts';
import { element } from '../island/element.ts';
import type { Failure, LiveForm } from '../island/live-form.ts';
import { showProblems } from '../island/problems.ts';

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

function isUnsigned({ type, fault }: Slot): boolean {
  return !!type?.isBinding && !!fault;
}

/** A signature is made in the form itself, under the answers that it vouches for. */
async function leadToSign(live: LiveForm, unsigned: Slot[], { requestFocus }: Call): Promise<Failure> {
  const { path: first } = unsigned[0]!;
  await requestFocus({ field: first, form: live.root });
  showProblems(
    live,
    unsigned.map(({ fault }) => fault!),
  );
  const box = boxesOf(live.root).get(first)!;
  focusInside(box);
  box.scrollIntoView({ block: 'center' });
  const errors = unsigned.map((slot) => ({
    ...slot.fault!,
    message: `Only the person can sign “${labelOf(slot)}”. Nothing was sent: the page holds the answers, and shows them where to sign. Ask them to sign and submit.`,
  }));
  return failure(errors[0]!.message, errors);
}

async function isConfirmed(live: LiveForm, { signal, requestFocus }: Call): Promise<boolean> {
  const { root, data } = live;
  if (!asksPerson(live.engine.types, data.form)) return true;
  // The form may be in a closed tab or drawer.
  await requestFocus({ form: root });
  if (signal?.aborted || live.signal.aborted) return false;
  if (!root.checkVisibility())
    throw new Error('The form is not on show, so the person cannot confirm. Ask them to open it.');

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

  function mayConfirm(): boolean {
    const missing = consentsOf(live).find(({ fault }) => fault);
    if (!missing) return true;
    error.textContent = missing.fault!.message;
    boxes.get(missing.path)!.querySelector('input')!.focus();
    return false;
  }
  const { confirmTitle: title, confirmIntro: intro, confirm, decline } = data.messages;
  const content = [answers, consents, error];
  return askInForm(live, { words: { title, intro, confirm, decline }, content, mayConfirm }, signal);
}

export const confirmAnswers: ConfirmAnswers = async (live, call) => {
  const { slots, faults } = live.verdict;
  const unsigned = [...slots.values()].filter(isUnsigned);
  // With other answers missing, the form may end before it comes to the signature.
  const isOtherwiseWhole = faults.every(({ field }) => isPersonsWord(slots.get(field)?.type));
  if (unsigned.length > 0 && isOtherwiseWhole) return leadToSign(live, unsigned, call);
  return (await isConfirmed(live, call))
    ? undefined
    : failure('The person did not confirm, so nothing was sent.');
};
