/** The grammar of HTML's `autocomplete` attribute. */
import { choicesOf } from './control.ts';
import { editedAs, scalar } from './values.ts';
import { code, guess } from '../phrases.ts';

const CONTACT_NAMES = `tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix
  tel-local-suffix tel-extension email impp`.split(/\s+/);

const OTHER_NAMES = `name honorific-prefix given-name additional-name family-name honorific-suffix nickname
  username new-password current-password one-time-code organization-title organization street-address
  address-line1 address-line2 address-line3 address-level1 address-level2 address-level3 address-level4
  country country-name postal-code cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp
  cc-exp-month cc-exp-year cc-csc cc-type transaction-currency transaction-amount language bday bday-day
  bday-month bday-year sex url photo`.split(/\s+/);

const NAMES = ['on', 'off', ...CONTACT_NAMES, ...OTHER_NAMES];

const VALID = new RegExp(
  `^(on|off|(section-\\S+ )?((shipping|billing) )?(${OTHER_NAMES.join('|')}|` +
    `((home|work|mobile|fax|pager) )?(${CONTACT_NAMES.join('|')})))$`,
);

const SYNONYMS = {
  'first-name': 'given-name',
  firstname: 'given-name',
  'last-name': 'family-name',
  lastname: 'family-name',
  surname: 'family-name',
  phone: 'tel',
  company: 'organization',
  address: 'street-address',
  city: 'address-level2',
  zip: 'postal-code',
  postcode: 'postal-code',
  birthday: 'bday',
  false: 'off',
  true: 'on',
};

const COMMON = choicesOf({
  off: 'Never fill it in',
  name: 'Full name',
  'given-name': 'First name',
  'family-name': 'Last name',
  email: 'Email address',
  tel: 'Phone number',
  organization: 'Organisation',
  'organization-title': 'Job title',
  'street-address': 'Street address',
  'address-level2': 'Town or city',
  'postal-code': 'Postal code',
  'country-name': 'Country',
  bday: 'Date of birth',
  url: 'Website',
});

const token = scalar({ type: 'string', examples: NAMES }, (typed, refuse) => {
  const tokens = typed.toLowerCase().split(/\s+/);
  if (VALID.test(tokens.join(' '))) return tokens.join(' ');
  const likely = guess(tokens.at(-1) ?? '', NAMES, SYNONYMS);
  const mended = likely && tokens.with(-1, likely).join(' ');
  const message = `unknown autocomplete token ${code(typed)}`;
  if (mended && VALID.test(mended)) return refuse(message, `did you mean ${code(mended)}?`);
  return refuse(message, 'use an HTML autofill token, such as `name`, `work email` or `postal-code`');
});

export const autocomplete = editedAs({ kind: 'text', isCode: true, suggestions: COMMON }, token);
