/** Changes which forms one member sees. */
import { h } from 'hastscript';
import { limitInWords } from '../../accounts/form-limits.ts';
import { setRole } from '../../accounts/members.ts';
import { Refusal } from '../../errors/refusal.ts';
import { membersOf, type Member } from '../../store/accounts/members.ts';
import { ownsAll } from '../../store/accounts/person.ts';
import { cardForm, hiddenInputs } from '../controls.ts';
import { orRefusal, page, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { chosenLimit, formChoice, postedLimit } from './form-choice.ts';
import { back, NOT_A_MEMBER } from './settings-questions.ts';
import { changeMember, gone } from './settings.ts';

function lossOf({ person }: WorkspaceVisit, { id }: Member): string {
  const undoing = id === person.id ? ' If you limit yourself, only another owner can undo it.' : '';
  return `A limit cancels the unused links to join that this account made. Workspace tokens reach every form, so revoke any that it holds.${undoing}`;
}

export async function memberFormsPage(visit: WorkspaceVisit, refusal?: Refusal): Promise<Response> {
  const wanted = visit.body.get('member') ?? visit.query.member;
  const member = (await membersOf(visit.db, visit.workspace)).find(({ id }) => id === wanted);
  if (!member) return back(visit, NOT_A_MEMBER);
  return page(
    visit,
    { title: `Forms of ${member.name}`, narrow: true, faults: { forms: refusal?.message }, refusal },
    h(
      'p',
      `This holds at once for ${member.email}, in the Studio and in every app that they have connected.`,
    ),
    cardForm(visit.workspaceUrl('/settings/forms'), 'Save', [
      hiddenInputs({ member: member.id }),
      await formChoice(visit, refusal ? postedLimit(visit) : member.onlyForms, refusal?.message),
      h('p.muted', 'Links to summaries that they shared stop working for the forms that they lose.'),
      ownsAll(member) ? h('p.muted', lossOf(visit, member)) : null,
    ]),
    h('p', h('a', { href: visit.workspaceUrl('/settings') }, 'Cancel')),
  );
}

export async function postMemberForms(visit: WorkspaceVisit): Promise<Response> {
  const reply = await orRefusal(async () => {
    const limit = await chosenLimit(visit);
    const member = await changeMember(visit, (db, { id, role }) =>
      setRole(db, visit.workspace, id, role, limit),
    );
    if (!member) return undefined;
    const done = `${member.name} now sees ${limitInWords(limit, 5)}.`;
    return member.id === visit.person.id ? redirect(visit, visit.workspaceUrl(), done) : back(visit, done);
  });
  return reply instanceof Refusal ? memberFormsPage(visit, reply) : (reply ?? gone(visit, NOT_A_MEMBER));
}
