import { announce, travel } from './state.ts';

export function undo(): void {
  announce(travel('undo') ? 'Undone.' : 'There is nothing to undo.');
}

export function redo(): void {
  announce(travel('redo') ? 'Redone.' : 'There is nothing to redo.');
}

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
