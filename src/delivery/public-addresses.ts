import dns from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import ipaddr from 'ipaddr.js';

export class PrivateAddressError extends Error {
  override message = 'Refused: a private address, and ASKWELL_ALLOW_PRIVATE_WEBHOOKS is not true';
}

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** An IPv6 address that stands for an IPv4 one is judged as that one. */
export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  if (address.match(NAT64))
    return ipaddr.fromByteArray(address.toByteArray().slice(12)).range() === 'unicast';
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

/** Whether the address itself shows it. Any other name could be told only by a lookup. */
export function isPlainlyPrivate(url: URL): boolean {
  const host = urlToHttpOptions(url).hostname!;
  return isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost\.?$/.test(host);
}

/** The socket connects to what this gives it, so a name cannot change between the check and the connection. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  dns.lookup(hostname, { ...options, all: true }, (error, found) => {
    if (error) {
      callback(error, []);
      return;
    }
    const allowed = found.filter(({ address }) => isPublicAddress(address));
    const [first] = allowed;
    if (!first) callback(new PrivateAddressError(), []);
    else if (options.all) callback(null, allowed);
    else callback(null, first.address, first.family);
  });
};
