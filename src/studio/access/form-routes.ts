import { h, type Child } from 'hastscript';
import { GRACE_HOURS, issueKeys, MOST_AT_ONCE, revokeKey, rotateKey } from '../../accounts/form-keys.ts';
import { listKeys, type IssuedKey } from '../../store/form-keys.ts';
import { linkWithKey } from '../../intake/key-link.ts';
import { Refusal } from '../../errors/refusal.ts';
import { page, redirect } from '../page.ts';
import { route, taking, type FormVisit, type Route } from '../route.ts';
import { badge, count, inputField, moment, postButton, table, textField } from '../widgets.ts';

const MOST_LISTED = 200;

const EXPLANATIONS = {
  public: [
    'Anyone may answer this form, and its handle is its key. To restrict it, set ',
    h('code', 'access: key'),
    ' or ',
    h('code', 'access: invite'),
    ' in its definition.',
  ],
  key: ['Only a sender with an issued key may answer this form.'],
  invite: ['Only a person with an invitation may answer this form, and each invitation works once.'],
};

function linkOf({ services, origin, form }: FormVisit, { secret }: IssuedKey): string {
  return linkWithKey(origin, services.site, form.definition, secret);
}

function named(verb: string, label: string): Child {
  return h('span', verb, h('span.unseen', ` ${label}`));
}

async function keysSection(visit: FormVisit): Promise<Child[]> {
  const keys = await listKeys(visit.services.store.db, visit.form.id, 'key');
  const rows = keys.map(({ id, label, createdAt, expiresAt }) => [
    label || id,
    moment(createdAt),
    expiresAt ? h('span', 'Until ', moment(expiresAt)) : 'Active',
    h(
      'div.row',
      expiresAt ? null : postButton(visit.formUrl('/access/rotate'), named('Rotate', label || id), { id }),
      postButton(visit.formUrl('/access/revoke'), named('Revoke', label || id), { id }, 'danger'),
    ),
  ]);
  return [
    h('h2', 'Keys'),
    h(
      'p.muted',
      `A key allows reading the definition and submitting, and nothing else. A rotated key works for ${GRACE_HOURS} more hours; a revoked one stops at once.`,
    ),
    rows.length ? table('Keys', ['Label', 'Issued', 'State', 'Actions'], rows) : null,
    h(
      'form.card.row',
      { method: 'post', action: visit.formUrl('/access/keys') },
      inputField({ name: 'label', label: 'What the key is for' }),
      h('button.primary', { type: 'submit' }, 'Issue a key'),
    ),
  ];
}

async function invitesSection(visit: FormVisit, error?: string): Promise<Child[]> {
  const invites = await listKeys(visit.services.store.db, visit.form.id, 'invite');
  const used = invites.filter(({ usedAt }) => usedAt).length;
  const rows = invites
    .slice(0, MOST_LISTED)
    .map(({ id, label, createdAt, usedAt }) => [
      label || id,
      moment(createdAt),
      badge(usedAt ? 'used' : 'unused'),
      usedAt
        ? ''
        : postButton(visit.formUrl('/access/revoke'), named('Revoke', label || id), { id }, 'danger'),
    ]);
  return [
    h('h2', 'Invitations'),
    h(
      'form.card',
      { method: 'post', action: visit.formUrl('/access/invites') },
      textField(
        {
          name: 'labels',
          label: 'Whom to invite',
          hint: 'One name or address a line, or just a number for that many unnamed links. Askwell sends no mail.',
          error,
        },
        error && (visit.body.get('labels') ?? ''),
        { rows: 4, required: true },
      ),
      h('button.primary', { type: 'submit' }, 'Make invitations'),
    ),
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

async function accessPage(visit: FormVisit, issued: Child = null, error?: string): Promise<Response> {
  const { access = 'public' } = visit.form.definition;
  const section = await (access === 'invite' ? invitesSection(visit, error) : keysSection(visit));
  return page(
    visit,
    { title: 'Access', tab: '/access', status: error ? 400 : 200 },
    issued,
    h('p', ...EXPLANATIONS[access]),
    ...section,
  );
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
  return accessPage(
    visit,
    issuedLines('The new key', kind === 'survey' && access ? [key.secret, linkOf(visit, key)] : [key.secret]),
  );
}

async function invite(visit: FormVisit): Promise<Response> {
  const typed = visit.body.get('labels')?.trim() ?? '';
  const labels = /^\d{1,6}$/.test(typed)
    ? Array<string>(Math.min(Number(typed), MOST_AT_ONCE + 1)).fill('')
    : // One line past the limit is enough to be refused.
      typed
        .matchAll(/\S[^\n]*/g)
        .take(MOST_AT_ONCE + 1)
        .map(([line]) => line.trim())
        .toArray();
  try {
    const issued = await issueKeys(visit.services.store.db, visit.form.id, 'invite', labels);
    // The link comes first, so that a line pasted into a spreadsheet never starts with a formula.
    return await accessPage(
      visit,
      issuedLines(
        'The new invitations',
        issued.map((each) => `${linkOf(visit, each)} ${each.label}`.trim()),
      ),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return accessPage(visit, null, error.message);
  }
}

export const FORM_ACCESS_ROUTES: Route[] = [
  route('form', 'GET', '/access', (visit) => accessPage(visit), 'owner'),
  taking('invitations', route('form', 'POST', '/access/invites', invite)),
  route('form', 'POST', '/access/keys', async (visit) => {
    const [key] = await issueKeys(visit.services.store.db, visit.form.id, 'key', [
      visit.body.get('label')?.trim() ?? '',
    ]);
    return showKey(visit, key!);
  }),
  route('form', 'POST', '/access/rotate', async (visit) =>
    showKey(visit, await rotateKey(visit.services.store.db, visit.form.id, visit.body.get('id') ?? '')),
  ),
  route('form', 'POST', '/access/revoke', async (visit) => {
    await revokeKey(visit.services.store.db, visit.form.id, visit.body.get('id') ?? '');
    return redirect(visit, visit.formUrl('/access'), 'Revoked.');
  }),
];
