/** The one shuffle. The server, the browser and any later reader get the same order from the same seed. */
import type { Field, Option } from './form.ts';

/** Ends in the index of a page that was seen as a static file, if one was. That page keeps the author's order. */
export function newSeed(staticPage?: number): string {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${random!.toString(16).padStart(8, '0')}-${staticPage ?? ''}`;
}

export function isSeed(value: unknown): value is string {
  return typeof value === 'string' && /^[\w-]{1,64}$/.test(value);
}

/** FNV-1a, then MurmurHash3's finaliser to spread texts that differ only at the end. Stored seeds depend on it. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/**
 * A field's options, or a matrix's rows, in the order that a seed gives on the page with this index.
 * Pinned ones stay put, and every instance of a repeat has the same order.
 */
export function optionsInOrder(field: Field, page: number, seed?: string): Option[] {
  const options = field.rows ?? field.options ?? [];
  if (!field.shuffle || !seed || seed.endsWith(`-${page}`)) return options;
  const free = options
    .filter((option) => !option.pinned)
    .map((option) => ({ option, rank: hashOf(`${seed} ${field.key} ${option.value}`) }))
    .sort((a, b) => a.rank - b.rank);
  return options.map((option) => (option.pinned ? option : free.pop()!.option));
}
