import type { Settings } from '../config/settings.ts';

/** Each proxy appends the address that it saw, so only the right end of the list can be believed. */
export function clientAddress(
  peer: string,
  headers: Pick<Headers, 'get'>,
  { trustProxy }: Pick<Settings, 'trustProxy'>,
): string {
  if (!trustProxy) return peer;
  const forwarded = entriesOf(headers.get('x-forwarded-for'));
  let address = peer;
  for (let hop = 0; trustProxy(address, hop); hop++) {
    const previous = forwarded.pop();
    if (!previous) break;
    address = withoutPort(previous);
  }
  return address;
}

/** The origin that the visitor's browser shows. */
export function publicOrigin(
  request: Request,
  peer: string,
  { publicUrl, trustProxy }: Pick<Settings, 'publicUrl' | 'trustProxy'>,
): string {
  if (publicUrl) return publicUrl;
  const url = new URL(request.url);
  const forwarded = (name: string): string | undefined =>
    trustProxy?.(peer, 0) ? entriesOf(request.headers.get(name))[0] : undefined;
  const secure = (forwarded('x-forwarded-proto')?.toLowerCase() ?? url.protocol).startsWith('https');
  // Astro rewrites the URL's host to localhost, but leaves the header alone.
  const host = forwarded('x-forwarded-host') ?? request.headers.get('host') ?? url.host;
  return (URL.parse(`${secure ? 'https' : 'http'}://${host}`) ?? url).origin;
}

function entriesOf(header: string | null): string[] {
  return header?.match(/[^\s,]+/g) ?? [];
}

/** Some proxies add the client's port, which would make each connection a new client. */
function withoutPort(address: string): string {
  return address.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}
