import type { Option } from './form.ts';

const places = new WeakMap<Option[], Map<unknown, number>>();

/** Where a value is among its options, or -1. A long list is indexed once, not searched for each answer. */
export function placeOf(options: Option[], value: unknown): number {
  if (!places.has(options)) places.set(options, new Map(options.map(({ value }, place) => [value, place])));
  return places.get(options)!.get(value) ?? -1;
}
