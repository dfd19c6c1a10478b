import { fail, ok, type Finding } from './finding.ts';

export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

export function isWebAddress({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

/** An address on this machine is HTTP, and any other is HTTPS. */
function withScheme(text: string): URL | null {
  const url = text.startsWith('/') ? null : URL.parse(`http://${text}`);
  return url && !isLoopback(url) ? URL.parse(`https://${text}`) : url;
}

export function parseAddress(typed: string): URL {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(text);
  const url = hasScheme ? URL.parse(text) : withScheme(text);
  if (!url || !isWebAddress(url)) {
    throw new Error(`"${text}" is not the address of a web page, such as https://example.com/f/feedback.`);
  }
  if (url.username || url.password) throw new Error('Give the address without a user name or password.');
  return url;
}

export function checkSecureContext(url: URL): Finding[] {
  if (url.protocol === 'https:') return [ok('The page is served over HTTPS.')];
  if (isLoopback(url)) return [ok(`Browsers trust ${url.hostname} without HTTPS.`)];
  const fix = 'Serve the page over HTTPS. In development, open it as localhost.';
  return [fail(`${url.origin} is an insecure context, where browsers have no WebMCP.`, fix)];
}
