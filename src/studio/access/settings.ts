import { cancelJoinLink, createLink, LINK_DAYS } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { parseRole, removeMember, setRole } from '../../accounts/members.ts';
import { createToken, revokeToken } from '../../store/accounts/tokens.ts';
import { nameFault } from '../../accounts/users.ts';
import { notFound } from '../guard.ts';
import { redirect } from '../page.ts';
import { route, type Route, type WorkspaceVisit } from '../route.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { shownOnce } from '../widgets.ts';
import { settingsPage } from './settings-page.ts';

function back(visit: WorkspaceVisit, done: string): Response {
  return redirect(visit, visit.workspaceUrl('/settings'), done);
}

/** The posted id counts only if it is of a member: nobody is brought in without their link. */
function changeMember(visit: WorkspaceVisit, change: (db: Db, id: string) => Promise<void>): Promise<Member> {
  return inTransaction(visit.services.store.db, async (db) => {
    const member = (await membersOf(db, visit.workspace)).find(({ id }) => id === visit.body.get('member'));
    if (!member) throw notFound();
    await change(db, member.id);
    return member;
  });
}

async function postRole(visit: WorkspaceVisit): Promise<Response> {
  const role = parseRole(visit.body.get('role'));
  const { id, name } = await changeMember(visit, (db, member) => setRole(db, visit.workspace, member, role));
  const done = `${name} is now ${role === 'owner' ? 'an owner' : 'a viewer'}.`;
  return id === visit.person.id ? redirect(visit, visit.workspaceUrl(), done) : back(visit, done);
}

async function postRemove(visit: WorkspaceVisit): Promise<Response> {
  const { id, name } = await changeMember(visit, (db, member) => removeMember(db, visit.workspace, member));
  if (id === visit.person.id)
    return redirect(visit, visit.url('/account'), `You have left ${visit.workspace}.`);
  return back(visit, `${name} is no longer a member. Revoke any token that they held.`);
}

async function postLink(visit: WorkspaceVisit): Promise<Response> {
  const { services, workspace, person, body } = visit;
  const label = body.get('invitee')?.trim() ?? '';
  const invitee = nameFault(label);
  if (invitee) return settingsPage(visit, { faults: { invitee } });
  const role = parseRole(body.get('role'));
  const token = await createLink(services.store.db, 'join', { workspace, role, label, user_id: person.id });
  const message = `Send this link to ${label}. It works once, for whoever opens it within ${LINK_DAYS} days.`;
  return settingsPage(visit, {
    notice: shownOnce(message, visit.origin + visit.url('/join', { token })),
  });
}

async function postCancelLink(visit: WorkspaceVisit): Promise<Response> {
  if (!(await cancelJoinLink(visit.services.store.db, visit.workspace, visit.body.get('link') ?? '')))
    throw notFound();
  return back(visit, 'The link no longer works.');
}

async function postToken(visit: WorkspaceVisit): Promise<Response> {
  const name = visit.body.get('name')?.trim() ?? '';
  const fault = nameFault(name);
  if (fault) return settingsPage(visit, { faults: { name: fault } });
  const token = await createToken(visit.services.store.db, visit.workspace, name);
  return settingsPage(visit, { notice: shownOnce(`This is the token for ${name}.`, token) });
}

async function postRevokeToken(visit: WorkspaceVisit): Promise<Response> {
  if (!(await revokeToken(visit.services.store.db, visit.body.get('token') ?? '', visit.workspace)))
    throw notFound();
  return back(visit, 'The token no longer works.');
}

export const SETTINGS_ROUTES: Route[] = [
  route('workspace', 'GET', '/settings', (visit) => settingsPage(visit), 'owner'),
  route('workspace', 'POST', '/settings/role', postRole),
  route('workspace', 'POST', '/settings/remove', postRemove),
  route('workspace', 'POST', '/settings/links', postLink),
  route('workspace', 'POST', '/settings/cancel-link', postCancelLink),
  route('workspace', 'POST', '/settings/tokens', postToken),
  route('workspace', 'POST', '/settings/revoke-token', postRevokeToken),
];
