import { h } from 'hastscript';
import { changePassword } from '../../accounts/sessions.ts';
import { passwordFault } from '../../accounts/users.ts';
import { page, redirect } from '../page.ts';
import type { PersonVisit, Visit } from '../route.ts';
import { badge, inputField } from '../widgets.ts';
import { faultList, newPasswordField, tryPassword, withCookies, type Faults } from './credentials.ts';

export function workspaceHome(visit: Visit, workspace: string): string {
  return visit.url(`/w/${encodeURIComponent(workspace)}`);
}

export function showHome(visit: PersonVisit): Response {
  const { memberships } = visit.person;
  const first = memberships.find(({ workspace }) => workspace === 'default') ?? memberships[0];
  return redirect(visit, first ? workspaceHome(visit, first.workspace) : visit.url('/account'));
}

export function showAccount(visit: PersonVisit, faults: Faults = {}, status?: number): Response {
  const { name, email, memberships } = visit.person;
  const workspaces = memberships.map(({ workspace, role }) =>
    h('li', h('a', { href: workspaceHome(visit, workspace) }, workspace), badge(role)),
  );
  return page(
    visit,
    { title: 'Your account', narrow: true, status },
    faultList(faults),
    h('p', h('strong', { dir: 'auto' }, name), h('br'), email),
    h('h2', 'Workspaces'),
    workspaces.length > 0 ? h('ul.entries', workspaces) : h('p.notice', 'You are not in any workspace.'),
    h(
      'p.muted',
      'To get into a workspace, ask one of its owners for a link. If it is new and has none, run this on the server: ',
      h('code', 'askwell user add EMAIL --workspace NAME'),
    ),
    h('h2', 'Password'),
    h(
      'form.card',
      { method: 'post', action: visit.url('/account') },
      inputField(
        { name: 'current', label: 'Current password', error: faults.current },
        { type: 'password', autoComplete: ['current-password'], required: true },
      ),
      newPasswordField('New password', faults.password),
      h('p.muted', 'Changing it signs you out on every other device.'),
      h('button.primary', { type: 'submit' }, 'Change password'),
    ),
  );
}

export async function postPassword(visit: PersonVisit): Promise<Response> {
  const { services, request, body, person } = visit;
  const password = body.get('password') ?? '';
  const fault = passwordFault(password);
  if (fault) return showAccount(visit, { password: fault }, 400);
  const outcome = await tryPassword(
    visit,
    person.email,
    () => changePassword(services, request, body.get('current') ?? '', password),
    (current, status) => showAccount(visit, { current }, status),
  );
  if (!outcome) return showAccount(visit, { current: 'The current password is wrong.' }, 400);
  if (outcome instanceof Response) return outcome;
  return withCookies(visit, redirect(visit, visit.url('/account'), 'Your password is changed.'), outcome);
}
