import { distance, PAD, type Point, type Stroke } from '../drawing.ts';

/** In the pad's units. Points that are closer add nothing that can be seen. */
const SMALLEST_STEP = 4;

interface Listener {
  /** The stroke so far, or nothing if it turned out to be a resting hand. */
  draw(pad: SVGSVGElement, stroke?: Stroke): void;
  finish(pad: SVGSVGElement, stroke: Stroke): void;
}

/** A line that leaves the pad runs along its edge. */
function pointOf(pad: Element, { clientX, clientY }: PointerEvent): Point {
  const { left, top, width, height } = pad.getBoundingClientRect();
  const scaled = (share: number, size: number): number => Math.round(Math.min(Math.max(share, 0), 1) * size);
  return [scaled((clientX - left) / width, PAD.width), scaled((clientY - top) / height, PAD.height)];
}

/** Follows one mouse, finger or pen at a time, over any pad that `padAt` finds. */
export function followPen(
  root: HTMLElement,
  padAt: (target: Element) => SVGSVGElement | null,
  listener: Listener,
): void {
  let current: { pad: SVGSVGElement; pointerId: number; stroke: Stroke } | undefined;

  root.addEventListener('pointerdown', (event) => {
    const pad = padAt(event.target as Element);
    if (!pad || event.button !== 0) return;
    if (current?.pad.isConnected) {
      // A second finger is ignored. A pen takes over from the hand that holds it.
      if (event.pointerType !== 'pen') return;
      listener.draw(current.pad);
    }
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    current = { pad, pointerId: event.pointerId, stroke: [pointOf(pad, event)] };
    listener.draw(pad, current.stroke);
  });

  root.addEventListener('pointermove', (event) => {
    if (current?.pointerId !== event.pointerId) return;
    const { pad, stroke } = current;
    // A quick hand makes several points in each frame. An insecure page is not told them.
    const moves = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
    for (const move of [...moves, event]) {
      const point = pointOf(pad, move);
      if (distance(point, stroke.at(-1)!) >= SMALLEST_STEP) stroke.push(point);
    }
    listener.draw(pad, stroke);
  });

  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    root.addEventListener(type, ({ pointerId }) => {
      if (current?.pointerId !== pointerId) return;
      const { pad, stroke } = current;
      current = undefined;
      listener.finish(pad, stroke);
    });
  }
}
