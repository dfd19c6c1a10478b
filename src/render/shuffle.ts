import { hash } from 'node:crypto';
import type { Option } from '../engine/form.ts';

/** One seed gives one order, so a person sees the same on every round trip. Pinned options stay put. */
export function shuffled(options: Option[], seed: string): Option[] {
  const free = options
    .filter((option) => !option.pinned)
    .map((option) => ({ option, rank: hash('sha1', seed + option.value) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1));
  return options.map((option) => (option.pinned ? option : free.pop()!.option));
}
