/** What can become of a response, as the menus say it. */
import { isOn, listOf, type Entries } from '../../values.ts';
import type { Choice } from '../outline.ts';

export const OUTCOME = 'outcome()';

interface OutcomeChoice extends Choice {
  /** Completes "an ending for". */
  who: string;
  isGiven: (form: Entries) => boolean;
}

const OUTCOMES: OutcomeChoice[] = [
  { value: 'complete', label: 'Complete', who: '', isGiven: () => true },
  {
    value: 'waiting',
    label: 'On the waiting list',
    who: 'the waiting list',
    isGiven: (form) => isOn(form.waitlist),
  },
  {
    value: 'over_quota',
    label: 'Over a quota',
    who: 'full quotas',
    isGiven: (form) => listOf(form.quotas).length > 0,
  },
  { value: 'screened', label: 'Screened out', who: '', isGiven: (form) => listOf(form.screenOut).length > 0 },
  { value: 'cancelled', label: 'Cancelled', who: 'those who cancel', isGiven: (form) => isOn(form.editable) },
];

function isNamedIn(written: unknown, { value }: Choice): boolean {
  return [written].flat().some((item) => {
    const when = String((item as Entries | undefined)?.when);
    return when.includes('outcome(') && when.includes(value);
  });
}

/** Those that the form can give, and any that a condition still names. */
export function outcomeChoices(form: Entries): Choice[] {
  return OUTCOMES.filter(
    (each) => each.isGiven(form) || isNamedIn(form.thanks, each) || isNamedIn(form.receipt, each),
  );
}

/** Those who get the built-in words, as the form's endings or receipts have none for them. */
export function outcomesWithoutWords(form: Entries, key: 'thanks' | 'receipt'): OutcomeChoice[] {
  return OUTCOMES.filter((each) => each.who && each.isGiven(form) && !isNamedIn(form[key], each));
}

export function conditionFor({ value }: Choice): string {
  return `${OUTCOME} == '${value}'`;
}
