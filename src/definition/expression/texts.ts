import type { Text } from '../../engine/form.ts';

/** An author's own words in each of their languages. */
export function versionsOf(words: Text | undefined): string[] {
  if (typeof words !== 'object') return words === undefined ? [] : [words];
  return 'translations' in words ? Object.values(words.translations) : [];
}
