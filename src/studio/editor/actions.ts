import { stringify } from '../../markup/stringify.ts';
import { noteTaken } from '../../editing/ancestors.ts';
import { editOf, saveDraft, saveSource } from '../../editing/save.ts';
import { removeDraft, type FormDraft } from '../../store/drafts.ts';
import { encodedLike, revisionOf } from '../../editing/text.ts';
import { readEdit } from '../../editing/working-copy.ts';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { attachment } from '../attachment.ts';
import { notFound } from '../guard.ts';
import { orRefusal, redirect } from '../page.ts';
import { diagnosticList } from './diagnostics.ts';
import { copyOf, editorUrl, editedHandle, type EditorVisit } from './state.ts';
import { editorPage } from './editor-page.ts';
import { previewOf } from './preview.ts';
import { starter } from './starter.ts';
import { formPath } from '../route.ts';
import { releaseFromLimits } from '../../store/accounts/form-limits.ts';
import { inTransaction } from '../../store/db.ts';
import { removeDraftFiles } from '../../store/referred/draft-files.ts';
import { zipWithFiles } from './files.ts';

export async function openEditor(visit: EditorVisit): Promise<Response> {
  const { services, form, workspace } = visit;
  // Once the form is served, its editor is one of its tabs.
  const served = !form && (await findOwnedForm(services, workspace, editedHandle(visit)));
  if (served) return redirect(visit, visit.workspaceUrl(`${formPath(served.handle)}/edit`));
  const copy = await copyOf(visit);
  const edit = copy.current ?? (form && editOf(copy, starter('.yaml', form.name, workspace)));
  if (!edit) throw notFound();
  return editorPage(visit, { copy, edit, revision: revisionOf(copy.current?.text) });
}

/** Whatever stops a save, the answer is the editor again, with the text that was sent. */
export async function postEditor(visit: EditorVisit): Promise<Response> {
  const { services, person, body } = visit;
  const text = body.get('source');
  if (text === null) throw new Refusal(400, 'The post has no definition in it.');
  const intent = body.get('intent');

  const revision = body.get('revision') ?? '';
  const copy = await copyOf(visit);
  const edit = editOf(copy, text, body.get('extension') ?? undefined);
  if (intent === 'preview') return editorPage(visit, { copy, edit, revision });
  try {
    // The second try names the text that the person was shown, so a third writer is still noticed.
    const base = intent === 'replace' ? (body.get('shown') ?? '') : revision;
    const change = { ...edit, revision: base, isMerged: body.has('merged') };
    if (intent === 'publish') {
      await saveDraft(services, copy, change, person);
      return redirect(visit, editorUrl(visit, '/publish'));
    }
    const { live } = await saveSource(services, copy, change, person);
    const liveNews = services.site.contentFolder
      ? `Saved ${edit.file}.`
      : 'This is the live text, so there is no draft.';
    return redirect(visit, editorUrl(visit), live ? liveNews : 'Draft saved.');
  } catch (error) {
    if (error instanceof Refusal) return editorPage(visit, { copy, edit, revision, refusal: error });
    services.log.error({ err: error }, 'A definition could not be saved');
    const refusal = new Refusal(500, 'Nothing was saved, because the server failed; its log has the cause.');
    return editorPage(visit, { copy, edit, revision, refusal });
  }
}

/** For the page's script, as the person types. */
export async function checkText(visit: EditorVisit): Promise<Response> {
  const { body, services } = visit;
  const copy = await copyOf(visit);
  const edit = editOf(copy, body.get('source') ?? '', body.get('extension') ?? undefined);
  const { definition, diagnostics } = await readEdit(copy, edit);
  const preview = definition && (await previewOf(services, definition, body));
  return Response.json({
    diagnostics: stringify(diagnosticList(diagnostics, edit.text)),
    choices: preview && stringify(preview.choices),
    preview: preview?.html,
  });
}

export async function downloadText(visit: EditorVisit): Promise<Response> {
  const copy = await copyOf(visit);
  const { current, original, draft } = copy;
  if (!current) throw notFound();
  if (draft) await noteTaken(visit.db, draft);
  const text = encodedLike(current.text, original?.text);
  // A text that is too costly to read can still be taken away.
  const examined = await orRefusal(() => readEdit(copy, current));
  if (examined instanceof Refusal && examined.status !== 413) throw examined;
  const names = examined instanceof Refusal ? [] : [...examined.referred.keys()];
  if (names.length > 0) return zipWithFiles(copy, { file: current.file, text }, names);
  return attachment(current.file, Buffer.from(text));
}

/** A draft that never became a form leaves its handle free, and so leaves the limits that name it. Its files go too. */
async function discard({ services, db }: EditorVisit, draft: FormDraft): Promise<boolean> {
  const form = await findOwnedForm(services, draft.workspace, draft.handle);
  return inTransaction(db, async (transaction) => {
    const isRemoved = await removeDraft(transaction, draft);
    if (!isRemoved || form) return isRemoved;
    await releaseFromLimits(transaction, draft);
    await removeDraftFiles(transaction, draft);
    return true;
  });
}

export async function discardDraft(visit: EditorVisit): Promise<Response> {
  const { draft } = await copyOf(visit);
  if (!draft) throw new Refusal(404, 'This form has no draft.');
  const isSeen = visit.body.get('revision') === revisionOf(draft.text);
  if (!isSeen || !(await discard(visit, draft))) {
    throw new Refusal(
      409,
      `${draft.savedBy} has saved the draft since you opened it, so it was not discarded.`,
    );
  }
  return redirect(visit, visit.form ? editorUrl(visit) : visit.workspaceUrl(), 'Draft discarded.');
}
