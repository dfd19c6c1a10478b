/** What Settings asks before it takes something away. */
import { openJoinLinks } from '../../store/accounts/links.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { listTokens } from '../../store/accounts/tokens.ts';
import { confirmPage, type Confirmation } from '../confirm.ts';
import { redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { moment } from '../widgets.ts';

export const NOT_A_MEMBER = 'That person is no longer a member.';
export const LINK_ENDED = 'That link no longer works.';
export const TOKEN_ENDED = 'That token no longer works.';

export function back(visit: WorkspaceVisit, done: string): Response {
  return redirect(visit, visit.workspaceUrl('/settings'), done);
}

function ask(visit: WorkspaceVisit, path: string, words: Omit<Confirmation, 'action' | 'back'>): Response {
  const action = visit.workspaceUrl(`/settings/${path}`);
  return confirmPage(visit, { ...words, action, back: visit.workspaceUrl('/settings') });
}

async function chosenMember({ db, workspace, query }: WorkspaceVisit): Promise<Member | undefined> {
  return (await membersOf(db, workspace)).find(({ id }) => id === query.member);
}

export async function askToRemove(visit: WorkspaceVisit): Promise<Response> {
  const member = await chosenMember(visit);
  if (!member) return back(visit, NOT_A_MEMBER);
  const isSelf = member.id === visit.person.id;
  return ask(visit, 'remove', {
    question: isSelf ? `Leave ${visit.workspace}?` : `Remove ${member.name}?`,
    effects: [
      `${member.email} loses the workspace “${visit.workspace}” at once, and gets back in only by a new link from an owner.`,
      'The account and its notes stay. Its unused links to join are cancelled, and the addresses of shared summaries that it was given stop working. Workspace tokens go on working until they are revoked.',
    ],
    button: isSelf ? 'Leave the workspace' : 'Remove the member',
    values: { member: member.id },
  });
}

/** Only a step down asks. */
export async function askToDemote(visit: WorkspaceVisit): Promise<Response> {
  const member = await chosenMember(visit);
  if (member?.role !== 'owner') return back(visit, member ? `${member.name} is a viewer.` : NOT_A_MEMBER);
  return ask(visit, 'role', {
    question: `Make ${member.id === visit.person.id ? 'yourself' : member.name} a viewer?`,
    effects: [
      `${member.email} can then read and export, but change nothing. Only another owner can undo this.`,
      'The unused links to join that this account made are cancelled.',
    ],
    button: 'Make viewer',
    values: { member: member.id, role: 'viewer' },
  });
}

export async function askToCancelLink(visit: WorkspaceVisit): Promise<Response> {
  const link = (await openJoinLinks(visit.db, visit.workspace)).find(({ hash }) => hash === visit.query.link);
  if (!link) return back(visit, LINK_ENDED);
  return ask(visit, 'cancel-link', {
    question: `Withdraw the link for ${link.label}?`,
    effects: ['Nobody can join with it any more. You can make another.'],
    button: 'Withdraw the link',
    values: { link: link.hash },
  });
}

export async function askToRevokeToken(visit: WorkspaceVisit): Promise<Response> {
  const token = (await listTokens(visit.db, visit.workspace)).find(({ id }) => id === visit.query.token);
  if (!token) return back(visit, TOKEN_ENDED);
  return ask(visit, 'revoke-token', {
    question: `Revoke the token “${token.name}”?`,
    effects: [
      'Whatever uses it is refused at once. This cannot be undone, but you can make another.',
      token.last_used_at ? ['It was last used ', moment(token.last_used_at), '.'] : 'It has never been used.',
    ],
    button: 'Revoke it',
    values: { token: token.id },
  });
}
