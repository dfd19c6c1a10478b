import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { openJoinLinks, type Link } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { listTokens, type WorkspaceToken } from '../../store/accounts/tokens.ts';
import { accessBadge, connectedApps } from '../apps/connected-apps.ts';
import { draftsBox } from '../apps/drafts-box.ts';
import { madeNotice } from '../made.ts';
import { entry } from './entry.ts';
import { page, type Faults } from '../page.ts';
import type { WorkspaceVisit, Query } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { inputField, postButton, selectField, cardForm, capitalised } from '../controls.ts';
import { limitInWords } from '../../accounts/form-limits.ts';
import { readLimit } from '../../store/accounts/form-limits.ts';
import { ownsAll } from '../../store/accounts/person.ts';
import { formChoice, postedLimit } from './form-choice.ts';

/** A row's link to the question that comes before something is taken away. */
function action(visit: WorkspaceVisit, path: string, words: string, subject: string, values: Query): Element {
  const href = visit.workspaceUrl(`/settings/${path}`, values);
  return h(
    ['role', 'forms'].includes(path) ? 'a.button' : 'a.button.danger',
    { href },
    withUnseen(words, `: ${subject}`),
  );
}

function memberEntries(visit: WorkspaceVisit, members: Member[]): Element[] {
  const owners = members.filter(ownsAll).length;
  return members.map((member) => {
    const { id, name, email, role, onlyForms } = member;
    const detail = [email, ` · sees ${limitInWords(onlyForms)}`];
    const you = id === visit.person.id ? ' (you) ' : ' ';
    const title = h('div', h('strong', h('bdi', name)), you, badge(role));
    const only = members.some((other) => other.role === 'owner' && other !== member) ? ' of all forms' : '';
    if (ownsAll(member) && owners === 1)
      return entry(title, detail, h('span.muted', `The only owner${only}`));
    const promotion = { member: id, role: 'owner' };
    return entry(
      title,
      detail,
      action(visit, 'forms', 'Choose forms', email, { member: id }),
      role === 'owner'
        ? action(visit, 'role', 'Make viewer', email, { member: id })
        : postButton(visit.workspaceUrl('/settings/role'), withUnseen('Make owner', `: ${email}`), promotion),
      action(visit, 'remove', 'Remove', email, { member: id }),
    );
  });
}

function linkEntry(visit: WorkspaceVisit, { hash, label, role, only_forms, expires_at }: Link): Element {
  return entry(
    h('div', h('strong', h('bdi', label)), ' ', badge(role!)),
    [
      only_forms ? `Invited to ${limitInWords(readLimit(only_forms))}` : 'Invited',
      '. The link works until ',
      moment(expires_at),
    ],
    action(visit, 'cancel-link', 'Withdraw link', label!, { link: hash }),
  );
}

function tokenEntry(
  visit: WorkspaceVisit,
  { id, name, drafts, created_at, last_used_at }: WorkspaceToken,
): Element {
  const use = last_used_at ? ['last used ', moment(last_used_at)] : ['never used'];
  const revoke = action(visit, 'revoke-token', 'Revoke', name, { token: id });
  const title = h('div', h('strong', h('bdi', name)), ' ', accessBadge(drafts === 1));
  return entry(title, ['Made ', moment(created_at), ' · ', ...use], revoke);
}

export async function settingsPage(
  visit: WorkspaceVisit,
  faults: Faults = {},
  notice?: Child,
): Promise<Response> {
  const { db, workspace, body } = visit;
  const [members, links, tokens] = await Promise.all([
    membersOf(db, workspace),
    openJoinLinks(db, workspace),
    listTokens(db, workspace),
  ]);
  const isRefused = Object.values(faults).some(Boolean);
  const nameField = (name: string, label: string): Element =>
    inputField(
      { name, label, error: faults[name] },
      { value: isRefused ? (body.get(name) ?? undefined) : undefined, required: true, autoComplete: ['off'] },
    );
  const linkFields = [
    nameField('invitee', 'Who is joining?'),
    selectField(
      { name: 'role', label: 'Role' },
      capitalised(['viewer', 'owner']),
      isRefused ? (body.get('role') ?? '') : '',
    ),
    await formChoice(visit, isRefused ? postedLimit(visit) : null, faults.forms),
  ];
  const tokenFields = [nameField('name', 'What will use the token?'), draftsBox(body.has('drafts'))];
  return page(
    visit,
    { title: `Settings of ${workspace}`, faults },
    notice ?? (await madeNotice(visit)),
    h('h2', 'Members'),
    h('p.muted', 'Viewers read and export. Owners also triage, edit forms and change these settings.'),
    h('ul.entries', ...memberEntries(visit, members), ...links.map((link) => linkEntry(visit, link))),
    cardForm(visit.workspaceUrl('/settings/links'), 'Create a link to join', linkFields, 'form.card.row'),
    await connectedApps(visit),
    h('h2', 'Workspace tokens'),
    h(
      'p.muted',
      'A token lets an MCP client read every form and submission of this workspace, at the same address.',
    ),
    tokens.length > 0 ? h('ul.entries', ...tokens.map((token) => tokenEntry(visit, token))) : null,
    cardForm(visit.workspaceUrl('/settings/tokens'), 'Create a token', tokenFields, 'form.card.row'),
  );
}
