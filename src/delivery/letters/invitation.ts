/** The words of an invitation and of a reminder. */
import { h } from 'hastscript';
import type { Addressing } from '../../config/urls.ts';
import type { Definition } from '../../engine/form.ts';
import { fillIn } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { own } from '../../engine/submission.ts';
import { localise } from '../../i18n/localise.ts';
import { longDate } from '../../i18n/long-date.ts';
import { linkWithKey } from '../../intake/key-link.ts';
import type { Db } from '../../store/db.ts';
import type { Delivery, LetterKind } from '../../store/deliveries/tables.ts';
import { newKeySecret } from '../../store/form-keys.ts';
import type { FormId } from '../../store/forms/id.ts';
import { addLink, listedValuesOf, listInvitations, type Invitee } from '../../store/invitations/invitees.ts';
import { listStandings } from '../../store/publishing/standings.ts';
import type { DeliveryServices } from '../services.ts';
import type { Letter, Withheld } from './letter.ts';

/** In place of the built-in subject and first sentence. Both are plain text. */
export interface OwnWords {
  subject?: string;
  message?: string;
}

export interface InvitationDraft extends OwnWords {
  kind: LetterKind;
  person: Omit<Invitee, 'email'>;
  secret: string;
}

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
  const { name, opens, closes, timezone } = form;
  const prefix = kind === 'reminder' ? 'reminder' : 'invite';
  const dated = (words: string, at: string): string =>
    fillIn(words, { date: longDate(at, locale, timezone) });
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

/** Each attempt makes its own link, so that no secret waits in the store. */
export async function writeInvitation(
  services: DeliveryServices,
  mail: Delivery,
  definition: Definition,
): Promise<Letter | Withheld> {
  const { db } = services.store;
  const id = mail.about!;
  const [invitation] = await listInvitations(db, mail.form, [id]);
  if (!invitation) return { withheld: 'The invitation has ended.' };
  if (invitation.hasAnswered) return { withheld: 'This person has answered.' };
  if (await isClosed(db, mail.form, definition)) return { withheld: 'The form was closed.' };
  const secret = newKeySecret('invite');
  await addLink(db, id, secret);
  const locale = mail.locale ?? definition.locales[0]!;
  const person = { label: invitation.label, locale, values: await listedValuesOf(db, id) };
  const words = JSON.parse(mail.data ?? '{}') as OwnWords;
  return invitationLetter(services.site, definition, {
    ...words,
    kind: mail.event as LetterKind,
    person,
    secret,
  });
}
