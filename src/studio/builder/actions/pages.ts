import type { Path } from '../../../editing/document/index.ts';
import { focusCard } from '../focus.ts';
import { topLists } from '../model/outline.ts';
import { joinWithPrevious, splitAt } from '../model/pages.ts';
import { announce, edit, getState } from '../state.ts';
import { tell } from '../ui/toast.tsx';
import { listOf, valueAt } from '../values.ts';
import { hasRoom } from './questions.ts';

export function startPageAt(gap: Path): void {
  if (!hasRoom(0, 1)) return;
  const { edits, index } = splitAt(getState().value, gap);
  if (!edit(edits, { select: ['pages', index] })) return;
  announce(`Page ${index + 1} added.`);
  focusCard(['pages', index]);
}

export function addPage(): void {
  const { value } = getState();
  const last = topLists(value).at(-1)!;
  startPageAt([...last, listOf(valueAt(value, last)).length]);
}

export function joinPage(index: number): void {
  const { value } = getState();
  const [own, previous] = [index, index - 1].map((page) => valueAt(value, ['pages', page, 'when']));
  if (!edit(joinWithPrevious(value, index), { select: ['pages', index - 1] })) return;
  const caution = own === previous ? '' : ' They are now shown whenever that page is.';
  tell(`The questions of page ${index + 1} are now on page ${index}.${caution}`, { canUndo: true });
  focusCard(['pages', index - 1]);
}
