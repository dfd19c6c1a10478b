import { h, type Child } from 'hastscript';
import { GRACE_HOURS } from '../../accounts/form-keys.ts';
import { standingsOf } from '../../accounts/invitations/standing.ts';
import { Refusal } from '../../errors/refusal.ts';
import { listKeys, type ListedKey } from '../../store/form-keys.ts';
import { cardForm, inputField, textField } from '../controls.ts';
import { madeNotice } from '../made.ts';
import { orRefusal, page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, withCode } from '../widgets.ts';
import { entry, keyAction, nameOf } from './entry.ts';
import { mailingOf } from './invitations/mail-form.ts';
import { peopleList } from './invitations/people.ts';

const EXPLANATIONS = {
  public:
    'Anyone may answer this form, and its handle is its key. To restrict it, set `access: key` or `access: invite` in its definition.',
  key: 'Only a sender with an issued key may answer this form.',
  invite: 'Only a person with an invitation may answer this form, and each invitation works once.',
};

function keyEntry(visit: FormVisit, key: ListedKey): Child {
  const { createdAt, expiresAt } = key;
  return entry(
    h('div', h('strong', h('bdi', nameOf(key))), ' ', badge(expiresAt ? 'rotated' : 'active')),
    ['Issued ', moment(createdAt), expiresAt && [' · works until ', moment(expiresAt)]],
    expiresAt ? null : keyAction(visit, 'rotate', 'Rotate', key),
    keyAction(visit, 'revoke', 'Revoke', key),
  );
}

/** After an error, or after a sign-in that came between. A post that worked leaves the box empty. */
function typedAgain({ request, body }: FormVisit, name: string, error?: string): string | undefined {
  return error || request.method === 'GET' ? (body.get(name) ?? undefined) : undefined;
}

async function keysSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const keys = await listKeys(visit.db, visit.form.id, 'key');
  const purpose = inputField(
    { name: 'label', label: 'What the key is for', error },
    { value: typedAgain(visit, 'label', error), autoComplete: ['off'] },
  );
  return [
    h('h2', 'Keys'),
    h(
      'p.muted',
      `A key allows reading the definition and submitting, and nothing else. A rotated key works for ${GRACE_HOURS} more hours; a revoked one stops at once.`,
    ),
    keys.length > 0 ? h('ul.entries', ...keys.map((key) => keyEntry(visit, key))) : null,
    cardForm(visit.formUrl('/access/keys'), 'Issue a key', [purpose], 'form.card.row'),
  ];
}

async function mailCard(visit: FormVisit, canRemind: boolean): Promise<Child> {
  const mailing = await orRefusal(() => mailingOf(visit));
  const buttons = h(
    'div.row',
    h('a.button.primary', { href: visit.formUrl('/access/mail') }, 'Mail invitations…'),
    canRemind ? h('a.button', { href: visit.formUrl('/access/remind') }, 'Remind…') : null,
  );
  const naming =
    visit.form.definition.anonymous === false
      ? 'This form is not anonymous: you see whose answers are whose.'
      : 'You see who has answered, but not whose answers are whose. To see that too, turn off “Keep invited people anonymous” in the builder’s settings.';
  return h(
    'section.card',
    h('h3', 'By mail'),
    h('p', 'Upload or paste a list, and each person is mailed a link.'),
    h('p.muted', naming),
    mailing instanceof Refusal ? h('p', h('strong', mailing.message)) : buttons,
  );
}

async function invitesSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const invites = await standingsOf(visit.db, visit.form.id, visit.form.definition);
  const hint =
    'Paste names or addresses, a line each or with commas between, or rows of a spreadsheet. A number makes that many unnamed links.';
  const typed = typedAgain(visit, 'labels', error);
  const control = { rows: 2, required: true, autoComplete: ['off'] };
  return [
    h('h2', 'Invitations'),
    h(
      'div.ways-to-list',
      await mailCard(
        visit,
        invites.some(({ mailedAt }) => mailedAt),
      ),
      cardForm(visit.formUrl('/access/invites'), 'Make invitations', [
        h('h3', 'Links to hand out yourself'),
        textField({ name: 'labels', label: 'Whom to invite', hint, error }, typed, control),
      ]),
    ),
    ...(invites.length > 0 ? peopleList(visit, invites) : []),
  ];
}

export async function accessPage(visit: FormVisit, issued?: Child, error?: string): Promise<Response> {
  const { access = 'public' } = visit.form.definition;
  const section = await (access === 'invite' ? invitesSection : keysSection)(visit, error);
  const options = { title: 'Access', tab: '/access', status: error ? 400 : 200 };
  const notice = issued ?? (await madeNotice(visit));
  return page(visit, options, notice, h('p', withCode(EXPLANATIONS[access])), ...section);
}
