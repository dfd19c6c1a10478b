/** The mark is part of the id, so it goes wherever a submission goes: pages, exports and tool results. */
export const SAMPLE_PREFIX = 'sample-';

export function isSample({ id }: { id: string }): boolean {
  return id.startsWith(SAMPLE_PREFIX);
}
