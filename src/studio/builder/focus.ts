/** Finds the cards on the canvas, and takes the person to them. */
import type { Path } from '../../editing/document/index.ts';
import { root, show } from './state.ts';
import { afterRender } from './ui/after-render.ts';
import { isTouch } from './ui/use-media.ts';

/** For a card's `data-at`. */
export const markOf = (path: Path): string => path.join('.');

export function cardAt(path: Path): HTMLElement | null {
  return root.querySelector(`.b-canvas [data-at="${markOf(path)}"]`);
}

export function optionBox(list: string, index: number): string {
  return `[data-options="${list}"] li:nth-child(${index + 1}) textarea`;
}

/** `caret` says whether a box's text is selected, so that typing replaces it. */
export function focusOn(element: Element | null | undefined, caret: 'all' | 'end' = 'end'): void {
  if (!(element instanceof HTMLElement)) return;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: 'nearest' });
  if (element instanceof HTMLTextAreaElement)
    element.setSelectionRange(caret === 'all' ? 0 : element.value.length, element.value.length);
}

/** Once the change is drawn, focuses a part of a card, or else the card itself. */
export function focusCard(path: Path, part = '.b-label textarea', caret?: 'all' | 'end'): void {
  afterRender(() => {
    const card = cardAt(path);
    card?.scrollIntoView({ block: 'nearest' });
    focusOn(card?.querySelector(`:is(${part}):enabled`) ?? card, caret);
  });
}

/** From a list elsewhere. */
export function goTo(path: Path, part?: string): void {
  show({ view: 'questions', selection: path, isPaneOpen: false });
  afterRender(() => cardAt(path)?.scrollIntoView({ block: 'center' }));
  focusCard(path, part);
}

/** Opens a card where it is. The one that closes may be above it, and would pull it from under the pointer. */
export function openCard(path: Path, part?: string): void {
  const topOf = (): number => cardAt(path)?.getBoundingClientRect().top ?? 0;
  const before = topOf();
  show({ selection: path });
  afterRender(() => {
    root.querySelector('.b-view')!.scrollBy(0, topOf() - before);
    const card = cardAt(path);
    // A finger may only want the card's buttons, which a keyboard would cover.
    const box = part ?? (isTouch() ? undefined : '.b-label textarea');
    focusOn((box && card?.querySelector(`:is(${box}):enabled`)) || card);
  });
}

/** The button that adds the next question: into a group, under the card, or at the end of its list. */
export function addButtonAfter(path: Path): Element | null | undefined {
  const item = cardAt(path)?.closest('.b-item');
  return item?.querySelector('.b-add') ?? item?.closest('.b-zone')?.querySelector(':scope > .b-add');
}

/** The one at the end of a list. */
export function addButtonAt(list: Path): Element | null {
  return root.querySelector(`[data-list='${JSON.stringify(list)}'] > .b-add`);
}
