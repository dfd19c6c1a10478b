import { NO_FILES, type FileSource } from '../../syntax/referred-files.ts';
import { hasAnswer } from '../ask-type.ts';
import {
  behaviour,
  cosmetic,
  Ledger,
  type Change,
  type Counts,
  type Imported,
  type YamlMap,
} from '../imported.ts';
import { Attachments } from './attachments.ts';
import { inOrder, place } from './calculation-order.ts';
import { ChoiceLists, loseUnreadChoices } from './choice-lists.ts';
import { addFields } from './fields.ts';
import { readLanguages } from './languages.ts';
import { hasAppearance, isSection, outline, type OutlineItem } from './outline.ts';
import { paginate } from './pages.ts';
import { References } from './references.ts';
import { loseColumns } from './texts.ts';
import { WorkbookIndex } from './workbook-index.ts';
import { readWorkbook } from './workbook.ts';

const SETTINGS = new Set(['form_title', 'default_language', 'style', 'allow_choice_duplicates']);

function countSource(items: OutlineItem[]): Counts {
  // The heading of a matrix is a row, but asks nothing.
  const isQuestion = (item: OutlineItem): boolean =>
    !(isSection(item) || !hasAnswer(item.type.keys) || item.type.isMetadata) &&
    item.parent?.matrixRows?.includes(item) !== false;
  const filled = (column: string): number => items.filter(({ cells }) => cells.has(column)).length;
  return {
    questions: items.filter(isQuestion).length,
    conditions: filled('relevant') + filled('choice_filter'),
  };
}

/** `name` is the file's, and the title of a form whose settings give none. `files` are those beside it. */
export async function importXlsForm(
  bytes: Buffer,
  name: string,
  files: FileSource = NO_FILES,
): Promise<Imported> {
  const workbook = await readWorkbook(bytes);
  const [settings] = workbook.settings;
  const ledger = new Ledger();
  const [title = name] = ['form_title', 'form_id', 'id_string'].flatMap(
    (column) => settings?.cells.get(column) ?? [],
  );
  const form: YamlMap = { name: title };
  const lose = (where: string, change: Change): void => ledger.lose(form, change, where);
  const items = outline(workbook.survey, (row) =>
    lose(
      row.place,
      cosmetic(`a row that ${row.cells.has('type') ? 'is disabled' : 'has no type'} was left out`),
    ),
  );
  const languages = readLanguages(workbook, (change) => lose('survey, header', change));
  if (languages.locales.join() !== 'en') form.locales = languages.locales;
  const attachments = new Attachments(files, name);
  const lists = new ChoiceLists(workbook, items, attachments);
  const references = new References(items);
  const members = place(items, references, (item) => {
    const { rows = [], isInFile } = lists.of(item) ?? {};
    return isInFile
      ? []
      : rows.flatMap(({ cells }) => [...cells.values()].filter((cell) => cell.includes('${')));
  });
  const book = new WorkbookIndex(inOrder(members), {
    ledger,
    languages,
    references,
    lists,
    attachments,
    version: settings?.cells.get('version') ?? '',
  });
  for (const row of workbook.settings) {
    loseColumns(row, (column) => row !== settings || !SETTINGS.has(column), form, book);
  }
  for (const sheet of workbook.unread)
    lose(
      sheet,
      /^entities$/i.test(sheet) ? behaviour('the form makes no entities') : cosmetic('a sheet was left out'),
    );
  loseUnreadChoices(workbook, lose);
  for (const item of items.filter(({ type }) => type.isMetadata)) {
    const fate = book.isMentioned(item) ? 'is a hidden field, which the link may fill' : 'was left out';
    lose(
      item.place,
      behaviour(
        'what the device records is not collected',
        `\`${item.name}\` (${item.cells.get('type')!}) ${fate}`,
      ),
    );
  }

  const { fields, checks } = book.levelOf(undefined);
  addFields(members, fields, book);
  for (const step of book.lastSteps) step();
  for (const field of book.fields.values())
    if ((field.checks as YamlMap[] | undefined)?.length === 0) delete field.checks;
  const isPaged = /\bpages\b/i.test(settings?.cells.get('style') ?? '');
  const screens = new Set(
    items
      .filter((item) => hasAppearance(item, 'field-list') || (isPaged && !item.parent))
      .map(({ place }) => place),
  );
  const pages = paginate(fields, (group) => screens.has(ledger.placeOf(group) ?? ''), ledger);
  Object.assign(form, pages ? { pages } : { fields }, checks.length ? { checks } : {});
  return { form, ledger, source: countSource(items), files: attachments.written };
}
