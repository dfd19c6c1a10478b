/** Keeps a public form from being used to mail strangers. */
import type { Settings } from '../../config/settings.ts';
import { counted } from '../../i18n/counted.ts';
import { countMail, type MailCount } from '../../store/deliveries/mail-counts.ts';
import { wasMailed } from '../../store/deliveries/mail.ts';
import { LISTS, type Delivery } from '../../store/deliveries/tables.ts';
import type { SendResult } from '../leases.ts';
import type { DeliveryServices } from '../services.ts';
import type { Addressed } from './letter.ts';

interface Limit extends MailCount {
  who: string;
  setting: string;
}

/** Each pool has counts of its own, so receipts cannot use up the room for news or for an invitation. */
type Pool = 'receipts' | 'news' | 'lists';

function limitsOf({ mailLimits }: Settings, pool: Pool, form: string, mailbox: string): Limit[] {
  const { recipient, form: whole } = mailLimits;
  const limits = [
    recipient && {
      ...recipient,
      key: `${pool} to ${mailbox}`,
      who: 'This address has had',
      setting: 'RECIPIENT',
    },
    // A list is the owner's own doing.
    pool !== 'lists' &&
      whole && { ...whole, key: `${pool} of ${form}`, who: 'This form has sent', setting: 'FORM' },
  ];
  return limits.filter((limit) => !!limit);
}

function periodOf(seconds: number): string {
  if (seconds % 3600 === 0) return counted(seconds / 3600, 'hour');
  return seconds % 60 === 0 ? counted(seconds / 60, 'minute') : counted(seconds, 'second');
}

/** Counts the mail, or says what becomes of it. News is never dropped for a limit: it waits for room. */
export async function applyLimits(
  { store: { db }, settings }: DeliveryServices,
  mail: Delivery,
  { to, isNews }: Addressed,
  mailbox: string,
): Promise<SendResult | undefined> {
  const pool = mail.destination_id === LISTS ? 'lists' : isNews ? 'news' : 'receipts';
  // News for an address that already had a mail about this submission is not counted: a visitor cannot repeat it.
  const isOwed = isNews && (await wasMailed(db, mail, to));
  const reached = await countMail(db, mail, to, isOwed ? [] : limitsOf(settings, pool, mail.form, mailbox));
  if (!reached) return undefined;
  const { who, points, seconds, setting, endsAt } = reached;
  const summary = `${who} its limit of ${counted(points, 'mail')} in ${periodOf(seconds)} (ASKWELL_MAIL_PER_${setting}).`;
  return isNews ? { result: 'postponed', summary, until: endsAt } : { result: 'withheld', summary };
}
