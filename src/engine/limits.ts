// These stand alone, so that a page's script can have them without the whole table.
/** Fields in one submission, counting those of every instance. */
export const MOST_QUESTIONS = 20_000;
/** Groups and repeats inside one another. */
export const MOST_NESTING = 5;
/** Characters in an answer, where the author sets no `maxLength`. */
export const TEXT_LENGTH = 10_000;
export const TEXTAREA_LENGTH = 50_000;
/** The largest `maxLength` that an author may set, and the longest text that an expression makes. */
export const LONGEST_TEXT = 100_000;
/** Fields in one form. */
export const MOST_FIELDS = 2500;
/** In `errors` or `ignored` of one reply. */
export const MOST_NAMED_FIELDS = 2500;

/** Stated in docs/limits.md. Each is above what a real questionnaire needs. */
export const LIMITS = {
  /** Under a `limit`, a `capacity` or a quota. */
  places: 1_000_000_000,
  definitionBytes: 2 * 1024 * 1024,
  fields: MOST_FIELDS,
  options: 1000,
  /** The file of an `optionsFrom`, and the characters of one value or label in it. */
  listRows: 100_000,
  listBytes: 25_000_000,
  listText: 300,
  /** Points on one scale. */
  scalePoints: 101,
  pages: 200,
  locales: 50,
  nesting: MOST_NESTING,
  /** Of one repeat; also the `max` of a repeat that sets none. */
  instances: 100,
  expressionLength: 4000,
  expressionDepth: 32,
  /** A file field's `maxSize` where the author sets none, and the largest that they may set. */
  defaultFileBytes: 10_000_000,
  fileBytes: 250_000_000,
  /** The same for the `max` of a field with `multiple`. */
  defaultFiles: 10,
  files: 50,
  /** The files that one definition refers to: how many, their bytes in all, and the name of one. */
  referredFiles: 2000,
  referredBytes: 100_000_000,
  referredNameBytes: 240,
  /** One file that is uploaded for a draft. No kind of file may be larger. */
  uploadedFileBytes: 25_000_000,
  pictureBytes: 10_000_000,
  picturePixels: 50_000_000,
  keyLength: 64,
  patternLength: 500,
  /** In the pattern of a `matches`, once its counts are written out. */
  matchStates: 1000,
  maxLength: LONGEST_TEXT,
  bodyBytes: 1024 * 1024,
  bodyEntries: 20_000,
  bodyDepth: 32,
  /** Files in one post. */
  bodyFiles: 1000,
  /** See `StepMeter`. */
  steps: 3_000_000,
  namedFields: MOST_NAMED_FIELDS,
  /** The query of the link that opened a form. */
  linkLength: 16_384,
  /** What "Finish later" keeps: for how long, and how much for one form. */
  savedDays: 30,
  savedLinks: 50_000,
  savedBytes: 256 * 1024 * 1024,
  idempotencyKeyLength: 255,
  /** Of one form, and the characters of one's answers as JSON. */
  partials: 20_000,
  partialLength: 200_000,
} as const;
