import { render } from 'preact';
import { App } from './app.tsx';
import { listenForClicks } from './clicks.ts';
import { startChecking } from './saving/checking.ts';
import { startSaving } from './saving/session.ts';
import { listenForShortcuts } from './shortcuts.ts';
import { getState, root, subscribe } from './state.ts';
import { defaultLocale, textOf } from './values.ts';

const heading = document.querySelector('h1')!;

/** The page's heading follows the title as it is typed. */
function showName(): void {
  const { value } = getState();
  const name = textOf(value.name, defaultLocale(value)) || 'Untitled form';
  if (heading.textContent !== name) heading.textContent = name;
}

/** A notice such as "Draft created" has been read by the first edit, and takes room from the form. */
function dropNotice(): void {
  if (getState().canUndo) document.querySelector('main > .notice.done:not(:has(a))')?.remove();
}

subscribe(showName);
subscribe(dropNotice);
showName();
listenForShortcuts();
listenForClicks();
startSaving();
startChecking();
root.replaceChildren();
render(<App />, root);
