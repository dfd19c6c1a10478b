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

subscribe(showName);
showName();
listenForShortcuts();
listenForClicks();
startSaving();
startChecking();
root.replaceChildren();
render(<App />, root);
