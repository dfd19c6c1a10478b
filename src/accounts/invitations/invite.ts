/** Mails a list. An address gets one invitation to a form, however often its list is sent. */
import { inBatches } from '../../store/batches.ts';
import type { OwnWords } from '../../delivery/letters/invitation.ts';
import { unsubscribedAmong } from '../../delivery/letters/unsubscribe.ts';
import { counted } from '../../i18n/counted.ts';
import type { Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import {
  earlierInvitations,
  insertInvitees,
  updateInvitee,
  type Invitation,
} from '../../store/invitations/invitees.ts';
import type { InvitationList, LeftOut, ListedPerson } from './list.ts';
import { queueInTurns, type Mailing } from './mailing.ts';

const INVITED = 'has been invited already';
const ENDED = 'was invited before, and then removed or their response deleted';

export interface InvitationPlan {
  toMail: ListedPerson[];
  /** Those whose invitation has gone out, or waits in the outbox. */
  invited: LeftOut[];
  /** Other sound rows that get no mail. */
  leftOut: LeftOut[];
  /** How many of those `again` would invite. */
  ended: number;
  warnings: string[];
}

/** Someone whose mail never went out is tried again. */
function whyNotInvited(earlier: Invitation | 'ended' | undefined, again: boolean): string | undefined {
  if (!earlier) return undefined;
  if (earlier === 'ended') return again ? undefined : ENDED;
  if (earlier.mailedAt || earlier.hasAnswered) return INVITED;
  return earlier.lastMail?.state === 'pending' ? INVITED : undefined;
}

/** A value or a language that few people share tells whose a response is. */
function anonymityWarnings({ form }: Mailing, people: ListedPerson[]): string[] {
  if (form.anonymous === false || people.length === 0) return [];
  const keys = Object.keys(people[0]!.values).filter((key) => people.some(({ values }) => values[key]));
  const alone = (valueOf: (person: ListedPerson) => string): number =>
    [...Map.groupBy(people, valueOf).values()].filter((group) => group.length === 1).length;
  const whose = (total: number): string => `${counted(total, 'person', 'people')} here`;
  const singled = alone(({ values }) => JSON.stringify(values));
  const soleSpeakers = people.length > 1 ? alone(({ locale }) => locale) : 0;
  const named = new Intl.ListFormat('en-GB').format(keys.map((key) => `“${key}”`));
  const risk = singled > 0 ? `would identify ${whose(singled)}` : 'could identify people in a small group';
  return [
    keys.length > 0 &&
      `The form is anonymous, but each response will store ${named} from the list, which ${risk}. Leave out what is not needed, or turn off “Keep invited people anonymous” in the builder’s settings.`,
    soleSpeakers > 0 &&
      `The form is anonymous, but each response stores its language, which could identify ${whose(soleSpeakers)}.`,
  ].filter((warning) => warning !== false);
}

function retentionWarnings({ settings: { retentionDays } }: Mailing, [first]: ListedPerson[]): string[] {
  if (!retentionDays || !first || Object.keys(first.values).length === 0) return [];
  return [
    `This server erases a list ${counted(retentionDays, 'day')} after its last mail, and links that fill hidden fields then stop working.`,
  ];
}

/** With `again`, those whose invitation has ended get a new one. */
export async function planInvitations(
  mailing: Mailing,
  list: InvitationList,
  again: boolean,
): Promise<InvitationPlan> {
  const { db, formId } = mailing;
  const toMail: ListedPerson[] = [];
  const leftOut = [...list.twins];
  const invited: LeftOut[] = [];
  let ended = 0;
  for (const batch of inBatches(list.people)) {
    const emails = batch.map(({ email }) => email);
    const unsubscribed = await unsubscribedAmong(db, formId, emails);
    const earlier = await earlierInvitations(db, formId, emails);
    for (const [place, person] of batch.entries()) {
      const cause = unsubscribed.has(person.email)
        ? 'has unsubscribed'
        : whyNotInvited(earlier[place], again);
      if (cause === ENDED) ended += 1;
      if (cause)
        (cause === INVITED ? invited : leftOut).push({ row: person.row, cause: `${person.email} ${cause}` });
      else toMail.push(person);
    }
  }
  const warnings = [...anonymityWarnings(mailing, list.people), ...retentionWarnings(mailing, toMail)];
  return { toMail, invited, leftOut: leftOut.sort((a, b) => a.row - b.row), ended, warnings };
}

/** Gives each of the people who are due a mail with their invitation's id, which it makes where they have none. */
async function enrol(
  db: Db,
  form: FormId,
  people: ListedPerson[],
  again: boolean,
  now: string,
): Promise<[ListedPerson, string][]> {
  const earlier = await earlierInvitations(
    db,
    form,
    people.map(({ email }) => email),
  );
  const known: [ListedPerson, string][] = [];
  const fresh: ListedPerson[] = [];
  for (const [place, person] of people.entries()) {
    const invitation = earlier[place];
    if (whyNotInvited(invitation, again)) continue;
    if (typeof invitation === 'object') known.push([person, invitation.id]);
    else fresh.push(person);
  }
  for (const [person, id] of known) await updateInvitee(db, id, person, now);
  const ids = await insertInvitees(db, form, fresh, now);
  return [...known, ...fresh.map((person, place): [ListedPerson, string] => [person, ids[place]!])];
}

/** Gives the number queued. */
export function queueInvitations(
  mailing: Mailing,
  people: ListedPerson[],
  { words, again }: { words: OwnWords; again: boolean },
): Promise<number> {
  const now = new Date().toISOString();
  return queueInTurns(mailing, people, async (transaction, batch) => {
    const due = await enrol(transaction, mailing.formId, batch, again, now);
    return due.map(([{ email: to, locale }, about]) => ({
      kind: 'invitation',
      to,
      locale,
      about,
      data: { ...words },
    }));
  });
}
