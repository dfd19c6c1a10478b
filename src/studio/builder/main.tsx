import { render } from 'preact';
import { App } from './app.tsx';
import { startChecking } from './saving/checking.ts';
import { startSaving } from './saving/session.ts';
import { listenForShortcuts } from './shortcuts.ts';
import { root } from './state.ts';

listenForShortcuts();
startSaving();
startChecking();
root.replaceChildren();
render(<App />, root);
