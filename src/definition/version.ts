import { hash } from 'node:crypto';
import type { Definition } from '../engine/form.ts';

/** Hashes the normalised form with its keys sorted, so that only a change of meaning makes a new version. */
export function versionOf(content: Omit<Definition, 'version'>): string {
  return hash('sha256', JSON.stringify(content, sortKeys)).slice(0, 12);
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
