import { findFormInReach, reaches } from '../catalogue/reach.ts';
import { Refusal } from '../errors/refusal.ts';
import { isDisplaced } from '../publishing/versions.ts';
import { isFailing } from '../store/deliveries/trouble.ts';
import { hasPartials } from '../store/studies/partials.ts';
import {
  workspacePath,
  formPath,
  type FormVisit,
  type Route,
  type SubmissionVisit,
  type Visit,
  type WorkspaceVisit,
} from './route.ts';

export function notFound(): Refusal {
  return new Refusal(
    404,
    'There is nothing at this address, or it belongs to a workspace that you are not in.',
  );
}

export function limitedToSome(): Refusal {
  return new Refusal(
    403,
    'You are limited to some of this workspace’s forms. Ask an owner of all of them to do that.',
  );
}

async function intoForm({ level }: Route, visit: WorkspaceVisit): Promise<FormVisit | SubmissionVisit> {
  const { services, params } = visit;
  const form = await findFormInReach(visit, params.form!);
  if (!form) throw notFound();
  const formUrl: FormVisit['formUrl'] = (path = '', query) =>
    visit.workspaceUrl(formPath(form.handle) + path, query);
  const isDeliveryFailing = await isFailing(visit.db, form.id);
  const inForm = {
    ...visit,
    form,
    formUrl,
    isDeliveryFailing,
    isDisplaced: await isDisplaced(visit.db, form),
    hasPartials: form.definition.partials ?? (await hasPartials(visit.db, form.id)),
  };
  if (level === 'form') return inForm;
  const submission = await services.store.getSubmissionOf(form.id, params.submission!);
  if (!submission) throw notFound();
  return { ...inForm, submission };
}

/** Resolves a route's workspace, form and submission, each only inside the one before it. */
export async function guard(route: Route, visit: Visit): Promise<Visit> {
  const { services, params, person } = visit;
  if (route.level === 'public') return visit;
  if (!person) throw new Refusal(401, 'Sign in to use the Studio.');
  if (route.level === 'person') return visit;

  const membership = person.memberships.find(({ workspace }) => workspace === params.workspace);
  if (!membership) throw notFound();

  const inWorkspace: WorkspaceVisit = {
    ...visit,
    ...membership,
    person,
    db: services.store.db,
    workspaceUrl: (path = '', query) => visit.url(workspacePath(membership.workspace) + path, query),
  };
  if (params.handle !== undefined && !reaches(membership, params.handle)) throw notFound();
  const admitted = route.level === 'workspace' ? inWorkspace : await intoForm(route, inWorkspace);
  if (route.role === 'owner' && membership.role !== 'owner')
    throw new Refusal(403, 'Only an owner of this workspace can do that.');
  const isAboutAll = route.level === 'workspace' && params.handle === undefined && !route.keepsToReach;
  if (isAboutAll && membership.onlyForms) throw limitedToSome();
  return admitted;
}
