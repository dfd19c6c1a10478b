/** A drawn signature is its points, not its pixels, so it looks the same at any size, in the page and in its file. */

export type Point = [x: number, y: number];
export type Stroke = Point[];

/** The pad, in its own units. */
export const PAD = { width: 1000, height: 480 };

/** In characters: some 5,000 points, or more than a minute of drawing. */
export const LONGEST_DRAWING = 40_000;

/** Less ink than this is a tap or a slip of the finger. */
const SHORTEST_LINE = 80;

/** As `x,y x,y;x,y`, with a semicolon between strokes. */
export function drawingText(strokes: Stroke[]): string {
  return strokes.map((stroke) => stroke.join(' ')).join(';');
}

function readPoint(text: string): Point | undefined {
  const [x = NaN, y = NaN] = /^(\d{1,4}),(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? [];
  return x <= PAD.width && y <= PAD.height ? [x, y] : undefined;
}

/** Nothing for text that no pad wrote. */
export function readDrawing(text: string): Stroke[] | undefined {
  const strokes = text.split(';').map((stroke) => stroke.split(' ').map(readPoint));
  return strokes.flat().every(Boolean) ? (strokes as Stroke[]) : undefined;
}

export function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

export function isStrayMark(strokes: Stroke[]): boolean {
  const steps = strokes.flatMap((stroke) => stroke.slice(1).map((to, index) => distance(stroke[index]!, to)));
  return steps.reduce((sum, step) => sum + step, 0) < SHORTEST_LINE;
}

/** Curves from midpoint to midpoint smooth a line without overshooting. A single point is a round dot. */
function strokePath(stroke: Stroke): string {
  const curves = stroke.slice(1, -1).map(([x, y], index) => {
    const [nextX, nextY] = stroke[index + 2]!;
    return `Q${x},${y} ${(x + nextX) / 2},${(y + nextY) / 2}`;
  });
  return `M${stroke[0]!.join()}${curves.join('')}L${stroke.at(-1)!.join()}`;
}

/** The `d` of an SVG path. */
export function pathOf(strokes: Stroke[]): string {
  return strokes.map(strokePath).join('');
}
