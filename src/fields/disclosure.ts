/** How much of a question's answers someone with no account may be shown. */
import type { Field } from '../engine/form.ts';
import type { Disclosure } from './traits.ts';
import { traitsOf } from './types.ts';

const STRICTEST_LAST: Disclosure[] = ['choices', 'amounts', 'computed', 'words', 'none'];

/** A site's own type has its base's. An answer that only one person may give names that person, whatever its type. */
function disclosureOf(field: Field): Disclosure {
  return field.unique ? 'none' : (traitsOf(field).disclosure ?? 'none');
}

/** For one question through several versions, whose answers are counted together. */
export function strictestDisclosure(fields: Field[]): Disclosure {
  const all = new Set(fields.map(disclosureOf));
  return STRICTEST_LAST.findLast((each) => all.has(each)) ?? 'none';
}
