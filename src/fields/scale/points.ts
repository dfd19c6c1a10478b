/** The values that a scale offers, the lowest first. */
export function pointsOf({ min, max, step = 1 }: { min: number; max: number; step?: number }): number[] {
  return Array.from({ length: Math.floor((max - min) / step) + 1 }, (_, index) => min + index * step);
}
