/** The definition as it is written: every scalar is text, and any part may have the wrong shape. */
import type { Format, TypeFormat } from '../../../definition/format.ts';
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

/** A type is read in any letter case. */
export function typeOf(format: Format, field: unknown): TypeFormat | undefined {
  const name = scalarOf(entriesOf(field).type).toLowerCase();
  return format.types.find(({ type }) => type === name);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
