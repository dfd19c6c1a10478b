const LOOPBACK_HOSTS = ['localhost', '127.0.0.1', '[::1]'];
const LONGEST = 1000;

export function isLoopback(uri: string): boolean {
  return LOOPBACK_HOSTS.includes(new URL(uri).hostname);
}

/** The MCP specification allows https, and http to the person's own computer. */
export function isUsableRedirect(uri: string): boolean {
  const url = /^https?:\/\/[!-~]+$/.test(uri) && uri.length <= LONGEST ? URL.parse(uri) : null;
  if (!url || url.username || url.password || /[#\\]/.test(uri)) return false;
  return url.protocol === 'https:' || isLoopback(uri);
}

function withoutPort(uri: string): string {
  return uri.replace(/^(http:\/\/[^/?]+?):\d+(?=[/?]|$)/, '$1');
}

/** Letter for letter, but a program on the person's computer listens on whichever port is free. */
export function isRegistered(uri: string, registered: string[]): boolean {
  return isUsableRedirect(uri) && registered.some((each) => withoutPort(each) === withoutPort(uri));
}
