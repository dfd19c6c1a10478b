const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The letters in a text's longest word. Few browsers can hyphenate every language, so a column needs room for them. */
export function longestWord(text: string): number {
  let longest = 0;
  for (const { segment } of words.segment(text)) longest = Math.max(longest, segment.length);
  return longest;
}
