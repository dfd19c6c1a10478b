import { extname } from 'node:path';
import { fileTypeFromBuffer, supportedExtensions } from 'file-type';
import mime from 'mime';

/** Enough of a file's start for every signature that is looked for. */
export const HEAD_BYTES = 8192;

const UNKNOWN_TYPE = 'application/octet-stream';

/** Formats that share a container, which a file's start does not tell apart. */
const FAMILIES = [
  'jpg jpeg jpe jfif',
  'png apng',
  'tif tiff dng nef arw cr2',
  'heic heif',
  'mp4 m4a m4b m4p m4v mov 3gp 3g2',
  'ogg oga ogv ogx opus spx',
  'webm mkv',
  'mpg mpeg',
  'aif aiff',
  'mid midi',
  'ps eps',
  'gz tgz tar.gz',
  'zip docx docm dotx dotm xlsx xlsm xltx xltm pptx pptm potx potm ppsx ppsm vsdx odt ods odp odg ott ots otp otg epub 3mf jar apk xpi key numbers pages',
].map((family) => family.split(' '));

/** Honest files with these extensions may have no signature at their start. */
const UNSIGNED = new Set('xml ics vcf vtt stl dat key dmg iso tar reg sav pgp'.split(' '));
const PROGRAMS = new Set(['exe', 'elf', 'macho', 'class', 'lnk']);

export interface Identity {
  type: string;
  /** The name as the content would have it: another extension, or none, where the two disagree. */
  name: string;
}

/** The sender's own Content-Type plays no part: a browser only guesses it from the name. */
export async function identify(name: string, head: Uint8Array): Promise<Identity> {
  const extension = extname(name).slice(1).toLowerCase();
  const family = FAMILIES.find((members) => members.includes(extension)) ?? [extension];
  const named = mime.getType(extension);
  // The library throws on some damaged archives, which then count as having no signature.
  const found = await fileTypeFromBuffer(head).catch(() => undefined);
  if (found && family.includes(found.ext)) return { name, type: named ?? found.mime };

  const needsSignature = !UNSIGNED.has(extension) && family.some((member) => supportedExtensions.has(member));
  // Text can begin like a signature (“BMI,age” like a bitmap), but has no zero bytes.
  const binary = head.includes(0) ? found : undefined;
  if (needsSignature || (binary && PROGRAMS.has(binary.ext))) {
    return { name: found ? `file.${found.ext}` : 'file', type: found?.mime ?? UNKNOWN_TYPE };
  }
  return { name, type: named ?? found?.mime ?? UNKNOWN_TYPE };
}
