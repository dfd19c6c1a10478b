import { cancelJoinLink, createLink, LINK_DAYS } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { parseRole, removeMember, setRole } from '../../accounts/members.ts';
import { createToken, revokeToken } from '../../store/accounts/tokens.ts';
import { nameFault } from '../../accounts/users.ts';
import { goneAlready } from '../confirm.ts';
import { showMade, type Made } from '../made.ts';
import { orRefusal, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import { settingsPage } from './settings-page.ts';
import { back, LINK_ENDED, NOT_A_MEMBER, TOKEN_ENDED } from './settings-questions.ts';
import { Refusal } from '../../errors/refusal.ts';
import { storedLimit } from '../../store/accounts/form-limits.ts';
import { chosenLimit } from './form-choice.ts';

export function gone(visit: WorkspaceVisit, words: string): Response {
  return goneAlready(visit, visit.workspaceUrl('/settings'), words);
}

function show(visit: WorkspaceVisit, made: Made): Promise<Response> {
  return showMade(visit, made, visit.workspaceUrl('/settings'), (notice) => settingsPage(visit, {}, notice));
}

/** The posted id counts only if it is of a member: nobody is brought in without their link. */
export function changeMember(
  visit: WorkspaceVisit,
  change: (db: Db, member: Member) => Promise<void>,
): Promise<Member | undefined> {
  return inTransaction(visit.db, async (db) => {
    const member = (await membersOf(db, visit.workspace)).find(({ id }) => id === visit.body.get('member'));
    if (member) await change(db, member);
    return member;
  });
}

export async function postRole(visit: WorkspaceVisit): Promise<Response> {
  const role = parseRole(visit.body.get('role'));
  const changed = await changeMember(visit, (db, { id }) => setRole(db, visit.workspace, id, role));
  if (!changed) return gone(visit, NOT_A_MEMBER);
  const { id, name } = changed;
  const done = `${name} is now ${role === 'owner' ? 'an owner' : 'a viewer'}.`;
  return id === visit.person.id ? redirect(visit, visit.workspaceUrl(), done) : back(visit, done);
}

export async function postRemove(visit: WorkspaceVisit): Promise<Response> {
  const removed = await changeMember(visit, (db, { id }) => removeMember(db, visit.workspace, id));
  if (!removed) return gone(visit, NOT_A_MEMBER);
  const { id, name } = removed;
  if (id === visit.person.id)
    return redirect(visit, visit.url('/account'), `You have left ${visit.workspace}.`);
  return back(visit, `${name} is no longer a member. Revoke any token that they held.`);
}

export async function postLink(visit: WorkspaceVisit): Promise<Response> {
  const { db, workspace, person, body } = visit;
  const label = body.get('invitee')?.trim() ?? '';
  const invitee = nameFault(label);
  const limit = await orRefusal(() => chosenLimit(visit));
  if (limit instanceof Refusal) return settingsPage(visit, { invitee, forms: limit.message });
  if (invitee) return settingsPage(visit, { invitee });
  const role = parseRole(body.get('role'));
  const token = await createLink(db, 'join', {
    workspace,
    role,
    only_forms: storedLimit(limit),
    label,
    user_id: person.id,
  });
  const message = `Send this link to ${label}. It works once, for whoever opens it within ${LINK_DAYS} days.`;
  const text = visit.origin + visit.url('/join', { token });
  return show(visit, { message, secrets: [{ what: 'the link', text }] });
}

export async function postCancelLink(visit: WorkspaceVisit): Promise<Response> {
  if (!(await cancelJoinLink(visit.db, visit.workspace, visit.body.get('link') ?? '')))
    return gone(visit, LINK_ENDED);
  return back(visit, 'The link no longer works.');
}

export async function postToken(visit: WorkspaceVisit): Promise<Response> {
  const name = visit.body.get('name')?.trim() ?? '';
  const fault = nameFault(name);
  if (fault) return settingsPage(visit, { name: fault });
  const token = await createToken(visit.db, visit.workspace, name, { drafts: visit.body.has('drafts') });
  return show(visit, {
    message: `This is the token for ${name}.`,
    secrets: [{ what: 'the token', text: token }],
  });
}

export async function postRevokeToken(visit: WorkspaceVisit): Promise<Response> {
  if (!(await revokeToken(visit.db, visit.body.get('token') ?? '', visit.workspace)))
    return gone(visit, TOKEN_ENDED);
  return back(visit, 'The token no longer works.');
}
