import { Refusal } from '../../errors/refusal.ts';
import { formatSize } from '../../fields/file/accept.ts';
import { counted } from '../../i18n/counted.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import { ALLOWANCES } from '../allowances.ts';
import { builderUrl, editorUrl } from '../editor/state.ts';
import { orRefusal, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { importApart } from './apart.ts';
import { addDraft, typedName } from './naming.ts';
import { newFormPage } from './new-page.ts';
import { storeFiles } from '../../editing/files/upload.ts';

function uploadOf({ file }: WorkspaceVisit): { file: string; bytes: Buffer } {
  if (!file?.name) throw new Refusal(400, 'Choose a file to import.');
  const name = cleanFileName(file.name);
  if (!file.bytes) {
    const limit = formatSize(ALLOWANCES.import.bytes);
    throw new Refusal(
      413,
      `${name} is larger than ${limit}. Remove the pictures that it holds, or split it.`,
    );
  }
  if (file.bytes.length === 0) throw new Refusal(400, `${name} is empty.`);
  return { file: name, bytes: file.bytes };
}

async function createImported(visit: WorkspaceVisit): Promise<Response> {
  const upload = { ...uploadOf(visit), name: typedName(visit), workspace: visit.workspace };
  const { text, files, name, source, carried, hasLosses } = await importApart(upload);
  const handle = await addDraft(visit, {
    name,
    text,
    extension: '.yaml',
    files: await storeFiles(visit.db, files),
  });
  // A note of success would stand above the list of what failed.
  if (hasLosses) return redirect(visit, editorUrl(visit, '/imported', handle));
  const share = (what: keyof typeof source, noun: string): string =>
    `${count(carried[what])} of ${counted(source[what], noun)}`;
  const conditions = source.conditions ? ` and ${share('conditions', 'condition')}` : '';
  const calculations = source.calculations ? `, and ${share('calculations', 'calculation')}` : '';
  const done = `Carried over ${share('questions', 'question')}${conditions}${calculations}.`;
  return redirect(visit, builderUrl(visit, handle), done);
}

export async function postImport(visit: WorkspaceVisit): Promise<Response> {
  const reply = await orRefusal(() => createImported(visit));
  return reply instanceof Refusal ? newFormPage(visit, { file: reply.message }, reply.status) : reply;
}
