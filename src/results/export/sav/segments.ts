const WIDEST = 255;
/** What each segment of a longer text counts for, though it holds 255 bytes. */
const COUNTED = 252;

/** SPSS stores text of over 255 bytes as several variables. These are their widths; a number has one, of 0. */
export function segmentsOf(width: number): number[] {
  if (width <= WIDEST) return [width];
  const full = Math.ceil(width / COUNTED) - 1;
  return [...Array<number>(full).fill(WIDEST), width - full * COUNTED];
}

/** A row is made of units of eight bytes. */
export function unitsOf(segment: number): number {
  return Math.max(1, Math.ceil(segment / 8));
}
