/** Where a dragged question or page would land, from what is on the screen. */
import type { Path } from '../../../editing/document/index.ts';
import { canMoveInto } from '../model/outline.ts';
import { getState, root } from '../state.ts';
import type { Spot } from '../ui/drag.ts';

const boxOf = (element: Element): DOMRect => element.getBoundingClientRect();
const listPathAt = (zone: HTMLElement): Path => JSON.parse(zone.dataset.list!) as Path;

/** How many of the items, which are one under another, pass the test. */
function countWhile(items: ArrayLike<Element>, passes: (box: DOMRect) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(boxOf(items[middle]!))) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `start` is the index of the first of the items in their list. */
function spotAmong(items: ArrayLike<Element>, holder: Element, list: Path, y: number, start = 0): Spot<Path> {
  const gap = countWhile(items, ({ top, height }) => top + height / 2 < y);
  const { left, width, top } = boxOf(holder);
  const before = items[gap - 1];
  return { target: [...list, start + gap], top: before ? boxOf(before).bottom : top, left, width };
}

function spotIn(zone: HTMLElement, from: Path, y: number): Spot<Path> {
  const runs = [...zone.firstElementChild!.children];
  const at = Math.max(0, countWhile(runs, ({ top }) => top < y) - 1);
  const items = runs[at]?.children ?? [];
  const inner =
    items[countWhile(items, ({ bottom }) => bottom < y)]?.querySelector<HTMLElement>('[data-list]');
  const isOverInner = inner && boxOf(inner).top <= y && y <= boxOf(inner).bottom;
  if (isOverInner && canMoveInto(getState().value, from, listPathAt(inner))) return spotIn(inner, from, y);
  const start = runs.slice(0, at).reduce((sum, run) => sum + run.childElementCount, 0);
  return spotAmong(items, runs[at] ?? zone, listPathAt(zone), y, start);
}

export function questionSpot(from: Path, y: number): Spot<Path> | undefined {
  const pages = root.querySelectorAll('.b-page');
  const page = pages[Math.max(0, countWhile(pages, ({ top }) => top < y) - 1)];
  const zone = page?.querySelector<HTMLElement>('[data-list]');
  return zone ? spotIn(zone, from, y) : undefined;
}

export function pageSpot(y: number): Spot<Path> {
  const pages = root.querySelectorAll('.b-page');
  return spotAmong(pages, pages[0]!, ['pages'], y);
}
