import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { h } from 'hastscript';
import { stringify } from '../../../markup/stringify.ts';

/** `frame/main.ts`, bundled with the package. */
const SCRIPT = new URL('../bundled/preview-frame.mjs', import.meta.url);

const SELECTED = `[data-selected]{outline:2px dashed var(--_accent,Highlight);outline-offset:.45rem;border-radius:.2rem}`;

/**
 * The sandbox gives the frame an origin of its own, with no cookie, storage or way into the Studio.
 * It can run only what the builder hands it, and can neither connect nor post.
 */
function policy(nonce: string): string {
  return [
    'sandbox allow-scripts allow-forms',
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data: https:",
    "font-src 'self' data:",
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
  ].join('; ');
}

/** An empty page, the same for every form. The builder sends it what to show, so any instance can serve either. */
export async function previewFrame(): Promise<Response> {
  const nonce = randomBytes(18).toString('base64');
  const script = await readFile(SCRIPT, 'utf8');
  const head = h(
    'head',
    h('meta', { charSet: 'utf-8' }),
    h('meta', { name: 'viewport', content: 'width=device-width,initial-scale=1' }),
    h('title', 'Preview'),
    h('style', { nonce }, SELECTED),
    h('script', { type: 'module', nonce }, script),
  );
  const html = h('html.aw-document', { lang: 'en' }, head, h('body', h('main')));
  return new Response(stringify([{ type: 'doctype' }, html]), {
    headers: {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': policy(nonce),
      'Permissions-Policy': 'tools=()',
      'Referrer-Policy': 'no-referrer',
    },
  });
}
