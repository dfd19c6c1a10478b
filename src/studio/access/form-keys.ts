import { h, type Child } from 'hastscript';
import { GRACE_HOURS, issueKeys, MOST_AT_ONCE, revokeKey, rotateKey } from '../../accounts/form-keys.ts';
import { listKeys, type IssuedKey } from '../../store/form-keys.ts';
import { linkWithKey } from '../../intake/key-link.ts';
import { Refusal } from '../../errors/refusal.ts';
import { page, redirect, orRefusal } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, count, moment, table, withUnseen, withCode } from '../widgets.ts';
import { inputField, postButton, textField, cardForm } from '../controls.ts';

const MOST_LISTED = 200;

const EXPLANATIONS = {
  public:
    'Anyone may answer this form, and its handle is its key. To restrict it, set `access: key` or `access: invite` in its definition.',
  key: 'Only a sender with an issued key may answer this form.',
  invite: 'Only a person with an invitation may answer this form, and each invitation works once.',
};

function linkOf({ services, origin, form }: FormVisit, { secret }: IssuedKey): string {
  return linkWithKey(origin, services.site, form.definition, secret);
}

function keyButton(visit: FormVisit, verb: 'Rotate' | 'Revoke', id: string, label: string): Child {
  const action = visit.formUrl(`/access/${verb.toLowerCase()}`);
  const kind = verb === 'Revoke' ? 'danger' : undefined;
  return postButton(action, withUnseen(verb, ` ${label || id}`), { id }, kind);
}

async function keysSection(visit: FormVisit): Promise<Child[]> {
  const keys = await listKeys(visit.db, visit.form.id, 'key');
  const rows = keys.map(({ id, label, createdAt, expiresAt }) => [
    label || id,
    moment(createdAt),
    expiresAt ? h('span', 'Until ', moment(expiresAt)) : 'Active',
    h(
      'div.row',
      expiresAt ? null : keyButton(visit, 'Rotate', id, label),
      keyButton(visit, 'Revoke', id, label),
    ),
  ]);
  const purpose = inputField({ name: 'label', label: 'What the key is for' });
  return [
    h('h2', 'Keys'),
    h(
      'p.muted',
      `A key allows reading the definition and submitting, and nothing else. A rotated key works for ${GRACE_HOURS} more hours; a revoked one stops at once.`,
    ),
    rows.length ? table('Keys', ['Label', 'Issued', 'State', 'Actions'], rows) : null,
    cardForm(visit.formUrl('/access/keys'), 'Issue a key', [purpose], 'form.card.row'),
  ];
}

async function invitesSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const invites = await listKeys(visit.db, visit.form.id, 'invite');
  const used = invites.filter(({ usedAt }) => usedAt).length;
  const rows = invites
    .slice(0, MOST_LISTED)
    .map(({ id, label, createdAt, usedAt }) => [
      label || id,
      moment(createdAt),
      badge(usedAt ? 'used' : 'unused'),
      usedAt ? '' : keyButton(visit, 'Revoke', id, label),
    ]);
  const hint =
    'One name or address a line, or just a number for that many unnamed links. Askwell sends no mail.';
  const typed = error && (visit.body.get('labels') ?? '');
  return [
    h('h2', 'Invitations'),
    cardForm(visit.formUrl('/access/invites'), 'Make invitations', [
      textField({ name: 'labels', label: 'Whom to invite', hint, error }, typed, { rows: 4, required: true }),
    ]),
    h(
      'p.muted',
      `${count(used)} of ${count(invites.length)} used.`,
      invites.length > MOST_LISTED
        ? ` These are the latest ${MOST_LISTED}; “askwell invite list” gives them all.`
        : '',
    ),
    rows.length ? table('Invitations', ['Label', 'Made', 'State', 'Actions'], rows) : null,
  ];
}

export async function accessPage(visit: FormVisit, issued: Child = null, error?: string): Promise<Response> {
  const { access = 'public' } = visit.form.definition;
  const section = await (access === 'invite' ? invitesSection(visit, error) : keysSection(visit));
  const options = { title: 'Access', tab: '/access', status: error ? 400 : 200 };
  return page(visit, options, issued, h('p', withCode(EXPLANATIONS[access])), ...section);
}

function issuedLines(what: string, lines: string[]): Child {
  const box = textField(
    { name: 'issued', label: what, hint: 'Copy this now. Only a hash is kept, so it cannot be shown again.' },
    lines.join('\n'),
    { readOnly: true, autoFocus: true, rows: Math.min(lines.length + 1, 12) },
  );
  return h('div.notice.done', box);
}

function showKey(visit: FormVisit, key: IssuedKey): Promise<Response> {
  const { kind, access } = visit.form.definition;
  const lines = kind === 'survey' && access ? [key.secret, linkOf(visit, key)] : [key.secret];
  return accessPage(visit, issuedLines('The new key', lines));
}

export async function postInvites(visit: FormVisit): Promise<Response> {
  const typed = visit.body.get('labels')?.trim() ?? '';
  // One line past the limit is enough to be refused.
  const typedLines = typed.matchAll(/\S[^\n]*/g).take(MOST_AT_ONCE + 1);
  const labels = /^\d{1,6}$/.test(typed)
    ? Array<string>(Math.min(Number(typed), MOST_AT_ONCE + 1)).fill('')
    : Array.from(typedLines, ([line]) => line.trim());
  const issued = await orRefusal(() => issueKeys(visit.db, visit.form.id, 'invite', labels));
  if (issued instanceof Refusal) return accessPage(visit, null, issued.message);
  // The link comes first, so that a line pasted into a spreadsheet never starts with a formula.
  const lines = issued.map((each) => `${linkOf(visit, each)} ${each.label}`.trim());
  return accessPage(visit, issuedLines('The new invitations', lines));
}

export async function postKey(visit: FormVisit): Promise<Response> {
  const [key] = await issueKeys(visit.db, visit.form.id, 'key', [visit.body.get('label')?.trim() ?? '']);
  return showKey(visit, key!);
}

export async function postRotate(visit: FormVisit): Promise<Response> {
  return showKey(visit, await rotateKey(visit.db, visit.form.id, visit.body.get('id') ?? ''));
}

export async function postRevoke(visit: FormVisit): Promise<Response> {
  await revokeKey(visit.db, visit.form.id, visit.body.get('id') ?? '');
  return redirect(visit, visit.formUrl('/access'), 'Revoked.');
}
