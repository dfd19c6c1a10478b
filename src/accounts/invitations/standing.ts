/** Where each invitation stands, as its owner may know it. */
import { unsubscribedAmong } from '../../delivery/letters/unsubscribe.ts';
import type { Definition } from '../../engine/form.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import { listInvitations, type Invitation } from '../../store/invitations/invitees.ts';
import { mailTrouble } from './mailing.ts';

export type MailState = 'mailed' | 'waiting' | 'failed' | 'unsubscribed';

export interface InvitationStanding extends Omit<Invitation, 'lastMail'> {
  /** Absent for a link that the owner hands out. */
  mail?: MailState;
  trouble?: string;
}

/** Such as `Ann Lee <ann@example.org>`. */
export function personName({ label, email }: Pick<Invitation, 'label' | 'email'>): string {
  return label && email && label !== email ? `${label} <${email}>` : (email ?? label);
}

function mailStateOf({ lastMail, mailedAt, hasAnswered }: Invitation): MailState | undefined {
  if (hasAnswered && !mailedAt) return undefined;
  if (lastMail?.state === 'pending') return 'waiting';
  return mailedAt && (lastMail?.state ?? 'delivered') === 'delivered' ? 'mailed' : 'failed';
}

export async function standingsOf(db: Db, formId: FormId, form: Definition): Promise<InvitationStanding[]> {
  const all = await listInvitations(db, formId);
  const unsubscribed = await unsubscribedAmong(
    db,
    formId,
    all.flatMap(({ email }) => email ?? []),
  );
  return all.map((each) => {
    // Whether a reminder came first would tell when a person answered.
    const shown = each.hasAnswered ? { ...each, remindedAt: null, lastMail: undefined } : each;
    const { lastMail, email } = shown;
    const mail = email === null ? undefined : unsubscribed.has(email) ? 'unsubscribed' : mailStateOf(shown);
    return {
      ...shown,
      submissionId: form.anonymous === false ? shown.submissionId : undefined,
      mail,
      trouble: lastMail && mail !== 'unsubscribed' ? mailTrouble(lastMail) : undefined,
    };
  });
}
