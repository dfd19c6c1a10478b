import { cleanFileName } from '../store/files/file-name.ts';

/** RFC 6266: a plain name for old clients, then the real one, percent-encoded. */
export function attachment(sent: string): string {
  const name = cleanFileName(sent);
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${name.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}
