/** The one store of the page, and the hooks that read it. */
import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import type { Path } from '../../editing/document/index.ts';
import type { BuilderData, SentData } from './data.ts';
import { unpackFormat } from './packed-format.ts';
import { Store, type BuilderState } from './store.ts';
import { defaultLocale, valueAt } from './values.ts';

export const root = document.getElementById('builder')!;
const sent = JSON.parse(root.dataset.page!) as SentData;
export const pageData: BuilderData = { ...sent, format: unpackFormat(sent.format) };

const store = new Store(pageData, pageData.isReadOnly);

export const { subscribe, show, edit, setText, rebase, travel, currentSource, setDiagnostics } = store;
export const { undoSteps, resumeUndo } = store;

export function getState(): BuilderState {
  return store.state;
}

export function select(selection: Path): void {
  show({ selection });
}

/** Draws the component again when what `pick` gives is no longer the same, so it should make no new object. */
export function useBuilder<Picked>(pick: (state: BuilderState) => Picked): Picked {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const picked = pick(store.state);
  const last = useRef({ pick, picked });
  last.current = { pick, picked };
  useLayoutEffect(() => {
    function compare(): void {
      if (!Object.is(last.current.pick(store.state), last.current.picked)) redraw(undefined);
    }
    compare();
    return subscribe(compare);
  }, []);
  return picked;
}

export function useValue(path: Path): unknown {
  return useBuilder(({ value }) => valueAt(value, path));
}

const PAUSE_MS = 300;
const pauses = new EventTarget();
let lastValue = store.state.value;
let pause: ReturnType<typeof setTimeout> | undefined;

subscribe(() => {
  if (store.state.value === lastValue) return;
  lastValue = store.state.value;
  clearTimeout(pause);
  pause = setTimeout(() => pauses.dispatchEvent(new Event('pause')), PAUSE_MS);
});

/** Draws the component again once editing pauses. It is for what many cards show, and any other part may change. */
export function useRedrawAtPauses(): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    pauses.addEventListener('pause', redraw);
    return () => pauses.removeEventListener('pause', redraw);
  }, []);
}

/** The form's default language. */
export function useLocale(): string {
  return useBuilder(({ value }) => defaultLocale(value));
}

const announcer = Object.assign(document.createElement('p'), { className: 'unseen', id: 'announcer' });
announcer.setAttribute('aria-live', 'polite');
root.after(announcer);

/** Tells a screen reader what has happened. */
export function announce(words: string): void {
  // The same words twice would not be said again.
  announcer.textContent = announcer.textContent === words ? `${words}\u00A0` : words;
}
