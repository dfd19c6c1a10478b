import { cancelJoinLink, createLink, LINK_DAYS } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { parseRole, removeMember, setRole } from '../../accounts/members.ts';
import { createToken, revokeToken } from '../../store/accounts/tokens.ts';
import { nameFault } from '../../accounts/users.ts';
import { notFound } from '../guard.ts';
import { redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { shownOnce } from '../widgets.ts';
import { settingsPage } from './settings-page.ts';

function back(visit: WorkspaceVisit, done: string): Response {
  return redirect(visit, visit.workspaceUrl('/settings'), done);
}

/** The posted id counts only if it is of a member: nobody is brought in without their link. */
function changeMember(visit: WorkspaceVisit, change: (db: Db, id: string) => Promise<void>): Promise<Member> {
  return inTransaction(visit.db, async (db) => {
    const member = (await membersOf(db, visit.workspace)).find(({ id }) => id === visit.body.get('member'));
    if (!member) throw notFound();
    await change(db, member.id);
    return member;
  });
}

export async function postRole(visit: WorkspaceVisit): Promise<Response> {
  const role = parseRole(visit.body.get('role'));
  const { id, name } = await changeMember(visit, (db, member) => setRole(db, visit.workspace, member, role));
  const done = `${name} is now ${role === 'owner' ? 'an owner' : 'a viewer'}.`;
  return id === visit.person.id ? redirect(visit, visit.workspaceUrl(), done) : back(visit, done);
}

export async function postRemove(visit: WorkspaceVisit): Promise<Response> {
  const { id, name } = await changeMember(visit, (db, member) => removeMember(db, visit.workspace, member));
  if (id === visit.person.id)
    return redirect(visit, visit.url('/account'), `You have left ${visit.workspace}.`);
  return back(visit, `${name} is no longer a member. Revoke any token that they held.`);
}

export async function postLink(visit: WorkspaceVisit): Promise<Response> {
  const { db, workspace, person, body } = visit;
  const label = body.get('invitee')?.trim() ?? '';
  const invitee = nameFault(label);
  if (invitee) return settingsPage(visit, { invitee });
  const role = parseRole(body.get('role'));
  const token = await createLink(db, 'join', { workspace, role, label, user_id: person.id });
  const message = `Send this link to ${label}. It works once, for whoever opens it within ${LINK_DAYS} days.`;
  return settingsPage(visit, {}, shownOnce(message, visit.origin + visit.url('/join', { token })));
}

export async function postCancelLink(visit: WorkspaceVisit): Promise<Response> {
  if (!(await cancelJoinLink(visit.db, visit.workspace, visit.body.get('link') ?? ''))) throw notFound();
  return back(visit, 'The link no longer works.');
}

export async function postToken(visit: WorkspaceVisit): Promise<Response> {
  const name = visit.body.get('name')?.trim() ?? '';
  const fault = nameFault(name);
  if (fault) return settingsPage(visit, { name: fault });
  const token = await createToken(visit.db, visit.workspace, name, { drafts: visit.body.has('drafts') });
  return settingsPage(visit, {}, shownOnce(`This is the token for ${name}.`, token));
}

export async function postRevokeToken(visit: WorkspaceVisit): Promise<Response> {
  if (!(await revokeToken(visit.db, visit.body.get('token') ?? '', visit.workspace))) throw notFound();
  return back(visit, 'The token no longer works.');
}
