/** The log of mail to respondents. An invitation's row names its address, and leads to no submission. */
import { h, type Child } from 'hastscript';
import { explainFailure } from '../../delivery/explain.ts';
import { KEPT_DAYS } from '../../delivery/history.ts';
import { mailboxUrl } from '../../delivery/letters/dev-mailbox.ts';
import { sendsMail, whyFormSendsNone } from '../../services/mail-readiness.ts';
import { counted } from '../../i18n/counted.ts';
import { listDeliveries } from '../../store/deliveries/log.ts';
import { outdatedAmong } from '../../store/deliveries/mail.ts';
import type { Delivery } from '../../store/deliveries/tables.ts';
import { hiddenInputs, inputField, postButton } from '../controls.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { wholeNumber } from '../whole-number.ts';

const PAGE_SIZE = 10;

export const EVENT_NAMES: Record<NonNullable<Delivery['event']>, string> = {
  edited: 'Change',
  cancelled: 'Cancellation',
  moved_up: 'Moving up',
  admitted: 'Admission',
  restored: 'Return from spam',
  readdressed: 'Change of address',
  invitation: 'Invitation',
  reminder: 'Reminder',
};

const MAIL_STATES: Record<Delivery['state'], string> = {
  pending: 'Pending',
  delivered: 'Sent',
  withheld: 'Withheld',
  failed: 'Failed',
};

export function stateIn(name: string | null | undefined): Delivery['state'] | undefined {
  return (Object.keys(MAIL_STATES) as Delivery['state'][]).find((state) => state === name);
}

function story({ state, attempts, outcome, due_at, lease }: Delivery): Child {
  if (state === 'delivered' || state === 'withheld') return outcome!.replace(/[^.]$/, '$&.');
  const past = attempts > 0 ? explainFailure('mail', outcome!) : outcome;
  if (state === 'failed') return `Given up after ${counted(attempts, 'attempt')}. ${past}`;
  if (lease) return 'Being sent.';
  return past ? [`${past} Next attempt: `, moment(due_at!)] : 'Waits its turn.';
}

function action(visit: FormVisit, { id, state, lease, outcome }: Delivery): Child {
  const path = '/delivery/mail';
  if (lease || !outcome) return null;
  if (state === 'delivered')
    return h('a.button', { href: visit.formUrl(path, { id, state }) }, withUnseen('Resend', ` ${id}`));
  const label = state === 'failed' ? 'Try again' : 'Send now';
  return postButton(visit.formUrl(path), withUnseen(label, ` ${id}`), { id, state });
}

function entry(visit: FormVisit, mail: Delivery, canSend: boolean): Child {
  const { event, state, recipient, submission_id, queued_at, resent_at } = mail;
  const submission =
    submission_id && h('a', { href: visit.formUrl(`/submissions/${submission_id}`) }, 'Submission');
  return h(
    'li',
    h(
      'div.delivery',
      h(
        'p',
        badge(MAIL_STATES[state].toLowerCase()),
        ' ',
        resent_at ? [badge('resend'), ' '] : null,
        h('strong', event ? EVENT_NAMES[event] : 'Receipt'),
        recipient ? [' to ', h('bdi', recipient)] : null,
      ),
      h('p', story(mail)),
      h('p.muted', moment(queued_at), submission ? [' · ', submission] : null),
    ),
    canSend ? action(visit, mail) : null,
  );
}

async function standing({ services, form }: FormVisit): Promise<Child> {
  const reason = whyFormSendsNone(services, form.definition);
  if (reason) return h('p.notice', h('strong', 'No mail goes out'), `, because ${reason} on the server.`);
  const mailbox = await mailboxUrl(services);
  const fate = services.settings.mail ? 'keeps a copy of each mail' : 'sends no mail, but keeps it';
  return mailbox && h('p.notice', `This dev server ${fate}. `, h('a', { href: mailbox }, 'Read the mail'));
}

function search(visit: FormVisit): Child {
  const { mail, recipient } = visit.query;
  return h(
    'form.mail-search',
    { action: `${visit.formUrl('/delivery')}#mail` },
    hiddenInputs({ mail }),
    inputField(
      { name: 'recipient', label: 'Recipient' },
      { type: 'search', value: recipient, autoComplete: ['off'] },
    ),
    h('button', { type: 'submit' }, 'Find'),
  );
}

/** Nothing for a form that sends no mail and has sent none. */
export async function mailSection(visit: FormVisit): Promise<Child[]> {
  const { services, form, query } = visit;
  const { reports } = services.store;
  const state = stateIn(query.mail);
  const to = query.recipient?.replaceAll('\0', '').trim() || undefined;
  const before = wholeNumber(query.older);
  const found = await listDeliveries(reports, form.id, {
    limit: PAGE_SIZE + 1,
    before,
    state,
    to,
    toPeople: true,
  });
  const isAll = !state && !to && !before;
  if (isAll && found.length === 0 && !sendsMail(form.definition)) return [];
  const head = [h('h2#mail', 'Mail to respondents'), await standing(visit)];
  if (isAll && found.length === 0) return [...head, h('p.muted', `None in the last ${KEPT_DAYS} days.`)];

  const shown = found.slice(0, PAGE_SIZE);
  const outdated = await outdatedAmong(reports, shown);
  const canSend = !whyFormSendsNone(services, form.definition);
  const link = (label: Child, mail?: string, older?: number): Child => {
    const href = `${visit.formUrl('/delivery', { mail, recipient: to, older })}#mail`;
    return h('a', { href, ariaCurrent: mail === state && older === before ? 'true' : undefined }, label);
  };
  const hasBulk = canSend && !to && shown.length > 0 && (state === 'withheld' || state === 'failed');
  return [
    ...head,
    found.length > PAGE_SIZE || !isAll ? search(visit) : null,
    h(
      'div.row.log-filter',
      link(withUnseen('All', ' mail')),
      ...Object.entries(MAIL_STATES).map(([name, label]) => link(label, name)),
      hasBulk
        ? h('a.button', { href: visit.formUrl('/delivery/mail', { state }) }, `Send all ${state}`)
        : null,
    ),
    shown.length > 0
      ? h('ul.entries', ...shown.map((mail) => entry(visit, mail, canSend && !outdated.has(mail.id))))
      : h('p', 'No mail matches.'),
    found.length > PAGE_SIZE ? h('p', link('Older mail', state, shown.at(-1)!.seq)) : null,
  ];
}
