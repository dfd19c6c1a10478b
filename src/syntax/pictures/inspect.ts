/** What a picture is, by its content. Its name says nothing. */
import { imageSize } from 'image-size';
import { LIMITS } from '../../engine/limits.ts';
import { count } from '../phrases.ts';
import type { FileFault } from '../referred-files.ts';
import { readSvg } from './svg.ts';
import { PICTURE_FORMATS } from '../../engine/referred.ts';

export interface PictureFacts {
  format: (typeof PICTURE_FORMATS)[number];
  /** Absent for an SVG that states none. */
  size?: { width: number; height: number };
}

const NOT_A_PICTURE: FileFault = {
  problem: 'is not a PNG, JPEG, WebP, AVIF, GIF or SVG picture, or is damaged',
  fix: 'export it again in one of those formats',
};

/** From this Exif orientation on, a browser turns the picture on its side. */
const FIRST_SIDEWAYS = 5;

function measure(bytes: Uint8Array): (PictureFacts['size'] & { type?: string }) | undefined {
  try {
    const { type, width, height, orientation = 1 } = imageSize(bytes);
    if (!(width > 0 && height > 0)) return undefined;
    return orientation < FIRST_SIDEWAYS ? { type, width, height } : { type, width: height, height: width };
  } catch {
    return undefined;
  }
}

function inspectSvg(bytes: Uint8Array): PictureFacts | FileFault {
  const svg = readSvg(bytes) ?? NOT_A_PICTURE;
  if ('problem' in svg) return svg;
  const measured = measure(Buffer.from(svg.sizingTag));
  return { format: 'svg', size: measured && { width: measured.width, height: measured.height } };
}

/** Quick, and no check: for sending a picture that has passed one. */
export function formatOf(bytes: Uint8Array): PictureFacts['format'] | undefined {
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 1000)))) return 'svg';
  const type = measure(bytes)?.type;
  return PICTURE_FORMATS.find((each) => each === type && each !== 'svg');
}

function inspect(bytes: Uint8Array): PictureFacts | FileFault {
  const format = formatOf(bytes);
  if (format === 'svg') return inspectSvg(bytes);
  const measured = measure(bytes);
  if (!measured || !format) return NOT_A_PICTURE;
  const { width, height } = measured;
  if (width * height <= LIMITS.picturePixels) return { format, size: { width, height } };
  const fix = `scale it down to at most ${LIMITS.picturePixels / 1e6} million pixels`;
  return { problem: `is ${count(width)} by ${count(height)} pixels`, fix };
}

const inspected = new WeakMap<Uint8Array, PictureFacts | FileFault>();

export function inspectPicture(bytes: Uint8Array): PictureFacts | FileFault {
  if (!inspected.has(bytes)) inspected.set(bytes, inspect(bytes));
  return inspected.get(bytes)!;
}
