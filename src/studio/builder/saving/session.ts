/** Joins the page's store to the saver. */
import { readDocument } from '../../../editing/document/index.ts';
import { currentSource, getState, pageData, rebase, setText, subscribe } from '../state.ts';
import { keepUndo } from './kept-undo.ts';
import { lineTo } from './line.ts';
import { merged } from './merge.ts';
import { Saver, type Desk } from './saver.ts';
import { keepSaving } from './schedule.ts';
import { Shelf } from './shelf.ts';
import { Watched } from './watched.ts';

/** Carrying another's change into each step of Undo takes time. Steps beyond this are forgotten. */
const CARRYING_MS = 400;

const { handle, file, draft } = pageData;

/** Each hands the store some typing that waits for a pause. */
export const heldBack = new Set<() => void>();

const desk: Desk = {
  text() {
    for (const handOver of heldBack) handOver();
    // As the server keeps it, so that a place in one is the same place in the other.
    return currentSource()
      .text.replace(/^\uFEFF+/, '')
      .replace(/\r\n?/g, '\n');
  },
  replace: (text) => setText(text),
  takeIn(text) {
    const [before, deadline] = [desk.text(), Date.now() + CARRYING_MS];
    rebase(text, (step) => (Date.now() < deadline ? merged(before, step, text) : undefined));
  },
  isReadable: (text) => !readDocument({ file, text }).fault,
};

export const post = lineTo(draft.urls, { person: draft.person.id, file });

const shelf = new Shelf(() => localStorage, { person: draft.person.id, workspace: draft.workspace, handle });

export const saver = new Saver({ ...draft.saved, text: pageData.text }, desk, post, shelf);

/** It is set whenever the saver has changed. */
export const saving = new Watched({ isUnsaved: false });

export function startSaving(): void {
  if (pageData.isReadOnly) return;
  saver.onChange = () => {
    // A deploy gave the form a file of another format, which this page cannot read.
    if (saver.saved.file !== file && !saver.isUnsaved) location.reload();
    saving.set({ isUnsaved: saver.isUnsaved });
  };
  saver.restore();
  keepUndo();
  saver.onChange();
  const changed = keepSaving(saver);
  let last = getState();
  subscribe(() => {
    const { text, value } = getState();
    if (text === last.text && value === last.value) return;
    last = getState();
    if (!saving.value.isUnsaved) saving.set({ isUnsaved: true });
    changed();
  });
  addEventListener('keydown', (event) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void saver.sync();
  });
}

export function download(text: string, name = file): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
