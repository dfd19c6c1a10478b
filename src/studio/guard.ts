import { findForm } from '../catalogue/owned-forms.ts';
import { Refusal } from '../errors/refusal.ts';
import type { FormVisit, Route, SubmissionVisit, Visit, WorkspaceVisit } from './route.ts';

export function notFound(): Refusal {
  return new Refusal(
    404,
    'There is nothing at this address, or it belongs to a workspace that you are not in.',
  );
}

/** Resolves a route's workspace, form and submission, each only inside the one before it. */
export async function guard(route: Route, visit: Visit): Promise<Visit> {
  const { services, params, person } = visit;
  if (route.level === 'public') return visit;
  if (!person) throw new Refusal(401, 'Sign in to use the Studio.');
  if (route.level === 'person') return visit;

  const membership = person.memberships.find(({ workspace }) => workspace === params.workspace);
  if (!membership) throw notFound();
  const { workspace, role } = membership;
  const root = `/w/${encodeURIComponent(workspace)}`;
  const inWorkspace: WorkspaceVisit = {
    ...visit,
    person,
    workspace,
    role,
    workspaceUrl: (path = '', query) => visit.url(root + path, query),
  };
  let admitted: Visit = inWorkspace;

  if (route.level !== 'workspace') {
    const form = await findForm(services, workspace, params.form!);
    if (!form) throw notFound();
    const formRoot = `/forms/${encodeURIComponent(form.handle)}`;
    const inForm: FormVisit = {
      ...inWorkspace,
      form,
      formUrl: (path = '', query) => inWorkspace.workspaceUrl(formRoot + path, query),
    };
    admitted = inForm;
    if (route.level === 'submission') {
      const submission = await services.store.getSubmissionOf(form.id, params.submission!);
      if (!submission) throw notFound();
      admitted = { ...inForm, submission } satisfies SubmissionVisit as Visit;
    }
  }
  if (route.role === 'owner' && role !== 'owner')
    throw new Refusal(403, 'Only an owner of this workspace can do that.');
  return admitted;
}
