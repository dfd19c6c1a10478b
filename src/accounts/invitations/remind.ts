/** Reminds those of a list who have not answered. */
import type { OwnWords } from '../../delivery/letters/invitation.ts';
import { unsubscribedAmong } from '../../delivery/letters/unsubscribe.ts';
import { Refusal } from '../../errors/refusal.ts';
import {
  listedValuesOf,
  listInvitations,
  markReminded,
  type Invitation,
} from '../../store/invitations/invitees.ts';
import { oneOfEachLanguage, previewMail, queueInTurns, type Mailing, type MailPreview } from './mailing.ts';

/** The least time between a person's reminders. It is under a day, so that a daily job skips nobody. */
const REMINDER_GAP_HOURS = 20;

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

/** Gives the number queued. */
export function queueReminders(mailing: Mailing, people: Invitation[], words: OwnWords): Promise<number> {
  const ids = people.map(({ id }) => id);
  return queueInTurns(mailing, ids, async (transaction, batch) => {
    const due = (await listInvitations(transaction, mailing.formId, batch)).filter(
      (each) => !whyNotReminded(each),
    );
    const dueIds = due.map(({ id }) => id);
    if (due.length > 0) await markReminded(transaction, dueIds, new Date().toISOString());
    return due.map(({ id, email, locale }) => ({
      kind: 'reminder',
      to: email!,
      locale: locale!,
      about: id,
      data: { ...words },
    }));
  });
}
