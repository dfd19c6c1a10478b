import { h } from 'hastscript';
import { workingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { formatSize } from '../../fields/file/accept.ts';
import { counted } from '../../i18n/counted.ts';
import { cleanFileName } from '../../store/files/file-name.ts';
import { shorten } from '../../syntax/phrases.ts';
import { ALLOWANCES } from '../allowances.ts';
import { builderUrl, editorUrl } from '../editor/state.ts';
import { notFound } from '../guard.ts';
import { orRefusal, page, redirect } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { count, withCode } from '../widgets.ts';
import { causesApart, importApart } from './apart.ts';
import { addDraft, typedName } from './naming.ts';
import { newFormPage } from './new-page.ts';

const MOST_CAUSES = 200;
const MOST_PLACES = 10;
const LONGEST_CAUSE = 600;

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
  const { text, name, source, carried, hasLosses } = await importApart(upload);
  const handle = await addDraft(visit, { name, text, extension: '.yaml' });
  const questions = `${count(carried.questions)} of ${counted(source.questions, 'question')}`;
  const conditions = `${count(carried.conditions)} of ${counted(source.conditions, 'condition')}`;
  const report = editorUrl(visit, '/imported', handle);
  const done = `Carried over ${questions}${source.conditions ? ` and ${conditions}` : ''}.`;
  return redirect(visit, hasLosses ? report : builderUrl(visit, handle), done);
}

export async function postImport(visit: WorkspaceVisit): Promise<Response> {
  const reply = await orRefusal(() => createImported(visit));
  return reply instanceof Refusal ? newFormPage(visit, { file: reply.message }, reply.status) : reply;
}

/** The draft's own comments are the report, so it outlasts a reload and needs no other store. */
export async function importReport(visit: WorkspaceVisit): Promise<Response> {
  const handle = visit.params.handle!.normalize();
  const { current } = await workingCopy(visit.services, visit.workspace, handle);
  if (!current) throw notFound();
  const causes = await causesApart(current.text);
  if (causes.length === 0) return redirect(visit, builderUrl(visit, handle));
  const items = causes.slice(0, MOST_CAUSES).map(([message, all]) => {
    const places = all.slice(0, MOST_PLACES).map((place) => shorten(place, 200));
    if (all.length > MOST_PLACES) places.push(`and ${count(all.length - MOST_PLACES)} more`);
    const sentence = shorten(message, LONGEST_CAUSE).replace(/^[a-z]/, (first) => first.toUpperCase());
    return h('li', h('p', withCode(sentence)), h('p.muted', `In the file: ${places.join('; ')}`));
  });
  const actions = h('a.button.primary', { href: builderUrl(visit, handle) }, 'Open the builder');
  const cut =
    causes.length > MOST_CAUSES ? ` These are the first ${MOST_CAUSES} of ${count(causes.length)}.` : '';
  return page(
    visit,
    { title: 'What was not carried over', actions },
    h(
      'p',
      `The form is now a draft. Check these before you publish it; each is also a comment in its source.${cut}`,
    ),
    h('ul.card.losses', items),
  );
}
