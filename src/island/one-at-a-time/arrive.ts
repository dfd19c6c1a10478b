import { findAll } from '../controls.ts';

const CONTROLS = ':is(input,select,textarea,button):enabled';

export function isOnShow(element: Element): boolean {
  return element.getClientRects().length > 0;
}

export function firstControlIn(box: Element): HTMLElement | undefined {
  return findAll(box, CONTROLS).find(isOnShow);
}

/**
 * Puts the focus on a question, so that a screen reader says it once and the person can answer at once. A group is
 * entered as a whole: a ring on its first choice would look like an answer, and a phone's keyboard would cover a signature.
 */
export function focusQuestion(box: HTMLElement): void {
  const control = firstControlIn(box);
  const target = control && (!box.matches('fieldset') || control.matches('[role=combobox]')) ? control : box;
  if (target === box) box.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** The first question or note of a screen. The review has none. */
export function firstQuestionIn(screen: Element): HTMLElement | undefined {
  const boxes = findAll(screen, ':is(.aw-field,.aw-note)[data-field]').filter(isOnShow);
  // A repeat is entered at its first question, if it has an entry.
  return boxes.find((box, index) => !box.contains(boxes[index + 1] ?? null));
}
