import { h, type Child } from 'hastscript';
import { GRACE_HOURS } from '../../accounts/form-keys.ts';
import { listKeys, type ListedKey } from '../../store/form-keys.ts';
import { cardForm, inputField, textField } from '../controls.ts';
import { madeNotice } from '../made.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, count, moment, newerAndOlder, withCode, withUnseen } from '../widgets.ts';
import { entry } from './entry.ts';

const PAGE_SIZE = 200;
/** A shorter list is quicker to read than to search. */
const SEARCHED_FROM = 20;

const EXPLANATIONS = {
  public:
    'Anyone may answer this form, and its handle is its key. To restrict it, set `access: key` or `access: invite` in its definition.',
  key: 'Only a sender with an issued key may answer this form.',
  invite: 'Only a person with an invitation may answer this form, and each invitation works once.',
};

export function nameOf({ id, label }: ListedKey): string {
  return label || `Unnamed (${id})`;
}

/** It leads to a question. */
function keyAction(
  visit: FormVisit,
  path: 'rotate' | 'renew' | 'revoke',
  words: string,
  key: ListedKey,
): Child {
  const href = visit.formUrl(`/access/${path}`, { id: key.id });
  return h(
    path === 'revoke' ? 'a.button.danger' : 'a.button',
    { href },
    withUnseen(words, ` ${nameOf(key)}`),
  );
}

function keyEntry(visit: FormVisit, key: ListedKey): Child {
  const { createdAt, expiresAt } = key;
  return entry(
    h('div', h('strong', h('bdi', nameOf(key))), ' ', badge(expiresAt ? 'rotated' : 'active')),
    ['Issued ', moment(createdAt), expiresAt && [' · works until ', moment(expiresAt)]],
    expiresAt ? null : keyAction(visit, 'rotate', 'Rotate', key),
    keyAction(visit, 'revoke', 'Revoke', key),
  );
}

async function keysSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const keys = await listKeys(visit.db, visit.form.id, 'key');
  const purpose = inputField(
    { name: 'label', label: 'What the key is for', error },
    { value: error && (visit.body.get('label') ?? ''), autoComplete: ['off'] },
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

function inviteEntry(visit: FormVisit, invite: ListedKey): Child {
  const { createdAt, usedAt } = invite;
  const title = h('div', h('strong', h('bdi', nameOf(invite))), ' ', badge(usedAt ? 'used' : 'unused'));
  const actions = usedAt
    ? []
    : [keyAction(visit, 'renew', 'New link', invite), keyAction(visit, 'revoke', 'Revoke', invite)];
  // Not when it was used: that would tell whose answers are whose.
  return entry(title, ['Made ', moment(createdAt)], ...actions);
}

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

function inviteList(visit: FormVisit, invites: ListedKey[]): Child[] {
  const { find = '', skip: typedSkip = '' } = visit.query;
  const skip = /^\d{1,9}$/.test(typedSkip) ? Number(typedSkip) : 0;
  const wanted = folded(find.trim());
  const found = wanted ? invites.filter((invite) => folded(nameOf(invite)).includes(wanted)) : invites;
  const shown = found.slice(skip, skip + PAGE_SIZE);
  const from = (place: number): string =>
    visit.formUrl('/access', { find, skip: Math.max(0, place) || undefined });
  const search = h(
    'form.row.find-invitation',
    { method: 'get', action: visit.formUrl('/access') },
    inputField({ name: 'find', label: 'Find a person' }, { type: 'search', value: find }),
    h('button', { type: 'submit' }, 'Find'),
  );
  const newer = skip > 0 ? from(skip - PAGE_SIZE) : undefined;
  const older = skip + PAGE_SIZE < found.length ? from(skip + PAGE_SIZE) : undefined;
  return [
    h('p.muted', `${count(invites.filter(({ usedAt }) => usedAt).length)} of ${count(invites.length)} used.`),
    invites.length >= SEARCHED_FROM || find ? h('search', search) : null,
    shown.length > 0
      ? h('ul.entries', ...shown.map((invite) => inviteEntry(visit, invite)))
      : h('p', 'Nobody matches.'),
    h('div.row', newerAndOlder(newer, older)),
  ];
}

async function invitesSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const invites = await listKeys(visit.db, visit.form.id, 'invite');
  const hint =
    'Paste names or addresses, a line each or with commas between, or rows of a spreadsheet. A number makes that many unnamed links. Askwell sends no mail.';
  const typed = error && (visit.body.get('labels') ?? '');
  const control = { rows: 4, required: true, autoComplete: ['off'] };
  return [
    h('h2', 'Invitations'),
    cardForm(visit.formUrl('/access/invites'), 'Make invitations', [
      textField({ name: 'labels', label: 'Whom to invite', hint, error }, typed, control),
    ]),
    ...(invites.length > 0 ? inviteList(visit, invites) : []),
  ];
}

export async function accessPage(visit: FormVisit, issued?: Child, error?: string): Promise<Response> {
  const { access = 'public' } = visit.form.definition;
  const section = await (access === 'invite' ? invitesSection : keysSection)(visit, error);
  const options = { title: 'Access', tab: '/access', status: error ? 400 : 200 };
  const notice = issued ?? (await madeNotice(visit));
  return page(visit, options, notice, h('p', withCode(EXPLANATIONS[access])), ...section);
}
