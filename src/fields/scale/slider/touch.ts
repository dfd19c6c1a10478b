/** How far a finger goes sideways, in pixels, before it is dragging. */
const DRAG_DISTANCE = 8;
/** In rem, as in the style. */
const THUMB_WIDTH = 1.75;

/** The value under a finger. On the thumb, a tap means the value that the thumb rests on. */
function valueAt(range: HTMLInputElement, x: number, isTap: boolean): number {
  const { left, right, width } = range.getBoundingClientRect();
  const thumb = THUMB_WIDTH * parseFloat(getComputedStyle(document.documentElement).fontSize);
  const along = (range.matches(':dir(rtl)') ? right - x : x - left) - thumb / 2;
  const [min, max] = [Number(range.min), Number(range.max)];
  const perPixel = (max - min) / (width - thumb);
  const value = min + along * perPixel;
  const isOnThumb = Math.abs(value - range.valueAsNumber) <= (thumb / 2) * perPixel;
  return isTap && isOnThumb ? range.valueAsNumber : value;
}

/**
 * Only a tap or a sideways drag chooses. Browsers differ here: some move the thumb under a finger that is scrolling,
 * and some ignore a tap on the track. Gives a function that says whether a finger is on the range.
 */
export function followTouch(range: HTMLInputElement, choose: (value: number) => void): () => boolean {
  let start: PointerEvent | undefined;
  let isDragging = false;
  let isTouched = false;

  range.addEventListener('pointerdown', (event) => {
    isTouched = event.pointerType !== 'mouse';
    start = isTouched && !range.matches(':disabled') ? event : undefined;
    isDragging = false;
  });
  range.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (!start) return;
    const [across, down] = [Math.abs(clientX - start.clientX), Math.abs(clientY - start.clientY)];
    isDragging ||= across > Math.max(DRAG_DISTANCE, down);
    if (isDragging) choose(valueAt(range, clientX, false));
  });
  range.addEventListener('pointerup', ({ clientX, clientY }) => {
    if (start && (isDragging || Math.abs(clientY - start.clientY) <= DRAG_DISTANCE))
      choose(valueAt(range, clientX, !isDragging));
    start = undefined;
  });
  // The browser has taken the touch for a scroll.
  range.addEventListener('pointercancel', () => (start = undefined));
  // The browser's own move of the thumb comes with the end of the touch, after the pointer's events.
  for (const type of ['touchend', 'touchcancel'])
    range.addEventListener(type, () => setTimeout(() => (isTouched = !!start)));
  range.addEventListener('keydown', () => (isTouched = false));
  return () => isTouched;
}
