import parsePolicy from 'content-security-policy-parser';
import type { FetchedPage } from './page.ts';

/** The first of these that a policy has is the one that applies. */
const DIRECTIVES = {
  script: ['script-src-elem', 'script-src', 'default-src'],
  connect: ['connect-src', 'default-src'],
};

const HOST_SOURCE = /^(?:([a-z][a-z\d+.-]*:)\/\/)?(\*|(?:\*\.)?[\w.-]+)(?::(\d+|\*))?(\/.*)?$/i;

/** Whether a source expression covers the address. Permissions-Policy writes its origins the same way. */
export function matchesSource(source: string, url: URL, page: URL): boolean {
  const allowsScheme = (scheme: string): boolean => [url.protocol, 'http:'].includes(scheme.toLowerCase());
  if (source === '*') return true;
  if (source.toLowerCase() === "'self'") return url.origin === page.origin;
  if (source.endsWith(':')) return allowsScheme(source);
  const [, scheme = page.protocol, host, port, path = '/'] = HOST_SOURCE.exec(source) ?? [];
  if (host === undefined || !allowsScheme(scheme)) return false;
  const name = host.toLowerCase();
  const defaultPort = url.protocol === 'https:' ? '443' : '80';
  return (
    (name.startsWith('*') ? url.hostname.endsWith(name.slice(1)) : url.hostname === name) &&
    (port === '*' || (port ?? defaultPort) === (url.port || defaultPort)) &&
    (path.endsWith('/') ? url.pathname.startsWith(path) : url.pathname === path)
  );
}

/** The directive that forbids the request, as the page wrote it. A request must pass every policy. */
export function blockingDirective(
  page: FetchedPage,
  kind: keyof typeof DIRECTIVES,
  url: URL,
  nonce?: string,
): string | undefined {
  const sent = (page.headers.get('content-security-policy') ?? '').split(',').map(parsePolicy);
  // A meta tag cannot sandbox a page.
  if (kind === 'script' && sent.some((policy) => policy.get('sandbox')?.includes('allow-scripts') === false))
    return 'sandbox';
  for (const policy of [...sent, ...page.parts.policies.map(parsePolicy)]) {
    const name = DIRECTIVES[kind].find((each) => policy.has(each));
    if (!name) continue;
    const sources = policy.get(name)!;
    if (nonce && sources.includes(`'nonce-${nonce}'`)) continue;
    const ignoresHosts = kind === 'script' && sources.some((each) => /^'strict-dynamic'$/i.test(each));
    if (ignoresHosts || !sources.some((source) => matchesSource(source, url, page.url)))
      return [name, ...sources].join(' ');
  }
  return undefined;
}
