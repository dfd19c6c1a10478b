import type { Definition } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { PICTURES_PATH } from '../engine/referred.ts';

/**
 * For a list of changes: turns a picture or another referred file into its name, and leaves any other value. A little
 * of the digest follows, since new bytes may come under an old name.
 */
export function fileWording({ files = {} }: Pick<Definition, 'files'>): (value: unknown) => unknown {
  const words = new Map(
    Object.entries(files).map(([name, digest]) => [digest, `${name} (${digest.slice(0, 6)})`]),
  );
  return (value) => {
    if (!isRecord(value)) return value;
    const { src, digest } = value;
    if (typeof digest === 'string') return words.get(digest) ?? value;
    const isPicture = typeof src === 'string' && /^(\/|https:)/.test(src);
    return isPicture ? (words.get(src.slice(PICTURES_PATH.length).split('.')[0]!) ?? src) : value;
  };
}
