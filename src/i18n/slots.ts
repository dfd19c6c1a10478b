import { formsOf, PLURAL } from '../engine/plurals.ts';

const CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** The messages, and the fault codes, whose `{limit}` is a number. Elsewhere it is a label, a list or a size. */
const COUNTS_LIMIT = /(^|\.)(min|max|minLength|maxLength|step|stepFrom|someMatches)$/;

/** A message as it reads for most counts. */
export function withoutPlurals(message: string): string {
  return message.replace(
    PLURAL,
    (whole, slot: string, forms: string) => formsOf(slot, forms).get('other') ?? whole,
  );
}

/** The slots of a message, in all of its plural forms, each with its braces. */
export function slotsIn(message: string): string[] {
  const spread = message.replace(PLURAL, (_, slot: string, forms: string) =>
    [`{${slot}}`, ...formsOf(slot, forms).values()].join(' '),
  );
  return [...new Set(spread.match(/{[^{}]*}/g))];
}

/** What is wrong with the plural forms of the message of this name, which has these slots. */
export function pluralFault(
  name: string,
  message: string,
  slots: string[],
): [cause: string, fix: string] | undefined {
  if (/{\s*\w+\s*,\s*plural/.test(message.replace(PLURAL, ''))) {
    return [
      'these plural forms cannot be read',
      'write them like `{limit, plural, one {# day} other {# days}}`',
    ];
  }
  for (const [, slot, written] of message.matchAll(PLURAL)) {
    const isCount = slot === 'limit' ? COUNTS_LIMIT.test(name) : slot === 'number' || slot === 'total';
    if (!isCount || !slots.includes(`{${slot}}`))
      return [`\`{${slot}}\` is not a count here, so it has no plural forms`, `write \`{${slot}}\``];
    const categories = [...formsOf(slot!, written!).keys()];
    const unknown = categories.find((each) => !CATEGORIES.includes(each) && !each.startsWith('='));
    if (unknown)
      return [
        `there is no plural form \`${unknown}\``,
        `use ${CATEGORIES.join(', ')}, or a count such as \`=0\``,
      ];
    if (!categories.includes('other'))
      return ['these plural forms have no `other`', 'add it, for the remaining counts'];
  }
  return undefined;
}
