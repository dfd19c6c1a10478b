import type { Edit, Path } from '../../../editing/document/index.ts';
import { listOf, valueAt } from '../values.ts';
import { hasPages, indexOf, listPathOf } from './outline.ts';

/** The questions of a form with no pages become its first page. */
const FIRST_PAGE: Edit[] = [{ op: 'move', from: ['fields'], to: ['pages', 0, 'fields'] }];

/** Starts a page at a gap between questions, and gives its index. The questions after the gap go to it. */
export function splitAt(form: unknown, gap: Path): { edits: Edit[]; index: number } {
  const index = hasPages(form) ? Number(gap[1]) + 1 : 1;
  const moves = listOf(valueAt(form, listPathOf(gap)))
    .slice(indexOf(gap))
    .map((_, place): Edit => ({
      op: 'move',
      from: ['pages', index - 1, 'fields', indexOf(gap)],
      to: ['pages', index, 'fields', place],
    }));
  // Questions that a condition skipped are still skipped on their new page.
  const when = moves.length > 0 && hasPages(form) ? valueAt(form, ['pages', index - 1, 'when']) : undefined;
  const insert: Edit = {
    op: 'insert',
    path: ['pages', index],
    value: { ...(!!when && { when }), fields: [] },
  };
  return { edits: [...(hasPages(form) ? [] : FIRST_PAGE), insert, ...moves], index };
}

/** Moves a page's questions to the end of the one before it, and removes it. */
export function joinWithPrevious(form: unknown, index: number): Edit[] {
  const count = (page: number): number => listOf(valueAt(form, ['pages', page, 'fields'])).length;
  const moves = Array.from({ length: count(index) }, (_, place): Edit => ({
    op: 'move',
    from: ['pages', index, 'fields', 0],
    to: ['pages', index - 1, 'fields', count(index - 1) + place],
  }));
  return [...moves, { op: 'remove', path: ['pages', index] }];
}
