import { extname } from 'node:path';
import { LIMITS } from '../../engine/limits.ts';
import { isAddress, PICTURES_PATH, type Picture } from '../../engine/referred.ts';
import { code } from '../phrases.ts';
import { inspectPicture } from '../pictures/inspect.ts';
import type { FileKind } from './control.ts';
import { referredFile, reportFile } from './files.ts';
import { text, type Refuse, type ValueReader } from './values.ts';

export const PICTURE_FILE: FileKind = {
  noun: 'picture',
  extensions: ['.png', '.jpg', '.jpeg', '.jfif', '.webp', '.avif', '.gif', '.svg'],
  maxBytes: LIMITS.pictureBytes,
  isPicture: true,
};

const file = referredFile(PICTURE_FILE);

/** Whether a definition's file is one of its pictures, and so may be served. */
export function isPictureName(name: string): boolean {
  return PICTURE_FILE.extensions.includes(extname(name).toLowerCase());
}

/** The visitor's browser fetches it, and the server never does. */
function atAddress(written: string, refuse: Refuse): Picture | null {
  const isPath = /^\/(?![/\\])/.test(written);
  const url = isPath ? URL.parse(written, 'https://site.invalid') : URL.parse(written);
  const src = isPath ? url && url.pathname + url.search : url?.href;
  if (src && url?.protocol === 'https:' && !url.username && !url.password && !src.startsWith('//'))
    return { src };
  const fix =
    'use a file beside the definition, an address that starts with `https://`, or a path such as `/logo.png`';
  return refuse(`a picture cannot be at ${code(written)}`, fix);
}

/** A file beside the definition, an `https://` address or a path of the site. */
export const picture: ValueReader<Picture> = {
  ...file,
  read(node, report, key) {
    const written = text.read(node, report, key);
    if (written === null) return null;
    if (isAddress(written)) return atAddress(written, (message, fix) => report.error(node, message, fix));
    const referred = file.read(node, report, key);
    if (!referred) return null;
    const found = inspectPicture(report.files.contents.get(referred.digest)!);
    if ('problem' in found) return reportFile(node, report, written, found);
    return { src: `${PICTURES_PATH}${referred.digest}.${found.format}`, ...found.size };
  },
};
