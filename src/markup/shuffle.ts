import { hash, randomUUID } from 'node:crypto';
import type { Option } from '../engine/form.ts';

/** A page that the person has already seen as a static file keeps the author's order. */
export function newSeed(staticPage?: number): string {
  return `${randomUUID().slice(0, 8)}-${staticPage ?? ''}`;
}

export function shufflesPage(seed: string | undefined, page: number): seed is string {
  return !!seed && !seed.endsWith(`-${page}`);
}

/** One seed gives one order, so a person sees the same on every round trip. Pinned options stay put. */
export function shuffled(options: Option[], seed: string): Option[] {
  const free = options
    .filter((option) => !option.pinned)
    .map((option) => ({ option, rank: hash('sha1', seed + option.value) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1));
  return options.map((option) => (option.pinned ? option : free.pop()!.option));
}
