import type { Receipt } from './form.ts';
import { forOutcome, namesOutcome } from './outcome.ts';
import { isTurnedAway } from './submission.ts';
import { applies, findSlot, type Scope } from './verdict.ts';

export interface ChosenReceipt {
  /** The key of the field with the address, and what that holds. */
  key: string;
  address: string;
  /** Absent where the author's words are meant for another outcome. */
  words?: Pick<Receipt, 'subject' | 'text'>;
}

/** Nothing where no receipt applies, or the person gave no address. */
export function chooseReceipt(receipts: Receipt[], verdict: Scope): ChosenReceipt | undefined {
  const words = forOutcome(receipts, verdict);
  if (isTurnedAway(verdict.outcome) && !namesOutcome(words?.when)) return undefined;
  const receipt = words ?? receipts.find((each) => applies(each, verdict));
  const address = receipt && findSlot(verdict, receipt.to)?.value;
  return typeof address === 'string' ? { key: receipt!.to, address, words } : undefined;
}
