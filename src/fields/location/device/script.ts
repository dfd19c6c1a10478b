import type { Fault } from '../../../engine/faults.ts';
import { fillCounted } from '../../../engine/plurals.ts';
import { own } from '../../../engine/submission.ts';
import { onFill, waitFor, type PageScript } from '../../page-script.ts';
import { controlText } from '../answer.ts';
import { askDevice, type NoPosition } from './ask.ts';
import { positionText } from '../position.ts';

const BOX = '.aw-location';
/** A browser's question that is closed without an answer may never be reported. */
const PATIENCE_MS = 45_000;
/** How long Next and Submit wait for a position. */
const WAIT_MS = 10_000;

function controlIn(box: Element): HTMLInputElement {
  return box.querySelector('input')!;
}

/** A locked field has none. */
function statusIn(box: Element): HTMLElement | null {
  return box.querySelector('[role=status]');
}

/** With no state, it says nothing. */
function showState(box: Element, state?: 'finding' | 'found' | NoPosition, metres?: number): void {
  const status = statusIn(box);
  if (!status) return;
  const { lang } = box.closest<HTMLElement>('[lang]')!;
  status.textContent = state ? fillCounted(status.dataset[state]!, { number: metres }, lang) : '';
  status.dataset.state = state ?? '';
}

function enter(box: Element, text: string): void {
  const control = controlIn(box);
  control.value = text;
  control.dispatchEvent(new Event('input', { bubbles: true }));
}

function isFinding(box: Element): boolean {
  return statusIn(box)?.dataset.state === 'finding';
}

export const script: PageScript = (live) => {
  const { root, intents } = live;
  /** The latest request of each box. Typing, Clear and Start again withdraw it, so a late reply overwrites nothing. */
  const requests = new WeakMap<Element, Promise<unknown>>();

  function withdraw(box: Element): void {
    requests.delete(box);
    showState(box);
  }

  async function locate(box: Element): Promise<void> {
    const request = askDevice();
    const isWanted = (): boolean => requests.get(box) === request;
    requests.set(box, request);
    showState(box, 'finding');
    const timer = setTimeout(() => isWanted() && showState(box, 'late'), PATIENCE_MS);
    const result = await request;
    clearTimeout(timer);
    if (!isWanted()) return;
    if (typeof result === 'string') showState(box, result);
    // The form is being sent as it was.
    else if (controlIn(box).disabled) withdraw(box);
    else {
      enter(box, positionText(result));
      showState(box, 'found', result.accuracy);
    }
  }

  /** Without a position it gives a fault, so the person learns that before they go on. A second press passes. */
  async function awaitPosition(box: HTMLElement): Promise<Fault[]> {
    const control = controlIn(box);
    // The form is sent when the wait ends, which must not catch half of a typed position.
    control.readOnly = true;
    box.scrollIntoView({ block: 'nearest' });
    await Promise.race([requests.get(box), new Promise((resolve) => setTimeout(resolve, WAIT_MS))]);
    control.readOnly = false;
    if (isFinding(box)) showState(box, 'late');
    const { dataset, textContent: message } = statusIn(box)!;
    return message && dataset.state !== 'found'
      ? [{ field: box.dataset.field!, code: 'invalid', message }]
      : [];
  }

  waitFor(live, (within) =>
    [...within.querySelectorAll<HTMLElement>(BOX)]
      .filter((box) => isFinding(box) && live.verdict.slots.get(box.dataset.field!)?.shown)
      .map(awaitPosition),
  );
  intents.locate = (_, button) => void locate(button.closest(BOX)!);
  intents.clearLocation = (_, button) => {
    const box = button.closest(BOX)!;
    box.querySelector('button')!.focus();
    enter(box, '');
  };
  root.addEventListener('input', ({ target }) => {
    const box = (target as Element).closest(BOX);
    if (box) withdraw(box);
  });
  for (const type of ['askwell:restart', 'askwell:sent'])
    root.addEventListener(type, () => root.querySelectorAll(BOX).forEach(withdraw));

  onFill(live, BOX, (box, { field, scope }) => {
    const text = controlText(own(scope.input, field.key) ?? (field.locked && field.default));
    if (text === controlIn(box).value) return;
    controlIn(box).value = text;
    withdraw(box);
  });
  live.onUpdate((changed) => {
    for (const box of changed?.values() ?? root.querySelectorAll(BOX))
      if (box.matches(BOX)) box.querySelector('.aw-quiet')?.toggleAttribute('hidden', !controlIn(box).value);
  });
};
