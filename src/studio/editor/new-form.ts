import { h } from 'hastscript';
import { saveSource, editOf } from '../../editing/save.ts';
import { workingCopy, isHandleFree, handleFrom } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { page, redirect, orRefusal, type Faults } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { editorUrl } from './state.ts';
import { starter } from './starter.ts';
import { inputField, selectField, cardForm } from '../controls.ts';

const FORMATS: [extension: string, label: string][] = [
  ['.yaml', 'YAML'],
  ['.json', 'JSON'],
  ['.md', 'Markdown'],
];

const SUGGESTED_LENGTH = 48;

export function newFormPage(visit: WorkspaceVisit, faults: Faults = {}): Response {
  const { body, services } = visit;
  const hint = 'It names the file and the form’s address. Leave it empty to make one from the name.';
  return page(
    visit,
    { title: 'New form', narrow: true, faults },
    cardForm(visit.workspaceUrl('/new'), 'Create the form', [
      inputField(
        { name: 'name', label: 'Name', error: faults.name },
        { value: body.get('name') ?? '', required: true, dir: 'auto' },
      ),
      inputField(
        { name: 'handle', label: 'Handle (optional)', hint, error: faults.handle },
        { value: body.get('handle') ?? '', spellCheck: 'false', autoCapitalize: 'none' },
      ),
      selectField({ name: 'extension', label: 'Format' }, FORMATS, body.get('extension') ?? ''),
      h(
        'p.muted',
        services.site.contentFolder
          ? 'This writes a new file in your content folder.'
          : 'The form starts as a draft. It goes live once its file is in your repository and deployed.',
      ),
    ]),
  );
}

export async function createForm(visit: WorkspaceVisit): Promise<Response> {
  const { body, services, workspace, person } = visit;
  const name = body.get('name')?.trim();
  if (!name) return newFormPage(visit, { name: 'Give the form a name.' });
  const handle = (body.get('handle')?.trim() || handleFrom(name, SUGGESTED_LENGTH)).normalize();
  const extension = FORMATS.find(([each]) => each === body.get('extension'))?.[0] ?? '.yaml';
  const copy = await workingCopy(services, workspace, handle);
  if (!(await isHandleFree(services, copy)))
    return newFormPage(visit, { handle: `The handle “${handle}” is already taken. Choose another.` });
  const saved = await orRefusal(() => {
    const edit = editOf(copy, starter(extension, name, workspace), extension);
    return saveSource(services, copy, { ...edit, revision: '' }, person);
  });
  if (saved instanceof Refusal) return newFormPage(visit, { handle: saved.message });
  const done = saved.live ? `Created ${handle}${extension}.` : 'Draft created.';
  return redirect(visit, editorUrl(visit, '', handle), done);
}
