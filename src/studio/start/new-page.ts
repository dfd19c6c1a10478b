import type { Element } from 'hast';
import { h } from 'hastscript';
import { formatSize } from '../../fields/file/accept.ts';
import { ALLOWANCES } from '../allowances.ts';
import { cardForm, hiddenInputs, inputField, selectField, type SelectOption } from '../controls.ts';
import { page, type Faults } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { gallery } from './gallery.ts';
import { moreOptions, nameField, typedName } from './naming.ts';

export const FORMATS: SelectOption[] = [
  ['.yaml', 'YAML'],
  ['.json', 'JSON'],
  ['.md', 'Markdown'],
];

function blankCard(visit: WorkspaceVisit, faults: Faults): Element {
  const format = selectField(
    { name: 'extension', label: 'Format of its file' },
    FORMATS,
    visit.body.get('extension') ?? '',
  );
  return cardForm(visit.workspaceUrl('/new'), 'Create the form', [
    h('h2', 'Start blank'),
    h('p.muted', 'Name the form, and add your own questions.'),
    hiddenInputs({ builder: 'on' }),
    // Without the builder, the questions are written as text, which is easier after an example.
    h('noscript', hiddenInputs({ examples: 'on' })),
    nameField(typedName(visit), faults.name),
    moreOptions(visit, faults, format),
  ]);
}

/** The name comes before the file, so that it has arrived when a file is refused for its size. */
function importCard(visit: WorkspaceVisit, faults: Faults): Element {
  const card = cardForm(visit.workspaceUrl('/new/import'), 'Import the file', [
    h('h2', 'Import a file'),
    h('p.muted', `SurveyJS (.json) or XLSForm (.xlsx), up to ${formatSize(ALLOWANCES.import.bytes)}.`),
    inputField(
      { name: 'name', id: 'title', label: 'Title (optional)' },
      { value: typedName(visit), placeholder: 'As in the file', dir: 'auto', autoComplete: ['off'] },
    ),
    inputField(
      { name: 'file', label: 'File', error: faults.file },
      { type: 'file', accept: ['.json', '.xlsx', '.xlsm'], required: true },
    ),
  ]);
  card.properties.encType = 'multipart/form-data';
  return card;
}

export function newFormPage(visit: WorkspaceVisit, faults: Faults = {}, status?: number): Response {
  // What was typed goes back to the card that it came from.
  const untouched = { ...visit, body: new URLSearchParams() };
  const [blank, imported] = faults.file ? [untouched, visit] : [visit, untouched];
  return page(
    visit,
    { title: 'New form', faults, status },
    h('p.muted.lead', 'It starts as a draft, and nobody can answer it until it is published.'),
    h('div.ways-to-start', blankCard(blank, faults), importCard(imported, faults)),
    h('h2#templates', 'Start from a template'),
    gallery(visit),
  );
}
