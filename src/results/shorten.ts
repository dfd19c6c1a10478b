const LONGEST = 140;

export function shorten(text: string): string {
  // A copy, because a slice keeps the whole text in memory.
  return structuredClone(text.slice(0, LONGEST).toWellFormed()) + (text.length > LONGEST ? '…' : '');
}
