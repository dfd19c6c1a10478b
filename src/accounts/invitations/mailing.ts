/** What inviting and reminding share: whether the form may mail, the owner's own words, and how the mail will read. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../config/settings.ts';
import { explainFailure } from '../../delivery/explain.ts';
import {
  invitationLetter,
  isClosed,
  type InvitationDraft,
  type OwnWords,
} from '../../delivery/letters/invitation.ts';
import { letterText } from '../../delivery/letters/plain-text.ts';
import { linkOrigin, whyNoMail } from '../../services/mail-readiness.ts';
import type { DeliveryServices } from '../../delivery/services.ts';
import type { Definition } from '../../engine/form.ts';
import { BRACES, PIPE } from '../../engine/pipe.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { localise } from '../../i18n/localise.ts';
import { inBatches } from '../../store/batches.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { queueMail, type NewMail } from '../../store/deliveries/mail.ts';
import type { Delivery } from '../../store/deliveries/tables.ts';
import type { FormId } from '../../store/forms/id.ts';
import { findLive } from '../../store/publishing/live.ts';
import { quoted } from './columns.ts';

export const LONGEST_SUBJECT = 150;
export const LONGEST_MESSAGE = 2000;

/** Between transactions, so that submissions get their turn. */
const PAUSE_MS = 10;

export interface Mailing {
  db: Db;
  form: Definition;
  formId: FormId;
  site: DeliveryServices['site'];
  settings: Settings;
}

export async function refuseUnlessInviting({ db, form, formId }: Mailing): Promise<void> {
  const { handle } = form;
  if (form.access !== 'invite')
    throw new Refusal(400, `${handle} takes no invitations. Set "access: invite" in its definition.`);
  if (form.kind !== 'survey')
    throw new Refusal(400, `${handle} has no page for a mail to link to, as it has "kind: feedback".`);
  const live = await findLive(db, handle);
  if (live && live.form !== formId)
    throw new Refusal(
      409,
      `${handle} is now served for another workspace, so a link from this one would not work.`,
    );
  if (await isClosed(db, formId, form))
    throw new Refusal(
      409,
      `${handle} is closed, so nobody could answer. Open it, or move its closing date, first.`,
    );
}

export function refuseUnlessMailGoes(mailing: Mailing): void {
  const unset = whyNoMail(mailing);
  if (unset) throw new Refusal(400, `No mail can go out, because ${unset}.`);
}

/** `keys` are those of the hidden fields that the message may pipe. Gives the fault of each that has one. */
export function faultsIn({ subject = '', message = '' }: OwnWords, keys: string[]): OwnWords {
  const known = new Set(['label', ...keys]);
  const strange = message.match(BRACES)?.find((braces) => {
    const [, key = '', row] = new RegExp(PIPE.source).exec(braces) ?? [];
    return row !== undefined || !known.has(key);
  });
  const faults: OwnWords = {};
  if (subject.search(BRACES) >= 0)
    faults.subject = 'The subject is the same for everyone, so it cannot hold {{ … }}.';
  if (subject.length > LONGEST_SUBJECT) faults.subject = `Keep the subject to ${LONGEST_SUBJECT} characters.`;
  if (strange)
    faults.message = `The message has ${quoted(strange)}, which the list does not fill. It can use ${[...known].map((key) => `{{ ${key} }}`).join(', ')}.`;
  if (message.length > LONGEST_MESSAGE)
    faults.message = `Keep the message to ${counted(LONGEST_MESSAGE, 'character')}.`;
  return faults;
}

export function ownWords(typedSubject = '', typedMessage = ''): OwnWords {
  const subject = typedSubject.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const message = typedMessage
    .replace(/\r\n?/g, '\n')
    .replace(/(?!\n)\p{Cc}/gu, ' ')
    .trim();
  return { ...(subject && { subject }), ...(message && { message }) };
}

/**
 * Queues mail for a batch of people in each transaction, and gives the number queued. `mailsFor` must look again at who
 * is due one, so that a run beside this one, or after one that was cut short, mails nobody twice.
 */
export async function queueInTurns<Person>(
  { db, formId }: Mailing,
  people: Person[],
  mailsFor: (transaction: Db, batch: Person[]) => Promise<NewMail[]>,
): Promise<number> {
  let queued = 0;
  for (const [turn, batch] of inBatches(people).entries()) {
    if (turn > 0) await sleep(PAUSE_MS);
    const ids = await inTransaction(db, async (transaction) =>
      queueMail(transaction, formId, await mailsFor(transaction, batch)),
    );
    queued += ids.length;
  }
  return queued;
}

export interface MailPreview {
  locale: string;
  subject: string;
  text: string;
}

/** As its plain text reads, with a link that opens nothing. */
export function previewMail(mailing: Mailing, draft: Omit<InvitationDraft, 'secret'>): MailPreview {
  const { form, messages, locale } = localise(mailing.form, draft.person.locale);
  const origin = linkOrigin(mailing) ?? '';
  const { action, ...letter } = invitationLetter(mailing.site, mailing.form, { ...draft, secret: '…' });
  const text = letterText({
    ...letter,
    sender: form.name,
    action: { label: action!.label, url: origin + action!.path },
    unsubscribe: { label: messages.unsubscribe!, url: `${origin}/…` },
  });
  return { locale, subject: letter.subject, text };
}

/** The first person in each language. */
export function oneOfEachLanguage<Person extends { locale: string | null }>(people: Person[]): Person[] {
  return Array.from(Map.groupBy(people, ({ locale }) => locale).values(), ([first]) => first!);
}

/** Why a mail has not gone, for the owner. */
export function mailTrouble({ state, outcome }: Pick<Delivery, 'state' | 'outcome'>): string | undefined {
  if (!outcome || state === 'delivered') return undefined;
  return state === 'withheld' ? outcome : explainFailure('mail', outcome);
}
