import { render } from 'preact';
import { App } from './app.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { root } from './state.ts';

listenForShortcuts();
root.replaceChildren();
render(<App />, root);
