import { publicSubmission, type Submission } from '../../engine/submission.ts';
import { localise } from '../../i18n/localise.ts';
import { fieldsOf } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { handleIn } from '../../store/forms.ts';
import { findOwnedForm, formsOf, type OwnedForm } from '../../catalogue/owned-forms.ts';
import type { ToolContext } from './call.ts';
import { locateSubmission } from '../../store/submissions/read.ts';

const MOST_SUGGESTED = 20;

export async function noSuchForm({ services, workspace }: ToolContext, handle: string): Promise<Refusal> {
  const handles = (await formsOf(services, workspace)).slice(0, MOST_SUGGESTED).map((each) => each.handle);
  const hint = handles.length > 0 ? ` Give a handle from list_forms, such as ${handles.join(', ')}.` : '';
  return new Refusal(404, `This workspace has no published form “${handle}”.${hint}`);
}

export async function formIn(scope: ToolContext, handle: string): Promise<OwnedForm> {
  const form = await findOwnedForm(scope.services, scope.workspace, handle);
  if (!form) throw await noSuchForm(scope, handle);
  return form;
}

/** Another workspace's submission is not told apart from one that does not exist. */
export async function submissionIn(
  { services, workspace }: ToolContext,
  id: string,
): Promise<{ submission: Submission; form: OwnedForm; labels: Map<string, string> }> {
  const { store } = services;
  const row = await locateSubmission(store.db, id);
  const form = row && (await findOwnedForm(services, workspace, handleIn(row.form)));
  const submission = form && (await store.getSubmissionOf(form.id, id));
  if (!submission)
    throw new Refusal(404, 'This workspace has no submission with that id. Give one from list_submissions.');
  const definition = (await store.getVersion(form.id, submission.version)) ?? form.definition;
  const labels = new Map(fieldsOf(localise(definition).form).map(({ key, label }) => [key, label || key]));
  return { submission: publicSubmission(submission), form, labels };
}
