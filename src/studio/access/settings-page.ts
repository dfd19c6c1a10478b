import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { PATHS, routeUrl } from '../../config/urls.ts';
import { openJoinLinks, type Link } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { listTokens, type WorkspaceToken } from '../../store/accounts/tokens.ts';
import { page } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { badge, inputField, moment, postButton, selectField } from '../widgets.ts';
import { faultList, hasFaults, type Faults } from './credentials.ts';

function entry(title: Child, detail: Child[], ...actions: Child[]): Element {
  return h('li', h('div', title, h('div.muted', ...detail)), h('div.row', ...actions));
}

/** Rows repeat a button's words, so a screen reader also hears whom it is about. */
function about(words: string, subject: string): Element {
  return h('span', words, h('span.unseen', `: ${subject}`));
}

function memberEntries(visit: WorkspaceVisit, members: Member[]): Element[] {
  const owners = members.filter(({ role }) => role === 'owner').length;
  return members.map(({ id, name, email, role }) => {
    const title = h(
      'div',
      h('strong', h('bdi', name)),
      id === visit.person.id ? ' (you) ' : ' ',
      badge(role),
    );
    if (role === 'owner' && owners === 1) return entry(title, [email], h('span.muted', 'The only owner'));
    const other = role === 'owner' ? 'viewer' : 'owner';
    return entry(
      title,
      [email],
      postButton(visit.workspaceUrl('/settings/role'), about(`Make ${other}`, email), {
        member: id,
        role: other,
      }),
      postButton(visit.workspaceUrl('/settings/remove'), about('Remove', email), { member: id }, 'danger'),
    );
  });
}

function linkEntry(visit: WorkspaceVisit, { hash, label, role, expires_at }: Link): Element {
  return entry(
    h('div', h('strong', h('bdi', label)), ' ', badge(role!)),
    ['Invited. The link works until ', moment(expires_at)],
    postButton(
      visit.workspaceUrl('/settings/cancel-link'),
      about('Cancel link', label!),
      { link: hash },
      'danger',
    ),
  );
}

function tokenEntry(visit: WorkspaceVisit, { id, name, created_at, last_used_at }: WorkspaceToken): Element {
  return entry(
    h('strong', h('bdi', name)),
    [
      'Made ',
      moment(created_at),
      ' · ',
      ...(last_used_at ? ['last used ', moment(last_used_at)] : ['never used']),
    ],
    postButton(visit.workspaceUrl('/settings/revoke-token'), about('Revoke', name), { token: id }, 'danger'),
  );
}

export async function settingsPage(
  visit: WorkspaceVisit,
  { notice, faults = {} }: { notice?: Child; faults?: Faults } = {},
): Promise<Response> {
  const { services, workspace, body } = visit;
  const { db } = services.store;
  const [members, links, tokens] = await Promise.all([
    membersOf(db, workspace),
    openJoinLinks(db, workspace),
    listTokens(db, workspace),
  ]);
  const nameField = (name: string, label: string): Element =>
    inputField(
      { name, label, error: faults[name] },
      { value: faults[name] && (body.get(name) ?? ''), required: true, autoComplete: ['off'] },
    );
  const roles: [string, string][] = [
    ['viewer', 'Viewer'],
    ['owner', 'Owner'],
  ];
  return page(
    visit,
    { title: `Settings of ${workspace}`, status: hasFaults(faults) ? 400 : 200 },
    faultList(faults),
    notice,
    h('h2', 'Members'),
    h('p.muted', 'Viewers read and export. Owners also triage, edit forms and change these settings.'),
    h('ul.entries', ...memberEntries(visit, members), ...links.map((link) => linkEntry(visit, link))),
    h(
      'form.card.row',
      { method: 'post', action: visit.workspaceUrl('/settings/links') },
      nameField('invitee', 'Who is joining?'),
      selectField({ name: 'role', label: 'Role' }, roles),
      h('button.primary', { type: 'submit' }, 'Create a link to join'),
    ),
    h('h2', 'Workspace tokens'),
    h(
      'p.muted',
      'A token lets an MCP client read every form and submission of this workspace, at ',
      h('code', visit.origin + routeUrl(services.site, PATHS.mcp)),
      '.',
    ),
    tokens.length > 0 ? h('ul.entries', ...tokens.map((token) => tokenEntry(visit, token))) : null,
    h(
      'form.card.row',
      { method: 'post', action: visit.workspaceUrl('/settings/tokens') },
      nameField('name', 'What will use the token?'),
      h('button.primary', { type: 'submit' }, 'Create a token'),
    ),
  );
}
