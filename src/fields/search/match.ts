/** How typed text finds options, the same in a page and on the server. */
import { fold } from '../../engine/fold.ts';

/** No label is searched for with more, and folding takes time for each character. */
const LONGEST_QUERY = 300;
const MOST_WORDS = 12;
const BETWEEN_WORDS = /[^\p{L}\p{N}\p{M}]+/u;

/** Without letter case, accents, widths and stray spaces. */
export function searchable(text: string): string {
  return fold(text.slice(0, LONGEST_QUERY)).trim().replace(/\s+/g, ' ');
}

function startsWord(label: string, word: string): boolean {
  for (let at = label.indexOf(word); at >= 0; at = label.indexOf(word, at + 1))
    if (at === 0 || BETWEEN_WORDS.test(label[at - 1]!)) return true;
  return false;
}

/**
 * The items whose label holds every word of the text, the best first and otherwise in their own order: the whole label,
 * its start, the starts of its words, and then any place. `labelOf` gives a label that is `searchable`.
 */
export function bestMatches<Item>(items: Item[], text: string, labelOf: (item: Item) => string): Item[] {
  const query = searchable(text);
  if (!query) return items;
  const parts = query.split(BETWEEN_WORDS, MOST_WORDS).filter(Boolean);
  // Text with no letter or digit, such as `++`, is looked for as it is.
  const words = parts.length > 0 ? parts : [query];
  const ranks: Item[][] = [[], [], [], []];
  for (const item of items) {
    const label = labelOf(item);
    if (!words.every((word) => label.includes(word))) continue;
    if (label.startsWith(query)) ranks[label === query ? 0 : 1]!.push(item);
    else ranks[words.every((word) => startsWord(label, word)) ? 2 : 3]!.push(item);
  }
  // `flat` is several times slower on long lists.
  return ([] as Item[]).concat(...ranks);
}
