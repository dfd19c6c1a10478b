/** The places of a form's questions, and the gaps between them. */
import type { Path } from '../../../editing/document/index.ts';
import { MOST_NESTING } from '../../../engine/limits.ts';
import { isSamePath, isWithin, listOf, valueAt } from '../values.ts';

export interface Placed {
  path: Path;
  field: unknown;
}

export const listPathOf = (path: Path): Path => path.slice(0, -1);
export const indexOf = (path: Path): number => Number(path.at(-1));
export const isPage = (path: Path): boolean => path.length === 2 && path[0] === 'pages';

export function hasPages(form: unknown): boolean {
  return listOf(valueAt(form, ['pages'])).length > 0;
}

/** One for each page, or the form's own. */
export function topLists(form: unknown): Path[] {
  if (!hasPages(form)) return [['fields']];
  return listOf(valueAt(form, ['pages'])).map((_, index) => ['pages', index, 'fields']);
}

export function fieldsIn(form: unknown, list: Path): Placed[] {
  return listOf(valueAt(form, list)).flatMap((field, index) => [
    { path: [...list, index], field },
    ...fieldsIn(form, [...list, index, 'fields']),
  ]);
}

/** In the order in which they are asked, each group before its members. */
export function allFields(form: unknown): Placed[] {
  return topLists(form).flatMap((list) => fieldsIn(form, list));
}

/** The question or page that a path leads into, or `[]` for the form. */
export function ownerOf(path: Path): Path {
  let length = path[0] === 'pages' && typeof path[1] === 'number' ? 2 : 0;
  while (path[length] === 'fields' && typeof path[length + 1] === 'number') length += 2;
  return path.slice(0, length);
}

/** How many groups a list, or a place in it, lies inside. */
export function depthOf(path: Path): number {
  return path.filter((step) => step === 'fields').length - 1;
}

function heightOf(field: unknown): number {
  const members = valueAt(field, ['fields']);
  return members === undefined ? 0 : 1 + Math.max(0, ...listOf(members).map(heightOf));
}

/** A group cannot go into itself, and groups nest only so deep. */
export function canMoveInto(form: unknown, from: Path, list: Path): boolean {
  return !isWithin(list, from) && depthOf(list) + heightOf(valueAt(form, from)) <= MOST_NESTING;
}

/** Whether a gap is one of the two that touch an item, so that a move there changes nothing. */
export function isBeside(from: Path, gap: Path): boolean {
  return isSamePath(listPathOf(from), listPathOf(gap)) && [0, 1].includes(indexOf(gap) - indexOf(from));
}

/** Each gap that a question could go to, in order. A gap has the path that an item would get if it were put there. */
export function gapsFor(form: unknown, from: Path): Path[] {
  function gapsIn(list: Path): Path[] {
    if (!canMoveInto(form, from, list)) return [];
    const inner = listOf(valueAt(form, list)).flatMap((field, index) => [
      ...(valueAt(field, ['fields']) === undefined ? [] : gapsIn([...list, index, 'fields'])),
      [...list, index + 1],
    ]);
    return [[...list, 0], ...inner];
  }
  return topLists(form).flatMap(gapsIn);
}

/** One step leads past a question, into or out of a group, or on to another page. */
export function nextGap(form: unknown, from: Path, step: -1 | 1): Path | undefined {
  const gaps = gapsFor(form, from);
  const isOwn = (gap: Path): boolean => isBeside(from, gap);
  const at = step < 0 ? gaps.findIndex(isOwn) : gaps.findLastIndex(isOwn);
  return at < 0 ? undefined : gaps[at + step];
}

/** Where an item is once it has moved to a gap. What came after it in its old list has moved up. */
export function pathAfterMove(from: Path, gap: Path): Path {
  const level = from.length - 1;
  const isLater = isWithin(gap, listPathOf(from)) && Number(gap[level]) > indexOf(from);
  return isLater ? gap.with(level, Number(gap[level]) - 1) : gap;
}
