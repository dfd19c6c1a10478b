import { isLoopback } from '../../accounts/oauth/redirect-uris.ts';

/** The host is in ASCII, so letters of another script cannot pass it off as a known one. */
export function destinationOf(redirectUri: string): string {
  const { host, hostname } = new URL(redirectUri);
  return isLoopback(redirectUri) ? hostname : host;
}

/** The site that serves a client's metadata document. A client that only registered has none. */
export function publisherOf(clientId: string): string | undefined {
  return URL.parse(clientId)?.host;
}
