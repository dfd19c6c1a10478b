/** The mail as it will read, and the form that rewords or sends it. */
import { h, type Child } from 'hastscript';
import {
  LONGEST_MESSAGE,
  LONGEST_SUBJECT,
  ownWords,
  refuseUnlessInviting,
  refuseUnlessMailGoes,
  type Mailing,
  type MailPreview,
} from '../../../accounts/invitations/mailing.ts';
import type { OwnWords } from '../../../delivery/letters/invitation.ts';
import { Refusal } from '../../../errors/refusal.ts';
import { directionOf } from '../../../i18n/localise.ts';
import { languageName } from '../../../i18n/language-name.ts';
import { inputField, onceField, textField } from '../../controls.ts';
import { orRefusal, page } from '../../page.ts';
import type { FormVisit } from '../../route.ts';
import { problem } from '../../widgets.ts';

export async function mailingOf({ db, form, services: { site, settings } }: FormVisit): Promise<Mailing> {
  const mailing = { db, form: form.definition, formId: form.id, site, settings };
  if (!form.isLive) throw new Refusal(409, 'This form is no longer served, so nobody could answer.');
  await refuseUnlessInviting(mailing);
  refuseUnlessMailGoes(mailing);
  return mailing;
}

/** A handler for a form that can mail. Any other gets the reason, under its own tabs. */
export function ifMailing(
  handle: (visit: FormVisit, mailing: Mailing) => Response | Promise<Response>,
): (visit: FormVisit) => Promise<Response> {
  return async (visit) => {
    const reply = await orRefusal(async () => handle(visit, await mailingOf(visit)));
    if (!(reply instanceof Refusal)) return reply;
    const back = h('p', h('a', { href: visit.formUrl('/access') }, 'Back to the invitations'));
    return page(
      visit,
      { title: 'Nothing was mailed', tab: '/access', refusal: reply },
      problem(h('p', reply.message)),
      back,
    );
  };
}

export function typedWords({ body }: FormVisit): OwnWords {
  return ownWords(body.get('subject') ?? '', body.get('message') ?? '');
}

/** Enter in a field presses the first button, which only previews. */
export function wantsToSend({ body }: FormVisit, faults: OwnWords): boolean {
  return body.get('intent') === 'send' && !faults.subject && !faults.message;
}

function previewBox({ locale, subject, text }: MailPreview, place: number, all: MailPreview[]): Child {
  const mail = h(
    'div.mail-preview',
    { lang: locale, dir: directionOf(locale) },
    h('p', h('strong', subject)),
    text
      .trim()
      .split('\n\n')
      .map((paragraph) => h('p', { dir: 'auto' }, paragraph)),
  );
  return all.length > 1
    ? h('details', { open: place === 0 }, h('summary', `In ${languageName(locale)}`), mail)
    : mail;
}

export interface MailForm {
  action: string;
  /** The words of the button that sends. */
  send: string;
  previews: MailPreview[];
  /** Of the hidden fields that the message may pipe. */
  keys: string[];
  faults: OwnWords;
}

export function mailForm(visit: FormVisit, { action, send, previews, keys, faults }: MailForm): Child {
  const pipes = ['label', ...keys].slice(0, 6).map((key) => `{{\u00A0${key}\u00A0}}`);
  const hint = `In place of the first sentence, in every language. It can use ${pipes.join(', ')}.`;
  const fields = h(
    'div',
    inputField(
      { name: 'subject', label: 'Your own subject (optional)', error: faults.subject },
      {
        value: visit.body.get('subject') ?? '',
        maxLength: LONGEST_SUBJECT,
        dir: 'auto',
        autoComplete: ['off'],
      },
    ),
    textField(
      { name: 'message', label: 'Your own message (optional)', hint, error: faults.message },
      visit.body.get('message') ?? '',
      {
        rows: 6,
        maxLength: LONGEST_MESSAGE,
        dir: 'auto',
      },
    ),
    h(
      'button',
      { type: 'submit', name: 'intent', value: 'preview', formAction: `${action}#the-mail` },
      'Update the preview',
    ),
  );
  return h(
    'form.card#the-mail',
    { method: 'post', action },
    h('h3', 'The mail'),
    h('div.mail-wording', fields, h('div', ...previews.map(previewBox))),
    onceField(),
    h(
      'div.row',
      h('button.primary', { type: 'submit', name: 'intent', value: 'send' }, send),
      h('a.button', { href: visit.formUrl('/access') }, 'Cancel'),
    ),
  );
}
