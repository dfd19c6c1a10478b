import { code, suggest } from '../../../syntax/phrases.ts';
import { mapOf, settingsOf, type Key, type Keys } from '../../../syntax/readers/keys.ts';
import { editedAs, flag, scalar, wholeNumber, type ValueReader } from '../../../syntax/readers/values.ts';
import type { NumberFormat } from './show.ts';

const MOST_DECIMALS = 15;
const CURRENCIES = Intl.supportedValuesOf('currency');
const SIGNS = { '€': 'EUR', $: 'USD', '£': 'GBP', '¥': 'JPY', '₹': 'INR', euro: 'EUR', dollar: 'USD' };
const EXAMPLES = '`{ currency: EUR }`, `{ decimals: 1 }` or `percent`';

const names = new Intl.DisplayNames('en', { type: 'currency' });

const currency = editedAs(
  { kind: 'choice', choices: CURRENCIES.map((value) => ({ value, label: `${value}: ${names.of(value)!}` })) },
  scalar({ type: 'string', pattern: '^[A-Za-z]{3}$' }, (typed, refuse) => {
    if (CURRENCIES.includes(typed.toUpperCase())) return typed.toUpperCase();
    const fix = Object.hasOwn(SIGNS, typed.toLowerCase())
      ? suggest(typed, CURRENCIES, SIGNS)
      : 'use its code of three letters, such as `EUR`, `USD` or `JPY`';
    return refuse(`unknown currency ${code(typed)}`, fix);
  }),
);

const keys: Keys<NumberFormat> = {
  currency: {
    value: currency,
    description: 'The ISO 4217 code of a currency, such as EUR.',
    label: 'Currency',
    hint: '',
    unset: 'None',
  },
  percent: { value: flag, description: 'Shows a percent sign.', label: 'A percentage', hint: '' },
  decimals: {
    value: wholeNumber(0, MOST_DECIMALS),
    description: 'How many decimals to show.',
    label: 'Decimals to show',
    hint: '',
    unset: 'As usual',
  },
};

const asKeys = mapOf({ noun: 'format', keys }, '{ currency: EUR }');

const format: ValueReader<NumberFormat> = {
  schema: { anyOf: [{ enum: ['percent'] }, asKeys.schema] },
  control: { kind: 'keys', settings: settingsOf(keys), flagKey: 'percent' },
  read(node, report, name) {
    if (node.kind === 'text' && node.text.trim().toLowerCase() === 'percent') return { percent: true };
    if (node.kind !== 'map') return report.error(node, `${name} is not a format`, `write ${EXAMPLES}`);
    const read = asKeys.read(node, report, name)!;
    if (read.currency && read.percent)
      return report.error(node, 'a number cannot be both money and a percentage', 'keep one of them');
    return Object.keys(read).length > 0 ? read : null;
  },
};

/** `hint` says what a percentage means for the type. */
export function formatKey(hint: string): Key<NumberFormat> {
  const description = `How the number is shown: ${EXAMPLES}. The stored value stays a plain number.`;
  return { value: format, description, label: 'Shown as', hint };
}
