/** Stated in docs/limits.md. Each is above what a real questionnaire needs. */
export const LIMITS = {
  definitionBytes: 2 * 1024 * 1024,
  fields: 2500,
  options: 1000,
  /** Points on one scale. */
  scalePoints: 101,
  keyLength: 64,
  patternLength: 500,
  /** Characters in an answer, where the author sets no `maxLength`. */
  textLength: 10_000,
  textareaLength: 50_000,
  /** The largest `maxLength` that an author may set. */
  maxLength: 100_000,
  bodyBytes: 1024 * 1024,
  bodyEntries: 20_000,
  idempotencyKeyLength: 255,
} as const;
