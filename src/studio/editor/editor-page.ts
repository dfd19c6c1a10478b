import { extname } from 'node:path';
import type { Element } from 'hast';
import { h } from 'hastscript';
import { localise } from '../../i18n/localise.ts';
import { readEdit } from '../../editing/working-copy.ts';
import type { Examined } from '../../check/examine.ts';
import { Refusal } from '../../errors/refusal.ts';
import { canPublish } from '../../publishing/draft.ts';
import { aboutFile } from '../../syntax/diagnostic.ts';
import { orRefusal, page } from '../page.ts';
import { diagnosticList } from './diagnostics.ts';
import { builderUrl, editorUrl, type EditorState, type EditorVisit } from './state.ts';
import { refusalNotice, standing } from './notices.ts';
import { previewOf, type Preview } from './preview.ts';
import { revisionOf } from '../../editing/text.ts';
import { hiddenInputs, textField } from '../controls.ts';

function submit(selector: string, intent: string, label: string): Element {
  return h(selector, { type: 'submit', name: 'intent', value: intent }, label);
}

function previewPane(preview: Preview | undefined): Element {
  return h(
    'div.preview',
    h('div.row', h('div.row#choices', preview?.choices), submit('button', 'preview', 'Preview')),
    h('p.error#preview-waits', { hidden: !!preview }, 'The preview waits until the errors are mended.'),
    // No scripts and no posts. The same origin lets it load the theme.
    h('iframe', { title: 'Preview of the form', sandbox: ['allow-same-origin'], srcDoc: preview?.html }),
    h(
      'p.muted',
      'This shows every question, whatever its condition, and sends nothing. The builder’s preview runs the logic.',
    ),
  );
}

interface Reading extends Pick<Examined, 'definition' | 'diagnostics'> {
  preview?: Preview;
}

/** A text that cannot be read just now must still come back to its author. */
async function readForPage(
  { services, request, query, body }: EditorVisit,
  { copy, edit }: EditorState,
): Promise<Reading> {
  const wanted = request.method === 'GET' ? new URLSearchParams(query) : body;
  const reading = await orRefusal(async () => {
    const { definition, diagnostics } = await readEdit(copy, edit);
    return {
      definition,
      diagnostics,
      preview: definition && (await previewOf(services, definition, wanted)),
    };
  });
  if (!(reading instanceof Refusal)) return reading;
  return { diagnostics: [aboutFile('error', edit.file, 'the text was not checked', reading.message)] };
}

export async function editorPage(visit: EditorVisit, editing: EditorState): Promise<Response> {
  const { copy, edit, revision, refusal } = editing;
  const { services, request, form, role } = visit;
  const { handle, current } = copy;
  const canSave = role === 'owner';
  const { definition, diagnostics, preview } = await readForPage(visit, editing);
  const isUnsaved = request.method !== 'GET' && revisionOf(edit.text) !== revisionOf(current?.text);

  const source = textField({ name: 'source', label: edit.file }, edit.text, {
    // A viewer's form only picks the preview's page, by a GET.
    ...(!canSave && { name: undefined, readOnly: true }),
    rows: 24,
    dir: 'ltr',
    spellCheck: 'false',
    autoCapitalize: 'none',
    autoComplete: ['off'],
  });
  const saveLabel = services.site.contentFolder ? 'Save the file' : 'Save as a draft';
  const offersPublish = canSave && canPublish(services);
  const actions = h(
    'div.row',
    canSave ? submit(offersPublish ? 'button#save' : 'button.primary#save', 'save', saveLabel) : null,
    offersPublish ? submit('button.primary', 'publish', 'Publish') : null,
    current ? h('a', { href: builderUrl(visit) }, 'Open in the builder') : null,
    current ? h('a', { href: editorUrl(visit, '/download') }, 'Download the saved text') : null,
    canSave ? h('span.muted#unsaved', { hidden: !isUnsaved }, 'Not saved yet') : null,
  );
  const name = definition ? localise(definition).form.name : handle;
  return page(
    visit,
    form ? { title: 'Definition', tab: '/edit', refusal } : { title: name, refusal },
    ...standing(visit, copy),
    h(
      'form#editor',
      {
        method: canSave ? 'post' : 'get',
        action: editorUrl(visit),
        dataPerson: visit.person.id,
        dataCheck: canSave ? editorUrl(visit, '/check') : undefined,
      },
      refusalNotice(editing),
      canSave ? hiddenInputs({ revision, extension: extname(edit.file) }) : null,
      h(
        'div.panes',
        h('div.source', source, actions, h('div#diagnostics', diagnosticList(diagnostics, edit.text))),
        previewPane(preview),
      ),
    ),
  );
}
