import { Ledger, type Counts, type Imported, type YamlMap } from '../imported.ts';
import { limitChoices, loseUnreadChoices } from './choices.ts';
import { toFields } from './fields.ts';
import { readLanguages } from './languages.ts';
import { hasAppearance, isSection, outline, type OutlineItem } from './outline.ts';
import { inOrder } from './calculation-order.ts';
import { paginate } from './pages.ts';
import { WorkbookIndex } from './workbook-index.ts';
import { loseColumns } from './texts.ts';
import { readWorkbook } from './workbook.ts';
import { hasAnswer } from '../ask-type.ts';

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

/** `name` is the title of a form whose settings give none. */
export async function importXlsForm(bytes: Buffer, name: string): Promise<Imported> {
  const workbook = await readWorkbook(bytes);
  const [settings] = workbook.settings;
  const ledger = new Ledger();
  const form: YamlMap = {
    name: settings?.cells.get('form_title') ?? settings?.cells.get('form_id') ?? name,
  };
  const lose = (place: string, message: string): void => ledger.lose(form, message, place);
  const listed = outline(workbook.survey, ({ place, cells }) =>
    lose(place, `a row that ${cells.has('type') ? 'is disabled' : 'has no type'} was left out`),
  );
  const items = inOrder(listed.filter(({ parent }) => !parent));
  const languages = readLanguages(workbook, (message) => lose('survey, header', message));
  if (languages.locales.join() !== 'en') form.locales = languages.locales;
  const book = new WorkbookIndex(items, workbook.choices, languages, ledger);
  for (const row of workbook.settings) {
    loseColumns(row, (column) => row !== settings || !SETTINGS.has(column), form, book);
  }
  for (const place of workbook.unread) lose(place, 'this sheet was left out');
  loseUnreadChoices(workbook, items, lose);
  limitChoices(items, book);
  for (const item of items.filter(({ type }) => type.isMetadata)) {
    const fate = book.isMentioned(item) ? 'is an empty hidden field' : 'was left out';
    lose(item.place, `\`${item.cells.get('type')!}\` is not collected, so \`${item.name}\` ${fate}`);
  }

  const checks: YamlMap[] = [];
  const topLevel = items.filter(({ parent }) => !parent);
  const fields = toFields(topLevel, checks, book);
  const isPaged = /\bpages\b/i.test(settings?.cells.get('style') ?? '');
  const screens = new Set(
    items
      .filter((item) => hasAppearance(item, 'field-list') || (isPaged && !item.parent))
      .map(({ place }) => place),
  );
  const pages = paginate(fields, (group) => screens.has(ledger.placeOf(group) ?? ''), ledger);
  Object.assign(form, pages ? { pages } : { fields }, checks.length ? { checks } : {});
  return { form, ledger, source: countSource(items) };
}
