/** Files that a definition refers to. Each one's digest is in the definition, so its content belongs to the version. */

export interface ReferredFile {
  /** Relative to the definition, with `/` between folders. */
  name: string;
  /** The first 32 hex digits of the SHA-256 of its bytes. */
  digest: string;
}

export interface Picture {
  /** An `https://` address, a path of the site, or for a file its path under `PICTURES_PATH`. */
  src: string;
  /** In pixels, as shown. Only a file has them. */
  width?: number;
  height?: number;
}

/** The bytes of files, by digest. */
export type Contents = Map<string, Uint8Array>;

/** Where pictures are served, less the base. Each is named by its digest and its true format. */
export const PICTURES_PATH = '/_askwell/pictures/';

export const PICTURE_FORMATS = ['png', 'jpg', 'webp', 'avif', 'gif', 'svg'] as const;

/** Whether an author's words for a picture name no file. A scheme has two letters or more, so `C:\logo.png` is a file. */
export function isAddress(written: string): boolean {
  return /^(\/|[a-z][a-z\d+.-]+:)/i.test(written);
}
