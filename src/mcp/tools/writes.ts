import { own } from '../../engine/submission.ts';
import { OPEN_WORKSPACE, OWNER_WRITE_TOOLS } from '../contracts/writes.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Person } from '../../store/accounts/person.ts';
import { checkArguments, type ToolContext } from './call.ts';
import { planCreate, planFields } from './form-writes.ts';
import type { PlannedWrite, Planner } from './plan.ts';
import { planPublish } from './publish.ts';
import { planNote, planStatus } from './triage-writes.ts';

const PLANNERS: Record<keyof typeof OWNER_WRITE_TOOLS, Planner> = {
  set_submission_status: planStatus,
  add_submission_note: planNote,
  create_form: planCreate,
  update_form_fields: planFields,
  publish_form: planPublish,
};

/** The caller has checked that the person is an owner of the workspace. */
export function planWrite(scope: ToolContext, name: string, given: unknown): Promise<PlannedWrite> {
  const planner = own(PLANNERS, name);
  if (!planner) throw new Refusal(404, `The writes are ${Object.keys(PLANNERS).join(', ')}.`);
  return planner(scope, checkArguments(own(OWNER_WRITE_TOOLS, name)!, given));
}

export function planOpen(scope: ToolContext, { memberships }: Person, given: unknown): PlannedWrite {
  const wanted = checkArguments(OPEN_WORKSPACE, given).workspace as string;
  const membership = memberships.find(({ workspace }) => workspace === wanted);
  if (!membership) {
    const names = memberships.map(({ workspace }) => workspace).join(', ');
    throw new Refusal(404, `The person is not in a workspace “${wanted}”. Theirs are ${names}.`);
  }
  const { workspace, role } = membership;
  return {
    proposal: {
      title: `Open the workspace “${workspace}”?`,
      consequence:
        'The agent can then read its forms and submissions. Anything unsaved on this page is lost.',
      facts: [
        ['Workspace', workspace],
        ['Your role', role],
        ['Open now', scope.workspace],
      ],
    },
    act: async () => ({
      result: { workspace, role },
      notice: `The workspace “${workspace}” is open.`,
      about: { workspace },
    }),
  };
}
