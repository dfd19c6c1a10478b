import { editedAs, listOf, scalar, type ValueReader } from '../syntax/readers/values.ts';
import { code } from '../syntax/phrases.ts';

/** They all go into one header. */
const MAX_ORIGINS = 50;

const origin: ValueReader<string> = scalar({ type: 'string', format: 'uri' }, (typed, refuse) => {
  const message = `${code(typed)} is not an origin`;
  const url = URL.parse(typed.includes('://') ? typed : `https://${typed}`);
  // A URL's host may hold `*`, `;` and quotes, which mean something else in a header.
  if (!url || !/^https?:\/\/[\w.:[\]-]+$/.test(url.origin)) {
    return refuse(message, 'name each site in full, without wildcards, such as `https://example.com`');
  }
  if (typed.includes('://') && url.href === `${url.origin}/`) return url.origin;
  return refuse(message, `write the scheme and host alone: ${code(url.origin)}`);
});

export const origins = editedAs(
  { kind: 'list', noun: 'site', item: { kind: 'text', isCode: true }, max: MAX_ORIGINS },
  listOf(origin, 'origin', { max: MAX_ORIGINS }),
);
