import type { Definition } from '../../engine/form.ts';
import { chooseReceipt } from '../../engine/receipt.ts';
import type { Scope } from '../../engine/verdict.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { isMailAddress } from '../address.ts';
import { hasEditPage, whyNoMail, type MailSetup } from '../../services/mail-readiness.ts';

/** For an ending, which must not promise a mail that this server cannot send. A limit may still hold it back. */
export function willMailReceipt(setup: MailSetup, { form }: FullLocalisedForm, verdict: Scope): boolean {
  if (!form.receipt || whyNoMail(setup, hasEditPage(form))) return false;
  return isMailAddress(chooseReceipt(form.receipt, verdict)?.address);
}

/** For the ending of a new response, or of its retry. Spam is told the same as anyone. */
export function isReceiptComing(
  setup: MailSetup,
  live: Definition,
  localised: FullLocalisedForm,
  verdict: Scope,
): boolean {
  return !!live.receipt && verdict.outcome !== 'cancelled' && willMailReceipt(setup, localised, verdict);
}
