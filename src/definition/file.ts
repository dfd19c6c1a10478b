import { readFileSync, statSync } from 'node:fs';
import { LIMITS } from '../engine/limits.ts';
import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';
import { tooLarge } from './read.ts';

/** A byte order mark stays, so that a text which is published and pulled comes back as it was. */
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A definition's text, or why there is none. `file` is the name to show. */
export function readSource(path: string, file: string): string | Diagnostic {
  try {
    const { size } = statSync(path);
    return size > LIMITS.definitionBytes ? tooLarge(file, size) : utf8.decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      return aboutFile('error', file, 'the file is not UTF-8 text', 'save it again with the encoding UTF-8');
    }
    const fix = 'check that it exists, and its permissions';
    return aboutFile('error', file, `the file cannot be read (${code})`, fix);
  }
}
