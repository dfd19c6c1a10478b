/** Reminds those of a list who have not answered. */
import { setTimeout as sleep } from 'node:timers/promises';
import { inBatches } from '../../store/batches.ts';
import type { OwnWords } from '../../delivery/letters/invitation.ts';
import { unsubscribedAmong } from '../../delivery/letters/unsubscribe.ts';
import { Refusal } from '../../errors/refusal.ts';
import { inTransaction } from '../../store/db.ts';
import { queueMail } from '../../store/deliveries/mail.ts';
import {
  listedValuesOf,
  listInvitations,
  markReminded,
  type Invitation,
} from '../../store/invitations/invitees.ts';
import { PAUSE_MS } from './invite.ts';
import { oneOfEachLanguage, previewMail, type Mailing, type MailPreview } from './mailing.ts';

/** A second run is a repeat until then. It is under a day, so that a daily job is never early. */
export const REMINDER_GAP_HOURS = 20;

export interface ReminderPlan {
  toMail: Invitation[];
  /** Such as "Answered: 12." */
  leftOut: string[];
}

function whyNotReminded({
  email,
  hasAnswered,
  mailedAt,
  remindedAt,
  lastMail,
}: Invitation): string | undefined {
  if (hasAnswered) return 'Answered';
  if (!email) return 'Not from a list, so with no address';
  if (lastMail?.state === 'pending') return 'With a mail in the outbox';
  if (!mailedAt) return 'Never reached by their invitation';
  const wentWrong = lastMail?.state === 'failed' || lastMail?.state === 'withheld';
  const isRecent = !!remindedAt && Date.now() - Date.parse(remindedAt) < REMINDER_GAP_HOURS * 3_600_000;
  return isRecent && !wentWrong ? `Reminded in the last ${REMINDER_GAP_HOURS} hours` : undefined;
}

export async function planReminders({ db, form, formId }: Mailing): Promise<ReminderPlan> {
  if (form.opens && Date.parse(form.opens) > Date.now())
    throw new Refusal(409, `${form.handle} opens at ${form.opens}, so nobody could have answered yet.`);
  const all = await listInvitations(db, formId);
  const emails = all.flatMap(({ email, hasAnswered }) => (email && !hasAnswered ? email : []));
  const unsubscribed = await unsubscribedAmong(db, formId, emails);
  const byCause = Map.groupBy(all, (each) =>
    unsubscribed.has(each.email!) ? 'Unsubscribed' : whyNotReminded(each),
  );
  const leftOut = [...byCause].flatMap(([cause, { length }]) =>
    cause ? `${cause}: ${length.toLocaleString('en')}.` : [],
  );
  return { toMail: byCause.get(undefined) ?? [], leftOut: leftOut.sort() };
}

export function previewReminders(
  mailing: Mailing,
  people: Invitation[],
  words: OwnWords,
): Promise<MailPreview[]> {
  const previews = oneOfEachLanguage(people).map(async ({ id, label, locale }) => {
    const person = { label, locale: locale!, values: await listedValuesOf(mailing.db, id) };
    return previewMail(mailing, { ...words, kind: 'reminder', person });
  });
  return Promise.all(previews);
}

/** Each transaction looks at its people again, so two runs at once remind each of them once. Gives the number queued. */
export async function queueReminders(
  { db, formId }: Mailing,
  people: Invitation[],
  words: OwnWords,
): Promise<number> {
  let queued = 0;
  for (const [turn, batch] of inBatches(people.map(({ id }) => id)).entries()) {
    if (turn > 0) await sleep(PAUSE_MS);
    queued += await inTransaction(db, async (transaction) => {
      const due = (await listInvitations(transaction, formId, batch)).filter((each) => !whyNotReminded(each));
      if (due.length === 0) return 0;
      await markReminded(
        transaction,
        due.map(({ id }) => id),
        new Date().toISOString(),
      );
      const mails = due.map(({ id, email, locale }) => ({
        to: email!,
        locale: locale!,
        about: id,
        data: { ...words },
      }));
      await queueMail(
        transaction,
        formId,
        mails.map((mail) => ({ ...mail, kind: 'reminder' })),
      );
      return due.length;
    });
  }
  return queued;
}
