import { extname } from 'node:path';
import { h } from 'hastscript';
import type { SourceFile } from '../../definition/folder.ts';
import { nameIn } from '../../editing/name-in.ts';
import { workingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { cardForm, hiddenInputs } from '../controls.ts';
import { builderUrl } from '../editor/state.ts';
import { orRefusal, page, redirect, type Faults } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { addDraft, moreOptions, nameField, typedName } from './naming.ts';
import { copyApart } from './apart.ts';
import { filesNamedIn } from '../../editing/files/upload.ts';
import type { ReferredFile } from '../../engine/referred.ts';

interface Original {
  handle: string;
  name: string;
  source: SourceFile;
  files: ReferredFile[];
  hasUnpublishedChanges: boolean;
}

async function originalOf({ services, workspace }: WorkspaceVisit, from: string): Promise<Original> {
  const copy = await workingCopy(services, workspace, from.normalize());
  const { handle, current, draft, original } = copy;
  if (!current)
    throw new Refusal(404, 'This workspace has no such form to duplicate, or the form’s file is gone.');
  const name = nameIn(current) ?? handle;
  return {
    handle,
    name,
    source: current,
    files: await filesNamedIn(copy),
    hasUnpublishedChanges: !!(draft && original),
  };
}

export async function duplicatePage(
  visit: WorkspaceVisit,
  from: string,
  faults: Faults = {},
): Promise<Response> {
  const { handle, name, hasUnpublishedChanges } = await originalOf(visit, from);
  const changes = hasUnpublishedChanges ? ', its unpublished changes included' : '';
  return page(
    visit,
    { title: 'Duplicate a form', narrow: true, faults },
    cardForm(visit.workspaceUrl('/new'), 'Create the copy', [
      h('h2', { dir: 'auto' }, name),
      h('p', `The copy is a draft with this form’s questions, logic and settings${changes}.`),
      h(
        'p.muted',
        'Opening and closing dates come with it. Answers, keys, invitations and destinations do not.',
      ),
      hiddenInputs({ from: handle }),
      nameField(visit.body.get('name') ?? `${name} (copy)`, faults.name),
      moreOptions(visit, faults),
    ]),
  );
}

export async function createDuplicate(visit: WorkspaceVisit): Promise<Response> {
  const original = await originalOf(visit, visit.body.get('from') ?? '');
  const { source, files } = original;
  const name = typedName(visit) || `${original.name} (copy)`;
  const text = await orRefusal(() => copyApart(source, { name, workspace: visit.workspace }));
  if (text instanceof Refusal) return duplicatePage(visit, original.handle, { name: text.message });
  const handle = await orRefusal(() =>
    addDraft(visit, { name, text, extension: extname(source.file), files }),
  );
  if (handle instanceof Refusal) return duplicatePage(visit, original.handle, { handle: handle.message });
  return redirect(visit, builderUrl(visit, handle), 'The copy is a draft, with no answers.');
}
