import type { Definition } from '../engine/form.ts';
import { isRecord } from '../engine/input.ts';
import { PICTURES_PATH } from '../engine/referred.ts';

type WithFiles = Pick<Definition, 'files'>;

/**
 * For a list of changes: turns a picture or another referred file into its name, and leaves any other value. New bytes
 * may come under a name that `earlier` has, and must still read as a change.
 */
export function fileWording({ files = {} }: WithFiles, earlier?: WithFiles): (value: unknown) => unknown {
  const words = new Map(
    Object.entries(files).map(([name, digest]) => {
      const isReplaced = (earlier?.files?.[name] ?? digest) !== digest;
      return [digest, isReplaced ? `${name}, with new content` : name];
    }),
  );
  return (value) => {
    if (!isRecord(value)) return value;
    const { src, digest } = value;
    if (typeof digest === 'string') return words.get(digest) ?? value;
    const isPicture = typeof src === 'string' && /^(\/|https:)/.test(src);
    return isPicture ? (words.get(src.slice(PICTURES_PATH.length).split('.')[0]!) ?? src) : value;
  };
}
