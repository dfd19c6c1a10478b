import { isInnerList, parseDictionary, parseItem, Token, type BareItem } from 'structured-headers';
import { matchesSource } from './csp.ts';
import { fail, ok, warn, type Finding } from './finding.ts';
import type { FetchedPage } from './page.ts';

const QUOTING = 'Write self bare and each origin in double quotes: tools=(self "https://example.com").';

/** Browsers ignore a structured header that does not parse. */
function parsed<T>(parse: (text: string) => T, text: string): T | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

function allows(item: BareItem, url: URL): boolean {
  if (item instanceof Token) return ['self', '*'].includes(item.toString());
  return typeof item === 'string' && item.includes(':') && matchesSource(item, new URL(url.origin), url);
}

export function checkPermissionsPolicy({ headers, url }: FetchedPage, hasOnlyMetaToken: boolean): Finding[] {
  const policy = parsed(parseDictionary, headers.get('permissions-policy') ?? '');
  if (!policy) return [warn('The header is malformed, so browsers ignore all of it.', QUOTING)];
  const member = policy.get('tools');
  if (!member) return [ok('No policy names tools, so the page itself may have them.')];
  const items = (isInnerList(member) ? member[0] : [member]).map(([item]) => item);
  const unquoted = items
    .filter((item) => item instanceof Token)
    .map((token) => token.toString())
    .filter((text) => /[.:]/.test(text))
    .map((origin) => warn(`The origin ${origin} is unquoted, so browsers ignore it.`, QUOTING));
  if (items.some((item) => allows(item, url))) return [ok('The policy allows tools.'), ...unquoted];
  const message = items.length ? `The tools policy leaves out ${url.origin}` : 'tools=() turns tools off';
  const fix =
    'Send tools=(self). Askwell sends tools=() where agents are off; otherwise look at the site’s own headers and its proxy.';
  const verdict = hasOnlyMetaToken
    ? warn(`${message}, but Chromium 156 ignores that when the token is in a meta tag.`, fix)
    : fail(`${message}.`, fix);
  return [verdict, ...unquoted];
}

export function checkOriginKeying({ headers }: FetchedPage): Finding[] {
  if (parsed(parseItem, headers.get('origin-agent-cluster') ?? '')?.[0] !== false)
    return [ok('The page does not opt out of origin keying.')];
  const fix = 'Send Origin-Agent-Cluster: ?1 on every page of the origin, and do not set document.domain.';
  return [fail('Origin-Agent-Cluster: ?0 turns origin keying off, and WebMCP with it.', fix)];
}
