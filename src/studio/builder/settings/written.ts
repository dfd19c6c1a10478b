/** The definition as it is written: every scalar is text, and any part may have the wrong shape. */
import { isMap, type Entries } from '../values.ts';

export function entriesOf(value: unknown): Entries {
  return isMap(value) ? value : {};
}

/** Empty for a list or a map. */
export function scalarOf(value: unknown): string {
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value).trim() : '';
}

/** A key that is left blank counts as absent. */
export function isSet(value: unknown): boolean {
  return typeof value === 'object' ? value !== null : scalarOf(value) !== '';
}
