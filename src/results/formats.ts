/** A question's `format`, where the answers of several versions are shown together. */
import type { FieldType } from '../engine/form.ts';
import { formatNumber, type NumberFormat } from '../fields/number/format/show.ts';
import { traitsOf } from '../fields/types.ts';

export interface Formatted {
  type: FieldType;
  format?: NumberFormat;
}

/** That of the latest of `fields`, unless an earlier one had another unit: pounds and euros have no one sign. */
export function commonFormat(fields: Formatted[]): Formatted {
  const { type, format } = fields[0]!;
  if (!format || !traitsOf({ type }).percentOf) return { type };
  const isAlike = ({ format: { currency, percent } = {}, type: own }: Formatted): boolean =>
    !(currency ?? percent) ||
    (currency === format.currency && percent === format.percent && (!percent || own === type));
  return fields.every(isAlike) ? { type, format } : { type };
}

/** Absent where it has no format. Results are in English. */
export function writerOf({ type, format }: Formatted): ((value: number) => string) | undefined {
  return format && ((value) => formatNumber(value, format, 'en', traitsOf({ type }).percentOf!));
}

/** For the labels of bars. They stay plain where the format would round two of `values` to one. */
export function namerOf(formatted: Formatted, values: number[]): (value: number) => string {
  const write = writerOf(formatted);
  return write && new Set(values.map(write)).size === new Set(values).size ? write : String;
}
