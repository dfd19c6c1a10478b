import { h } from 'hastscript';
import { saveSource } from '../../editing/save.ts';
import { workingCopy } from '../../editing/working-copy.ts';
import { findForm } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { page, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { inputField, problem, selectField } from '../widgets.ts';
import { editorUrl } from './editing.ts';
import { starter } from './starter.ts';

const FORMATS: [extension: string, label: string][] = [
  ['.yaml', 'YAML'],
  ['.json', 'JSON'],
  ['.md', 'Markdown'],
];

const SUGGESTED_LENGTH = 48;

interface Fault {
  field: 'name' | 'handle';
  message: string;
}

export function newFormPage(visit: WorkspaceVisit, fault?: Fault): Response {
  const { body, services } = visit;
  const errorOf = (field: string): string | undefined => (fault?.field === field ? fault.message : undefined);
  const hint = 'It names the file and the form’s address. Leave it empty to make one from the name.';
  return page(
    visit,
    { title: 'New form', narrow: true, status: fault ? 400 : 200 },
    fault ? problem(h('p', h('a', { href: `#${fault.field}` }, fault.message))) : null,
    h(
      'form.card',
      { method: 'post', action: visit.workspaceUrl('/new') },
      inputField(
        { name: 'name', label: 'Name', error: errorOf('name') },
        { value: body.get('name') ?? '', required: true, dir: 'auto' },
      ),
      inputField(
        { name: 'handle', label: 'Handle (optional)', hint, error: errorOf('handle') },
        { value: body.get('handle') ?? '', spellCheck: 'false', autoCapitalize: 'none' },
      ),
      selectField({ name: 'extension', label: 'Format' }, FORMATS, body.get('extension') ?? ''),
      h(
        'p.muted',
        services.site.contentFolder
          ? 'This writes a new file in your content folder.'
          : 'The form starts as a draft. It goes live once its file is in your repository and deployed.',
      ),
      h('button.primary', { type: 'submit' }, 'Create the form'),
    ),
  );
}

function handleFrom(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['form'];
  return words.join('-').slice(0, SUGGESTED_LENGTH).replace(/-$/, '');
}

export async function createForm(visit: WorkspaceVisit): Promise<Response> {
  const { body, services, workspace, person } = visit;
  const name = body.get('name')?.trim();
  if (!name) return newFormPage(visit, { field: 'name', message: 'Give the form a name.' });
  const handle = (body.get('handle')?.trim() || handleFrom(name)).normalize();
  const extension = FORMATS.find(([each]) => each === body.get('extension'))?.[0] ?? '.yaml';
  const { isTaken, current } = await workingCopy(services, workspace, handle);
  if (isTaken || current || (await findForm(services, workspace, handle))) {
    return newFormPage(visit, {
      field: 'handle',
      message: `The handle “${handle}” is already taken. Choose another.`,
    });
  }
  try {
    const text = starter(extension, name, workspace);
    const { live } = await saveSource(services, workspace, handle, text, person, { revision: '', extension });
    return redirect(
      visit,
      editorUrl(visit, handle),
      live ? `Created ${handle}${extension}.` : 'Draft created.',
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return newFormPage(visit, { field: 'handle', message: error.message });
  }
}
