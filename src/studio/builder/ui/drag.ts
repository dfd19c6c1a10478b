/** Dragging by a handle, with a mouse, a pen or a finger. Nothing moves until it is dropped. */

/** A place to drop at, and the line that shows it, in the window's pixels. */
export interface Spot<Target> {
  target: Target;
  top: number;
  left: number;
  width: number;
}

interface Drag<Target> {
  item: HTMLElement;
  /** What follows the pointer. */
  label: string;
  spotAt: (x: number, y: number) => Spot<Target> | undefined;
  onDrop: (target: Target) => void;
}

/** A shorter movement is a click. */
const THRESHOLD = 5;
const EDGE = 64;
/** Pixels a millisecond, at the very edge. */
const FASTEST = 1.4;

function scrollerOf(item: HTMLElement): Element {
  let each = item.parentElement;
  while (each && !(each.scrollHeight > each.clientHeight && getComputedStyle(each).overflowY === 'auto'))
    each = each.parentElement;
  return each ?? document.documentElement;
}

/** From -1 at the top edge to 1 at the bottom one, and 0 between them. */
function pull(scroller: Element, y: number): number {
  const { top, bottom } =
    scroller === document.documentElement
      ? { top: 0, bottom: innerHeight }
      : scroller.getBoundingClientRect();
  const depth = (distance: number): number => Math.min(1, Math.max(0, 1 - distance / EDGE)) ** 2;
  return depth(Math.min(bottom, innerHeight) - y) - depth(y - Math.max(top, 0));
}

function overlay(className: string, textContent = ''): HTMLElement {
  return Object.assign(document.createElement('div'), { className, textContent, ariaHidden: 'true' });
}

export function beginDrag<Target>(start: PointerEvent, { item, label, spotAt, onDrop }: Drag<Target>): void {
  if (start.button !== 0 || !start.isPrimary) return;
  const handle = start.currentTarget as HTMLElement;
  const scroller = scrollerOf(item);
  const [ghost, line] = [overlay('b-ghost', label), overlay('b-drop-line')];
  const listening = new AbortController();
  const { signal } = listening;
  let { clientX: x, clientY: y } = start;
  let frame: number | undefined;
  let paintedAt = performance.now();

  function paint(): void {
    const now = performance.now();
    scroller.scrollBy(0, pull(scroller, y) * FASTEST * Math.min(now - paintedAt, 50));
    paintedAt = now;
    const spot = spotAt(x, y);
    ghost.style.translate = `${x + 12}px ${y + 12}px`;
    line.hidden = !spot;
    if (spot)
      Object.assign(line.style, { translate: `${spot.left}px ${spot.top}px`, width: `${spot.width}px` });
    frame = requestAnimationFrame(paint);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== start.pointerId) return;
    ({ clientX: x, clientY: y } = event);
    if (frame !== undefined || Math.hypot(x - start.clientX, y - start.clientY) < THRESHOLD) return;
    item.dataset.dragged = '';
    (item.closest('dialog') ?? document.body).append(ghost, line);
    paint();
  }

  function end(isDropped: boolean): void {
    listening.abort();
    if (frame === undefined) return;
    cancelAnimationFrame(frame);
    const spot = isDropped ? spotAt(x, y) : undefined;
    delete item.dataset.dragged;
    ghost.remove();
    line.remove();
    if (spot) onDrop(spot.target);
  }

  handle.setPointerCapture(start.pointerId);
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', () => end(true), { signal });
  addEventListener('pointercancel', () => end(false), { signal });
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      event.stopPropagation();
      end(false);
    },
    { signal, capture: true },
  );
}
