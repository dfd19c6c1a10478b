import { publicSubmission, type Submission } from '../../engine/submission.ts';
import { localise } from '../../i18n/localise.ts';
import { fieldsOf } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { handleIn } from '../../store/forms.ts';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { findFormInReach, formsInReach, reaches } from '../../catalogue/reach.ts';
import { workingCopy, type WorkingCopy } from '../../editing/working-copy.ts';
import type { ToolContext } from './call.ts';
import { locateSubmission } from '../../store/submissions/read.ts';

const MOST_SUGGESTED = 20;

export async function noSuchForm(scope: ToolContext, handle: string): Promise<Refusal> {
  const handles = (await formsInReach(scope)).slice(0, MOST_SUGGESTED).map((each) => each.handle);
  const hint = handles.length > 0 ? ` Give a handle from list_forms, such as ${handles.join(', ')}.` : '';
  return new Refusal(404, `This workspace has no published form “${handle}”.${hint}`);
}

export async function formIn(scope: ToolContext, handle: string): Promise<OwnedForm> {
  const form = await findFormInReach(scope, handle);
  if (!form) throw await noSuchForm(scope, handle);
  return form;
}

/** The text of a form or a draft, or the place for a new one. */
export async function copyIn(scope: ToolContext, handle: string): Promise<WorkingCopy> {
  if (!reaches(scope, handle)) throw await noSuchForm(scope, handle);
  return workingCopy(scope.services, scope.workspace, handle);
}

/** Another workspace's submission is not told apart from one that does not exist. */
export async function submissionIn(
  scope: ToolContext,
  id: string,
): Promise<{ submission: Submission; form: OwnedForm; labels: Map<string, string> }> {
  const { store } = scope.services;
  const row = await locateSubmission(store.db, id);
  const form = row && (await findFormInReach(scope, handleIn(row.form)));
  const submission = form && (await store.getSubmissionOf(form.id, id));
  if (!submission)
    throw new Refusal(404, 'This workspace has no submission with that id. Give one from list_submissions.');
  const definition = (await store.getVersion(form.id, submission.version)) ?? form.definition;
  const labels = new Map(fieldsOf(localise(definition).form).map(({ key, label }) => [key, label || key]));
  return { submission: publicSubmission(submission), form, labels };
}
