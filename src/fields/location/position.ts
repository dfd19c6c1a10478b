import type { Answers } from '../../engine/submission.ts';

/** Degrees in WGS 84. `accuracy` is the radius, in metres, within which the true place lies. */
export type Position = Answers & { lat: number; lng: number; accuracy?: number };

/** Adding zero turns -0 into 0. */
export function positionOf(lat: number, lng: number, accuracy?: number): Position {
  return { lat: lat + 0, lng: lng + 0, ...(accuracy !== undefined && { accuracy }) };
}

/** With a point and no exponent in every language, as maps take it. */
export function plainDecimal(value: number): string {
  return value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
}

/** As its control holds it. `parsePosition` reads it back. */
export function positionText({ lat, lng, accuracy }: Position): string {
  const pair = `${plainDecimal(lat)}, ${plainDecimal(lng)}`;
  return accuracy === undefined ? pair : `${pair} ±${plainDecimal(accuracy)} m`;
}
