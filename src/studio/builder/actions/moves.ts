import type { Path } from '../../../editing/document/index.ts';
import { focusCard } from '../focus.ts';
import { movePart } from '../logic/actions.tsx';
import { indexOf, isBeside, isPage, listPathOf, nextGap, pathAfterMove } from '../model/outline.ts';
import { capitalised } from '../model/types.ts';
import { announce, edit, getState } from '../state.ts';
import { listOf, valueAt } from '../values.ts';
import { calledAt } from './questions.ts';

/** Of a list of questions or pages. */
export function placeInWords(list: Path): string {
  return list.length === 1 ? 'the form' : calledAt(listPathOf(list));
}

/** Moves a question or a page. The focus stays on its handle, if it was there. */
export function moveTo(path: Path, gap: Path): void {
  if (isBeside(path, gap)) return;
  const focused = document.activeElement;
  // Typing that has not ended belongs to the old place.
  if (focused instanceof HTMLTextAreaElement) {
    focused.blur();
    focused.focus({ preventScroll: true });
  }
  const part = focused?.matches('.b-open')
    ? '.b-open'
    : focused?.matches('textarea')
      ? undefined
      : '.b-handle';
  const to = pathAfterMove(path, gap);
  const called = isPage(path) ? 'the page' : calledAt(path);
  movePart(path, to, (edits) => {
    const isOpen = getState().selection.join() === path.join();
    if (!edit(edits, { select: isOpen ? to : undefined })) return;
    const count = listOf(valueAt(getState().value, listPathOf(to))).length;
    announce(
      `${capitalised(called)} is now ${indexOf(to) + 1} of ${count} in ${placeInWords(listPathOf(to))}.`,
    );
    focusCard(to, part);
  });
}

function nextPageGap(path: Path, direction: -1 | 1): Path | undefined {
  const neighbour = valueAt(getState().value, ['pages', indexOf(path) + direction]);
  return neighbour === undefined ? undefined : ['pages', indexOf(path) + (direction < 0 ? -1 : 2)];
}

export function step(path: Path, direction: -1 | 1): void {
  const gap = isPage(path) ? nextPageGap(path, direction) : nextGap(getState().value, path, direction);
  if (gap) moveTo(path, gap);
  else announce(`${capitalised(calledAt(path))} is already ${direction < 0 ? 'first' : 'last'}.`);
}
