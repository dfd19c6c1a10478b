import { cardAt } from './focus.ts';
import { announce, getState, travel } from './state.ts';
import { afterRender } from './ui/after-render.ts';

/** Shows the card that the step was about. If the step took the focused one away, that card gets the focus. */
function revealSelection(): void {
  const { selection } = getState();
  const card = cardAt(selection);
  if (selection.length > 0) card?.scrollIntoView({ block: 'nearest' });
  if (document.activeElement === document.body) card?.focus({ preventScroll: true });
}

function step(way: 'undo' | 'redo', done: string): void {
  const hasMoved = travel(way);
  announce(hasMoved ? done : `There is nothing to ${way}.`);
  if (hasMoved) afterRender(revealSelection);
}

export const undo = (): void => step('undo', 'Undone.');
export const redo = (): void => step('redo', 'Redone.');

/** A box whose text is not yet part of the form, as in a dialog, keeps the browser's own undo. */
function hasOwnUndo({ target }: Event): boolean {
  return target instanceof Element && !!target.closest('dialog, [data-own-undo]');
}

export function listenForShortcuts(): void {
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented || hasOwnUndo(event))
      return;
    // A keyboard of another script has the shortcut on the same key.
    const letter = /^[a-z]$/i.test(event.key)
      ? event.key.toLowerCase()
      : event.code.replace('Key', '').toLowerCase();
    if (letter !== 'z' && (letter !== 'y' || event.metaKey)) return;
    event.preventDefault();
    if (letter === 'y' || event.shiftKey) redo();
    else undo();
  });
  // The browser's Edit menu, and a phone's gesture.
  addEventListener('beforeinput', (event) => {
    if (!event.inputType.startsWith('history') || event.defaultPrevented || hasOwnUndo(event)) return;
    event.preventDefault();
    if (event.inputType === 'historyUndo') undo();
    else redo();
  });
}
