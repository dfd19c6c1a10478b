/** Undo outlasts a reload, and a visit to Publish or another tab of the form. It ends with the browser's tab. */
import type { Moment } from '../history.ts';
import { currentSource, pageData, resumeUndo, undoSteps } from '../state.ts';
import { spliceBetween, spliced, type Splice } from './protocol.ts';

interface Kept {
  text: string;
  /** The latest first, each as a change to the one before it. */
  steps: { change: Splice; selection: Moment['selection'] }[];
}

const { handle, draft } = pageData;
const NAME = `askwell:undo:${JSON.stringify([draft.person.id, draft.workspace, handle])}`;

function keep(): void {
  const { text } = currentSource();
  const latestFirst = undoSteps().toReversed();
  const steps = latestFirst.map((step, index) => ({
    change: spliceBetween(latestFirst[index - 1]?.text ?? text, step.text),
    selection: step.selection,
  }));
  sessionStorage.setItem(NAME, JSON.stringify({ text, steps } satisfies Kept));
}

function resume(): void {
  const kept = JSON.parse(sessionStorage.getItem(NAME) ?? 'null') as Kept | null;
  // After someone else's change, these steps would undo that too.
  if (kept?.text !== currentSource().text) return;
  let { text } = kept;
  const steps = kept.steps.map(({ change, selection }) => {
    text = spliced(text, change);
    return { text, selection };
  });
  resumeUndo(steps.toReversed());
}

/** Where the storage is full or forbidden, Undo lasts as long as the page. */
function ifStorageAllows(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.warn(error);
  }
}

export function keepUndo(): void {
  ifStorageAllows(resume);
  addEventListener('pagehide', () => ifStorageAllows(keep));
}
