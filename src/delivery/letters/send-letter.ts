/** One attempt at a mail to a person: to whom, whether it may go, its words, and then the mail server. */
import { localise } from '../../i18n/localise.ts';
import { LISTS, type Delivery } from '../../store/deliveries/tables.ts';
import { unsubscribedMailboxes } from '../../store/deliveries/unsubscribed.ts';
import { isMailAddress } from '../address.ts';
import { attempt } from '../attempt.ts';
import type { SendResult } from '../leases.ts';
import { isRefusedForGood, sendMail } from '../mail.ts';
import { RETRY_PERIOD_MS } from '../schedule.ts';
import type { DeliveryServices } from '../services.ts';
import { compose } from './compose.ts';
import { keepMail } from './dev-mailbox.ts';
import { writeInvitation } from './invitation.ts';
import type { Addressed, Withheld } from './letter.ts';
import { applyLimits } from './limits.ts';
import { liveVersion } from './live-version.ts';
import { whyNoMail } from '../../services/mail-readiness.ts';
import { addressReceipt } from './receipt.ts';
import { mailboxOf, signerOf } from './signing.ts';
import { unsubscribePath } from './unsubscribe.ts';

function withhold(summary: string): SendResult {
  return { result: 'withheld', summary };
}

async function address(
  services: DeliveryServices,
  mail: Delivery,
): Promise<Addressed | Withheld | undefined> {
  const definition = await liveVersion(services, mail.form);
  if (mail.submission_id) return addressReceipt(services, mail, definition);
  return {
    to: mail.recipient!,
    localised: localise(definition, mail.locale ?? undefined),
    needsOrigin: true,
    write: () => writeInvitation(services, mail, definition),
  };
}

function whyNot(
  services: DeliveryServices,
  mail: Delivery,
  { to, needsOrigin }: Addressed,
): string | undefined {
  const unset = whyNoMail(services, needsOrigin);
  if (unset) return `No mail goes out, because ${unset}.`;
  if (!isMailAddress(to)) return 'The address is not one that mail can be sent to.';
  if (Date.now() - Date.parse(mail.queued_at) < RETRY_PERIOD_MS) return undefined;
  return `It could not be sent within three days, and is out of date.${mail.outcome ? ` Last: ${mail.outcome}` : ''}`;
}

async function sendAddressed(
  services: DeliveryServices,
  mail: Delivery,
  addressed: Addressed,
  interruption: AbortSignal,
): Promise<SendResult> {
  const { store, settings, site } = services;
  const { id, form, resent_at } = mail;
  const { to, localised } = addressed;
  const reason = whyNot(services, mail, addressed);
  if (reason) return withhold(reason);
  const sign = await signerOf(store.db);
  const mailbox = mailboxOf(sign, to);
  const isList = mail.destination_id === LISTS;
  if (isList && (await unsubscribedMailboxes(store.db, form, [mailbox])).size > 0)
    return withhold('This person has unsubscribed.');
  const limited = await applyLimits(services, mail, addressed, mailbox);
  if (limited) return limited;

  const letter = await addressed.write();
  if ('withheld' in letter) return withhold(letter.withheld);
  const leave = isList ? unsubscribePath(site, sign, { form, mailbox }, localised.locale) : undefined;
  const composed = compose(services, localised, letter, leave);
  if (site.devOrigin) await keepMail(services, { ...composed, id, to });
  if (!settings.mail) return { result: 'delivered', summary: 'Kept in the dev mailbox' };
  // A mailbox hides a second mail with the same id, which suits a retry but not a resend.
  const messageId = resent_at ? `${id}.${Date.parse(resent_at)}` : id;
  return attempt(
    interruption,
    (signal) => sendMail(settings.mail, { ...composed, to, id: messageId, isOfList: isList, signal }),
    isRefusedForGood,
  );
}

export async function sendLetter(
  services: DeliveryServices,
  mail: Delivery,
  interruption: AbortSignal,
): Promise<SendResult> {
  const addressed = await address(services, mail);
  if (!addressed) return { result: 'needless', summary: 'No receipt applies' };
  if ('withheld' in addressed) return withhold(addressed.withheld);
  return sendAddressed(services, mail, addressed, interruption);
}
