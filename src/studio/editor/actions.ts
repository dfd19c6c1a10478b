import { stringify } from '../../markup/stringify.ts';
import { API_HEADERS } from '../../render/headers.ts';
import { editOf, revisionOf, saveSource } from '../../editing/save.ts';
import { removeDraft } from '../../store/drafts.ts';
import { encodedLike } from '../../editing/text.ts';
import { readEdit, workingCopy, type WorkingCopy } from '../../editing/working-copy.ts';
import { findForm } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { attachment } from '../attachment.ts';
import { notFound } from '../guard.ts';
import { redirect } from '../page.ts';
import { diagnosticList } from './diagnostics.ts';
import { editorUrl, type EditorVisit } from './editing.ts';
import { editorPage } from './editor-page.ts';
import { previewOf } from './preview.ts';
import { starter } from './starter.ts';

function copyOf({ services, workspace }: EditorVisit, handle: string): Promise<WorkingCopy> {
  return workingCopy(services, workspace, handle.normalize());
}

export async function openEditor(visit: EditorVisit, handle: string): Promise<Response> {
  const copy = await copyOf(visit, handle);
  const { form, workspace } = visit;
  const edit = copy.current ?? (form && editOf(copy, starter('.yaml', form.name, workspace)));
  if (!edit) throw notFound();
  return editorPage(visit, { copy, edit, revision: revisionOf(copy.current?.text) });
}

/** Once the form is served, its editor is one of its tabs. */
export async function openDraft(visit: EditorVisit, handle: string): Promise<Response> {
  const form = await findForm(visit.services, visit.workspace, handle);
  if (!form) return openEditor(visit, handle);
  return redirect(visit, visit.workspaceUrl(`/forms/${encodeURIComponent(form.handle)}/edit`));
}

/** Whatever stops a save, the answer is the editor again, with the text that was sent. */
export async function postEditor(visit: EditorVisit, handle: string): Promise<Response> {
  const { services, workspace, person, body } = visit;
  const text = body.get('source');
  if (text === null) throw new Refusal(400, 'The post has no definition in it.');
  const intent = body.get('intent');
  const extension = body.get('extension') ?? undefined;
  const revision = body.get('revision') ?? '';
  const copy = await copyOf(visit, handle);
  const edit = editOf(copy, text, extension);
  if (intent === 'preview') return editorPage(visit, { copy, edit, revision });
  try {
    const { live } = await saveSource(services, workspace, handle, text, person, {
      // The second try names the text that the person was shown, so a third writer is still noticed.
      revision: intent === 'replace' ? (body.get('shown') ?? '') : revision,
      extension,
      isMerged: body.has('merged'),
    });
    const liveNews = services.site.contentFolder
      ? `Saved ${edit.file}.`
      : 'This is the deployed text, so there is no draft.';
    return redirect(visit, editorUrl(visit, handle), live ? liveNews : 'Draft saved.');
  } catch (error) {
    if (error instanceof Refusal) return editorPage(visit, { copy, edit, revision, refusal: error });
    services.log.error({ err: error }, 'A definition could not be saved');
    const refusal = new Refusal(500, 'Nothing was saved, because the server failed; its log has the cause.');
    return editorPage(visit, { copy, edit, revision, refusal });
  }
}

/** For the page's script, as the person types. */
export async function checkText(visit: EditorVisit, handle: string): Promise<Response> {
  const { body, services } = visit;
  const copy = await copyOf(visit, handle);
  const edit = editOf(copy, body.get('source') ?? '', body.get('extension') ?? undefined);
  const { definition, diagnostics } = readEdit(copy, edit);
  const preview = definition && previewOf(services, definition, body);
  const answer = {
    diagnostics: stringify(diagnosticList(diagnostics, edit.text)),
    choices: preview && stringify(preview.choices),
    preview: preview?.html,
  };
  return Response.json(answer, { headers: API_HEADERS });
}

export async function downloadText(visit: EditorVisit, handle: string): Promise<Response> {
  const { current, original } = await copyOf(visit, handle);
  if (!current) throw notFound();
  return new Response(Buffer.from(encodedLike(current.text, original?.text)), {
    headers: {
      ...API_HEADERS,
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': attachment(current.file),
    },
  });
}

export async function discardDraft(visit: EditorVisit, handle: string): Promise<Response> {
  const { draft } = await copyOf(visit, handle);
  if (!draft) throw new Refusal(404, 'This form has no draft.');
  const isSeen = visit.body.get('revision') === revisionOf(draft.text);
  if (!isSeen || !(await removeDraft(visit.services.store.db, draft))) {
    throw new Refusal(
      409,
      `${draft.savedBy} has saved the draft since you opened it, so it was not discarded.`,
    );
  }
  return redirect(visit, visit.form ? editorUrl(visit, handle) : visit.workspaceUrl(), 'Draft discarded.');
}
