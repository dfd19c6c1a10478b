import { h } from 'hastscript';
import { changePassword } from '../../accounts/sessions.ts';
import { passwordFault } from '../../accounts/users.ts';
import { connectedApps } from '../apps/connected-apps.ts';
import { page, redirect, type Faults } from '../page.ts';
import { workspacePath, type PersonVisit } from '../route.ts';
import { badge } from '../widgets.ts';
import { newPasswordField, tryPassword, withCookies, passwordField } from './credentials.ts';
import { Refusal } from '../../errors/refusal.ts';
import { cardForm } from '../controls.ts';

const HOW_TO_JOIN =
  'To get into a workspace, ask one of its owners for a link. If it is new and has none, the server prints the command that adds one each time it starts.';

export function showHome(visit: PersonVisit): Response {
  const { memberships } = visit.person;
  const first = memberships.find(({ workspace }) => workspace === 'default') ?? memberships[0];
  return redirect(visit, visit.url(first ? workspacePath(first.workspace) : '/account'));
}

export async function showAccount(
  visit: PersonVisit,
  faults: Faults = {},
  refusal?: Refusal,
): Promise<Response> {
  const { name, email, memberships } = visit.person;
  const workspaces = memberships.map(({ workspace, role }) =>
    h('li', h('a', { href: visit.url(workspacePath(workspace)) }, workspace), badge(role)),
  );
  return page(
    visit,
    { title: 'Your account', narrow: true, faults, refusal },
    h('p', h('strong', { dir: 'auto' }, name), h('br'), email),
    h('h2', 'Workspaces'),
    workspaces.length > 0 ? h('ul.entries', workspaces) : h('p.notice', 'You are not in any workspace.'),
    h('p.muted', HOW_TO_JOIN),
    await connectedApps(visit),
    h('h2', 'Password'),
    cardForm(visit.url('/account'), 'Change password', [
      passwordField('current', 'Current password', faults.current),
      newPasswordField('New password', faults.password),
      h('p.muted', 'Changing it signs you out on every other device.'),
    ]),
  );
}

export async function postPassword(visit: PersonVisit): Promise<Response> {
  const { services, request, body, person } = visit;
  const password = body.get('password') ?? '';
  const fault = passwordFault(password);
  if (fault) return showAccount(visit, { password: fault });
  const cookies = await tryPassword(visit, person.email, 'The current password is wrong.', () =>
    changePassword(services, request, body.get('current') ?? '', password),
  );
  if (cookies instanceof Refusal) return showAccount(visit, { current: cookies.message }, cookies);
  return withCookies(visit, redirect(visit, visit.url('/account'), 'Your password is changed.'), cookies);
}
