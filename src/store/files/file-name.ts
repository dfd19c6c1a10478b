/** Leaves room under the 255 bytes that file systems allow, for whoever saves the file. */
const NAME_BYTES = 200;

/** A name to show, never a path to use. Direction marks go because they can disguise an extension. */
export function cleanFileName(sent: string): string {
  const name = sent
    .slice(Math.max(sent.lastIndexOf('/'), sent.lastIndexOf('\\')) + 1)
    .toWellFormed()
    .replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\uFEFF]/gu, '')
    .normalize()
    .trim();
  if (/^\.*$/.test(name)) return 'file';
  if (Buffer.byteLength(name) <= NAME_BYTES) return name;
  const extension = /(\.\w{1,10}){1,2}$/.exec(name)?.[0] ?? '';
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES - extension.length));
  return name.slice(0, read) + extension;
}
