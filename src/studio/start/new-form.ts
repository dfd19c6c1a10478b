/** `/new` takes every way to start but an upload. */
import { editOf, saveSource } from '../../editing/save.ts';
import { handleFrom, isHandleFree, workingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { starter } from '../editor/starter.ts';
import { builderUrl, editorUrl } from '../editor/state.ts';
import { orRefusal, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { createDuplicate, duplicatePage } from './duplicate.ts';
import { createFromTemplate, templatePage } from './from-template.ts';
import { addDraft, handleTaken, SUGGESTED_LENGTH, typedHandle, typedName, type NewDraft } from './naming.ts';
import { FORMATS, newFormPage } from './new-page.ts';

export function showNewForm(visit: WorkspaceVisit): Response | Promise<Response> {
  const { from, template } = visit.query;
  if (from) return duplicatePage(visit, from);
  return template ? templatePage(visit, template) : newFormPage(visit);
}

async function forBuilder(visit: WorkspaceVisit, draft: NewDraft): Promise<Response> {
  return redirect(visit, builderUrl(visit, await addDraft(visit, draft)), 'Draft created.');
}

/** A script counts on the handle that the name gives, and under `astro dev` on the file. */
async function forScript(visit: WorkspaceVisit, { name, text, extension }: NewDraft): Promise<Response> {
  const { services, workspace, person } = visit;
  const handle = typedHandle(visit) || handleFrom(name, SUGGESTED_LENGTH).normalize();
  const copy = await workingCopy(services, workspace, handle);
  if (!(await isHandleFree(services, copy))) throw handleTaken(handle);
  const { live } = await saveSource(
    services,
    copy,
    { ...editOf(copy, text, extension), revision: '' },
    person,
  );
  return redirect(
    visit,
    editorUrl(visit, '', handle),
    live ? `Created ${handle}${extension}.` : 'Draft created.',
  );
}

export async function createForm(visit: WorkspaceVisit): Promise<Response> {
  const { body, workspace } = visit;
  if (body.has('from')) return createDuplicate(visit);
  if (body.has('template')) return createFromTemplate(visit);
  const name = typedName(visit);
  if (!name) return newFormPage(visit, { name: 'Give the form a name.' });
  const extension = FORMATS.find(([each]) => each === body.get('extension'))?.[0] ?? '.yaml';
  const text = starter(extension, name, workspace, body.has('builder') && !body.has('examples'));
  const create = body.has('builder') ? forBuilder : forScript;
  const reply = await orRefusal(() => create(visit, { name, extension, text }));
  return reply instanceof Refusal ? newFormPage(visit, { handle: reply.message }) : reply;
}
