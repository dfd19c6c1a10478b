/** A form's handle may change until it is first published. */
import { extname } from 'node:path';
import { h, type Child } from 'hastscript';
import { formsFolder } from '../../config/urls.ts';
import { Refusal } from '../../errors/refusal.ts';
import { removeDraft } from '../../store/drafts.ts';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import type { WorkingCopy } from '../../editing/working-copy.ts';
import { cardForm, inputField } from '../controls.ts';
import { copyOf, editorUrl, type EditorVisit } from '../editor/state.ts';
import { limitedToSome, notFound } from '../guard.ts';
import { orRefusal, page, redirect } from '../page.ts';
import { addDraft, typedHandle } from '../start/naming.ts';
import { releaseFromLimits } from '../../store/accounts/form-limits.ts';
import { inTransaction } from '../../store/db.ts';
import { filesNamedIn } from '../../editing/files/upload.ts';

function folderOf({ origin, services: { site } }: EditorVisit): string {
  return `${origin}${site.base}${formsFolder(site)}/`;
}

export function addressCard(visit: EditorVisit, handle: string): Child {
  return h(
    'section.card',
    h('h2', 'Its address'),
    h(
      'p',
      h('code', folderOf(visit) + handle),
      ' ',
      visit.onlyForms ? null : h('a', { href: editorUrl(visit, '/address') }, 'Change the address'),
    ),
    h('p.muted', 'Once the form is published, its address stays.'),
  );
}

async function unpublished(visit: EditorVisit): Promise<WorkingCopy> {
  // Trying addresses would tell which forms there are.
  if (visit.onlyForms) throw limitedToSome();
  const copy = await copyOf(visit);
  if (await findOwnedForm(visit.services, visit.workspace, copy.handle))
    throw new Refusal(
      409,
      'This form has been published, so its address stays. Duplicate it to get another.',
    );
  if (!copy.draft) throw notFound();
  return copy;
}

export async function addressPage(visit: EditorVisit, error?: string): Promise<Response> {
  const { handle } = await unpublished(visit);
  const hint = `It follows ${folderOf(visit)}. Use letters, digits and hyphens.`;
  const field = inputField(
    { name: 'handle', label: 'The end of the address', hint, error },
    {
      value: error ? typedHandle(visit) : handle,
      required: true,
      spellCheck: 'false',
      autoCapitalize: 'none',
    },
  );
  return page(
    visit,
    { title: 'Change the address', narrow: true, faults: { handle: error } },
    cardForm(editorUrl(visit, '/address'), 'Use this address', [field]),
    h('p', h('a', { href: editorUrl(visit, '/publish') }, 'Cancel')),
  );
}

export async function postAddress(visit: EditorVisit): Promise<Response> {
  const copy = await unpublished(visit);
  const { handle: old, draft } = copy;
  if ([old, ''].includes(typedHandle(visit))) return redirect(visit, editorUrl(visit, '/publish'));
  const { text, file } = draft!;
  const files = await filesNamedIn(copy);
  const handle = await orRefusal(() => addDraft(visit, { name: old, text, extension: extname(file), files }));
  if (handle instanceof Refusal) return addressPage(visit, handle.message);
  await inTransaction(visit.db, async (db) => {
    // If someone has just saved the old draft, it stays, so that their work is not lost.
    await removeDraft(db, draft!);
    await releaseFromLimits(db, draft!, handle);
  });
  return redirect(visit, editorUrl(visit, '/publish', handle));
}
