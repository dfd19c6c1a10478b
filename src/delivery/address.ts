import { domainToASCII } from 'node:url';

export const LONGEST_ADDRESS = 254;

/** One bare address: nothing that a mail header would read as a list, a name or a new line. */
const MAIL_ADDRESS = /^[^\s\p{C}@<>()[\],;:"\\]+@[\p{L}\p{M}\p{N}.-]+$/u;

export function isMailAddress(text: unknown): text is string {
  return typeof text === 'string' && text.length <= LONGEST_ADDRESS && MAIL_ADDRESS.test(text);
}

/** One spelling for the addresses that reach one person: letter case, a plus tag and Gmail's dots make no difference. */
export function plainAddress(address: string): string {
  const at = address.lastIndexOf('@');
  const name = address
    .slice(0, at)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=.)\+.*/, '');
  const typedDomain = address.slice(at + 1).replace(/\.+$/, '');
  const domain = domainToASCII(typedDomain) || typedDomain.toLowerCase();
  return /^(gmail|googlemail)\.com$/.test(domain)
    ? `${name.replaceAll('.', '')}@gmail.com`
    : `${name}@${domain}`;
}
