import { hash } from 'node:crypto';
import { plainText } from './document/line-ends.ts';

export { encodedLike, plainText } from './document/line-ends.ts';

/** Names a text. The empty name stands for there being none. */
export function revisionOf(text: string | undefined): string {
  return text === undefined ? '' : hash('sha256', plainText(text)).slice(0, 24);
}
