/** Has the builder and the source view take turns on the store's one text. */
import { readDocument } from '../../../editing/document/index.ts';
import { cardAt } from '../focus.ts';
import { ownerOf } from '../model/outline.ts';
import { checked } from '../saving/checking.ts';
import { heldBack } from '../saving/session.ts';
import { currentSource, getState, pageData, select, setText, subscribe } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { isSamePath } from '../values.ts';
import type { SourceEditor } from './editor.ts';

/** Reading a longer text takes more time than a keystroke may, so the builder follows it at each pause. */
const LONGEST_READ_AT_ONCE = 10_000;
const PAUSE_MS = 300;

export function linkEditor(
  Editor: typeof SourceEditor,
  host: HTMLElement,
  onLeave: () => void,
): { editor: SourceEditor; stop: () => void } {
  let timer: number | undefined;
  /** The store's change comes from here, so the editor must not follow it. */
  let isTelling = false;

  function telling(work: () => void): void {
    isTelling = true;
    work();
    isTelling = false;
  }

  function followCursor(): void {
    const reading = timer === undefined ? readDocument(getState()) : undefined;
    if (!reading || reading.fault) return;
    const holder = ownerOf(reading.pathAt(...editor.cursor));
    if (isSamePath(holder, getState().selection)) return;
    telling(() => select(holder));
    afterRender(() => cardAt(holder)?.scrollIntoView({ block: 'nearest' }));
  }

  function handOver(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    telling(() => setText(editor.text, { gather: 'source' }));
    followCursor();
  }

  function onType(): void {
    clearTimeout(timer);
    timer = window.setTimeout(handOver, PAUSE_MS);
    // CodeMirror takes no change while it is telling of one.
    if (getState().text.length <= LONGEST_READ_AT_ONCE) queueMicrotask(handOver);
  }

  function showSelection(follow: boolean): void {
    const { selection } = getState();
    const reading = readDocument(getState());
    editor.select(reading.fault || selection.length === 0 ? undefined : reading.rangeOf(selection), follow);
  }

  function showDiagnostics(): void {
    if (checked.value.text === editor.text) editor.mark(checked.value.diagnostics);
  }

  const onMove = (): void => queueMicrotask(followCursor);
  const editor = new Editor(host, {
    ...currentSource(),
    isReadOnly: pageData.isReadOnly,
    onType,
    onMove,
    onLeave,
  });
  showSelection(true);
  showDiagnostics();

  let last = getState();
  let isUndoing = false;
  const stopStore = subscribe(() => {
    const [before, now] = [last, (last = getState())];
    const isMoved = !isSamePath(before.selection, now.selection);
    if (now.text !== before.text && !isTelling) editor.show(now.text, isUndoing);
    if (now.text !== before.text || isMoved) showSelection(isMoved && !isTelling && !editor.hasFocus);
  });
  const stopChecks = checked.subscribe(showDiagnostics);

  // Each has the last keystrokes reach the store before it is read: for Undo, for a control, and for a save.
  host.addEventListener('keydown', ({ ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey) return;
    handOver();
    isUndoing = true;
    setTimeout(() => (isUndoing = false));
  });
  host.addEventListener('beforeinput', ({ inputType }) => inputType.startsWith('history') && handOver());
  host.addEventListener('focusout', () => queueMicrotask(handOver));
  host.addEventListener('focusin', () => queueMicrotask(currentSource));
  heldBack.add(handOver);

  function stop(): void {
    handOver();
    heldBack.delete(handOver);
    stopStore();
    stopChecks();
    editor.destroy();
  }
  return { editor, stop };
}
