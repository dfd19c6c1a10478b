import { cleanFileName } from '../store/files/file-name.ts';

/** RFC 6266: a plain name for old clients, then the real one, percent-encoded. */
function disposition(sent: string): string {
  const name = cleanFileName(sent);
  const escape = (mark: string): string => `%${mark.charCodeAt(0).toString(16)}`;
  const encoded = encodeURIComponent(name).replace(/['()*]/g, escape);
  return `attachment; filename="${name.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`;
}

/** A file to save. Unless `headers` give its type, a browser takes it for plain bytes. */
export function attachment(name: string, body: BodyInit, headers: Record<string, string> = {}): Response {
  const usual = { 'Content-Type': 'application/octet-stream', 'Content-Disposition': disposition(name) };
  return new Response(body, { headers: { ...usual, ...headers } });
}
