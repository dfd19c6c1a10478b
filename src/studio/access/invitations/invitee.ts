import { h, type Child } from 'hastscript';
import { personName } from '../../../accounts/invitations/standing.ts';
import { inviteeOf } from '../../../store/invitations/naming.ts';
import type { SubmissionVisit } from '../../route.ts';

/** Whose invitation a submission used, if the form said `anonymous: false` then and says so now. */
export async function inviteeName({ db, form, submission }: SubmissionVisit): Promise<Child> {
  const person = form.definition.anonymous === false ? await inviteeOf(db, submission.id) : undefined;
  const name = person && personName(person);
  return name ? h('bdi', name) : null;
}
