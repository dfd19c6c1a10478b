import type { Edit, Path } from '../../../editing/document/index.ts';
import { listOf, valueAt, type Entries } from '../values.ts';
import { hasPages, indexOf, listPathOf } from './outline.ts';

function moveMany(count: number, from: Path, [list, start]: [Path, number]): Edit[] {
  return Array.from({ length: count }, (_, place) => ({ op: 'move', from, to: [...list, start + place] }));
}

/** The questions of a form with no pages become its first page, and stay where they are in the file. */
function makeFirstPage(form: Entries): Edit[] {
  const list = ['pages', 0, 'fields'];
  if (Object.keys(form).at(-1) === 'fields') return [{ op: 'move', from: ['fields'], to: list }];
  return [
    { op: 'move', from: ['fields'], to: ['pages'] },
    { op: 'insert', path: ['pages', 0], value: { fields: [] } },
    ...moveMany(listOf(form.fields).length, ['pages', 1], [list, 0]),
  ];
}

/** Starts a page at a gap between questions, and gives its index. The questions after the gap go to it. */
export function splitAt(form: Entries, gap: Path): { edits: Edit[]; index: number } {
  const index = hasPages(form) ? Number(gap[1]) + 1 : 1;
  const count = listOf(valueAt(form, listPathOf(gap))).length - indexOf(gap);
  const moves = moveMany(
    count,
    ['pages', index - 1, 'fields', indexOf(gap)],
    [['pages', index, 'fields'], 0],
  );
  // Questions that a condition skipped are still skipped on their new page.
  const when = count > 0 ? valueAt(form, ['pages', index - 1, 'when']) : undefined;
  const insert: Edit = {
    op: 'insert',
    path: ['pages', index],
    value: { ...(!!when && { when }), fields: [] },
  };
  return { edits: [...(hasPages(form) ? [] : makeFirstPage(form)), insert, ...moves], index };
}

/** Moves a page's questions to the end of the one before it, and removes it. */
export function joinWithPrevious(form: Entries, index: number): Edit[] {
  const [own, previous] = [
    ['pages', index, 'fields'],
    ['pages', index - 1, 'fields'],
  ];
  const count = (list: Path): number => listOf(valueAt(form, list)).length;
  return [
    ...moveMany(count(own), [...own, 0], [previous, count(previous)]),
    { op: 'remove', path: ['pages', index] },
  ];
}
