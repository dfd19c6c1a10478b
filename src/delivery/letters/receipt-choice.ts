import type { Receipt } from '../../engine/form.ts';
import { forOutcome, namesOutcome } from '../../engine/outcome.ts';
import type { Outcome } from '../../engine/submission.ts';
import { applies, findSlot, type Scope } from '../../engine/verdict.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { isMailAddress } from '../address.ts';
import { whyNoMail, type MailSetup } from './readiness.ts';

export interface ChosenReceipt {
  /** The key of the field with the address, and what that holds. */
  key: string;
  address: string;
  /** Absent where the author's words are meant for another outcome. */
  words?: Pick<Receipt, 'subject' | 'text'>;
}

export function isTurnedAway(outcome: Outcome | undefined): boolean {
  return outcome === 'screened' || outcome === 'over_quota';
}

/** Nothing where no receipt applies, or the person gave no address. */
export function chooseReceipt(receipts: Receipt[], verdict: Scope): ChosenReceipt | undefined {
  const words = forOutcome(receipts, verdict);
  if (isTurnedAway(verdict.outcome) && !namesOutcome(words?.when)) return undefined;
  const receipt = words ?? receipts.find((each) => applies(each, verdict));
  const address = receipt && findSlot(verdict, receipt.to)?.value;
  return typeof address === 'string' ? { key: receipt!.to, address, words } : undefined;
}

/** For an ending, which must not promise a mail that this server cannot send. A limit may still hold it back. */
export function willMailReceipt(setup: MailSetup, { form }: FullLocalisedForm, verdict: Scope): boolean {
  if (!form.receipt || whyNoMail(setup, !!form.editable)) return false;
  return isMailAddress(chooseReceipt(form.receipt, verdict)?.address);
}
