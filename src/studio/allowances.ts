import { LIMITS } from '../engine/limits.ts';

export const KIB = 1024;
export const MIB = 1024 * KIB;

/** What a route takes in a post. */
export interface Allowance {
  format: 'fields' | 'json' | 'file';
  bytes: number;
  /** Each costs memory however short it is. */
  values: number;
  /** Tells whoever sent more what would fit. */
  advice: string;
}

function fields(bytes: number, advice: string): Allowance {
  return { format: 'fields', bytes, values: 200, advice };
}

/** Stated in docs/limits.md. A browser sends up to nine bytes for a character. */
export const ALLOWANCES = {
  ordinary: fields(16 * KIB, 'Go back, and shorten what you typed.'),
  choices: { ...fields(64 * KIB, 'Go back, and tick fewer.'), values: 2000 },
  note: fields(256 * KIB, 'Go back, and shorten the note to 10,000 characters.'),
  invitations: fields(4 * MIB, 'Go back, and invite fewer people at a time.'),
  list: { format: 'file', bytes: 10_000_000, values: 200, advice: 'Go back, and split the list.' },
  mail: fields(64 * KIB, 'Go back, and shorten the message.'),
  definition: fields(8 * MIB, 'A definition can have 2 MiB at most. Go back, and shorten it.'),
  import: { format: 'file', bytes: 10_000_000, values: 200, advice: 'Go back, and choose a smaller file.' },
  referredFile: {
    format: 'file',
    bytes: LIMITS.uploadedFileBytes,
    values: 200,
    advice: 'Choose a smaller file.',
  },
  draft: { format: 'json', bytes: 8 * MIB, values: 100_000, advice: 'A definition can have 2 MiB at most.' },
  toolCall: { format: 'json', bytes: 64 * KIB, values: 1000, advice: 'Shorten the arguments.' },
  toolWrite: {
    format: 'json',
    bytes: 4 * MIB,
    values: 100_000,
    advice: 'Shorten the arguments, or make so large a form in its file.',
  },
} satisfies Record<string, Allowance>;
