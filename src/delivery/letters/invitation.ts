/** The words of an invitation and of a reminder. */
import { h } from 'hastscript';
import type { Addressing } from '../../config/urls.ts';
import type { Definition } from '../../engine/form.ts';
import { fillIn } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { own } from '../../engine/submission.ts';
import { localise } from '../../i18n/localise.ts';
import { linkWithKey } from '../../intake/key-link.ts';
import type { Db } from '../../store/db.ts';
import { newKeySecret } from '../../store/form-keys.ts';
import type { FormId } from '../../store/forms/id.ts';
import { addLink, listedValuesOf, listInvitations, type Invitee } from '../../store/invitations/invitees.ts';
import { listStandings } from '../../store/publishing/standings.ts';
import type { Letter, Writer } from './letter.ts';

export type InvitationKind = 'invitation' | 'reminder';

/** In place of the built-in subject and first sentence. Both are plain text. */
export interface OwnWords {
  subject?: string;
  message?: string;
}

export interface InvitationDraft extends OwnWords {
  kind: InvitationKind;
  person: Omit<Invitee, 'email'>;
  secret: string;
}

const DATE_STYLE: Intl.DateTimeFormatOptions = {
  year: 'numeric',
  month: 'long',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
};

export async function isClosed(db: Db, form: FormId, { closes }: Definition): Promise<boolean> {
  return (!!closes && Date.parse(closes) <= Date.now()) || (await listStandings(db, form)).length > 0;
}

function paragraphs(message: string, { label, values }: InvitationDraft['person']): Letter['body'] {
  const filled = (line: string): string =>
    line.replace(PIPE, (_, key: string) => own(values, key) ?? (key === 'label' ? label : ''));
  return message.split(/\n\s*\n/).map((paragraph) => {
    const lines = paragraph.split('\n').flatMap((line) => [h('br'), filled(line)]);
    return h('p', { dir: 'auto' }, lines.slice(1));
  });
}

export function invitationLetter(site: Addressing, definition: Definition, draft: InvitationDraft): Letter {
  const { kind, person, secret, subject, message } = draft;
  const { form, messages, locale } = localise(definition, person.locale);
  const { name, opens, closes, timezone: timeZone = 'UTC' } = form;
  const prefix = kind === 'reminder' ? 'reminder' : 'invite';
  const dated = (words: string, at: string): string =>
    fillIn(words, { date: new Date(at).toLocaleString(locale, { ...DATE_STYLE, timeZone }) });
  const dates = [
    opens && Date.parse(opens) > Date.now() && dated(messages.notOpen!, opens),
    closes && dated(messages.inviteCloses!, closes),
  ];
  return {
    subject: subject ?? fillIn(messages[`${prefix}Subject`]!, { name }),
    body: [
      ...(message ? paragraphs(message, person) : [h('p', fillIn(messages[`${prefix}Text`]!, { name }))]),
      ...dates.flatMap((words) => (words ? h('p', words) : [])),
      ...(form.anonymous === false ? [h('p', messages.inviteNamed)] : []),
    ],
    action: { label: messages.inviteOpen!, path: linkWithKey('', site, definition, secret, locale) },
    note: messages.invitePersonal,
  };
}

export const writeInvitation: Writer = async ({ services, mail, data, definition, localised }) => {
  const { db } = services.store;
  const id = mail.about!;
  const [invitation] = await listInvitations(db, mail.form, [id]);
  if (!invitation) return { withheld: 'The invitation has ended.' };
  if (invitation.hasAnswered) return { withheld: 'This person has answered.' };
  if (await isClosed(db, mail.form, definition)) return { withheld: 'The form was closed.' };
  const secret = newKeySecret('invite');
  await addLink(db, id, secret);
  const person = { label: invitation.label, locale: localised.locale, values: await listedValuesOf(db, id) };
  const kind = mail.event as InvitationKind;
  return invitationLetter(services.site, definition, { ...(data as OwnWords), kind, person, secret });
};
