/** A long or external list becomes a CSV file, and its `choice_filter` the `match` of `optionsFrom`. */
import { stringify } from 'csv-stringify/sync';
import { Untranslatable } from '../expressions.ts';
import { behaviour, cosmetic, type YamlMap } from '../imported.ts';
import { cascadeOf, isSettled, MEDIA, type Choice } from './choice-lists.ts';
import { optionsOfRows } from './choices.ts';
import type { XPathContext } from './logic/context.ts';
import { asSpelt } from './logic/conversions.ts';
import { Faulty } from './logic/failures.ts';
import { FALSE, TRUE } from './logic/fragments.ts';
import { inRow } from './logic/tables.ts';
import { fitting, translate } from './logic/translate.ts';
import { conjuncts, type XPath } from './logic/xpath.ts';
import type { OutlineItem } from './outline.ts';
import { asCondition, withRule } from './rules.ts';
import { convert } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';

interface Cascade {
  rows: Choice[];
  match: Map<string, string>;
}

function narrow(cascade: Cascade, part: XPath, context: XPathContext): true {
  if (isSettled(part)) {
    const tests = cascade.rows.map((row) => asCondition(part, inRow(row, context)));
    if (tests.some((test) => test !== TRUE && test !== FALSE))
      throw new Untranslatable('a long list cannot be filtered by the day');
    if (!tests.includes(TRUE)) throw new Faulty('no choice can pass it');
    cascade.rows = cascade.rows.filter((_, index) => tests[index] === TRUE);
    return true;
  }
  const [column, value] = cascadeOf(part) ?? [];
  if (!column || !value || cascade.match.has(column))
    throw new Untranslatable('a long list can be filtered only by columns that equal an answer');
  if (!cascade.rows.some(({ cells }) => cells.has(column)))
    throw new Faulty(`the list has no column \`${column}\``);
  const answer = translate(value, context);
  cascade.match.set(column, fitting(answer.kind === 'choices' ? answer : asSpelt(answer)).code);
  return true;
}

/** The heading and the cell of each column of labels. */
function labelColumns({
  languages: { locales, byName },
}: WorkbookIndex): [string, (row: Choice) => string][] {
  const namesOf = (locale: string): string[] =>
    [...byName].filter(([, each]) => each === locale).map(([name]) => `label::${name}`);
  return locales.map((locale) => {
    const columns = [...namesOf(locale), ...namesOf(locales[0]!), 'label'];
    const cellOf = ({ cells, value }: Choice): string =>
      convert(
        columns.map((column) => cells.get(column)).find((cell) => cell && cell !== '-') ?? value!,
        false,
      );
    return [locale === locales[0] ? 'label' : `label_${locale}`, cellOf];
  });
}

export function fillFromFile(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const { rows, valueColumn } = book.lists.of(item)!;
  const cascade: Cascade = { rows: rows.filter(({ value, isFixed }) => value && !isFixed), match: new Map() };
  for (const { place } of rows.filter(({ value }) => !value))
    book.ledger.lose(field, behaviour('a choice with no name was left out'), place);
  const cell = { item, column: 'choice_filter', subject: field, book };
  const parts = withRule(cell, conjuncts);
  const carried = parts?.map((part) =>
    withRule(cell, (tree, context) => narrow(cascade, tree, context), part),
  );
  if (carried?.every(Boolean)) book.ledger.conditionHolders.push([]);

  const found = new Set(cascade.rows.flatMap(({ cells }) => [...cells.keys()]));
  const isTranslated = [...found].some((column) => column.startsWith('label::'));
  const labels = labelColumns(book).slice(0, isTranslated ? undefined : 1);
  const taken = new Set([valueColumn, 'list_name', ...labels.map(([heading]) => heading)]);
  const others = [...found].filter(
    (column) => !taken.has(column) && !column.includes('::') && !MEDIA.test(column),
  );
  const lines = cascade.rows.map((row) => [
    row.value,
    ...labels.map(([, cellOf]) => cellOf(row)),
    ...others.map((column) => row.cells.get(column)),
  ]);
  const valueHeading = valueColumn === 'label' ? 'label_value' : valueColumn;
  const csv = stringify([[valueHeading, ...labels.map(([heading]) => heading), ...others], ...lines], {
    bom: true,
  });
  field.optionsFrom = {
    file: book.attachments.write(`${item.type.list!.replace(/\.csv$/i, '')}.csv`, Buffer.from(csv)),
    value: valueHeading,
    label:
      labels.length > 1
        ? Object.fromEntries(labels.map(([heading], at) => [book.languages.locales[at]!, heading]))
        : 'label',
    ...(cascade.match.size > 0 && { match: Object.fromEntries(cascade.match) }),
  };
  const fixed = rows.filter(({ isFixed }) => isFixed);
  if (fixed.length > 0) field.options = optionsOfRows(item, fixed, field, book);
  if (field.shuffle) book.ledger.lose(field, behaviour('a list in a file is not shuffled'));
  if ([...found].some((column) => MEDIA.test(column.split('::')[0]!)))
    book.ledger.lose(field, cosmetic('a list in a file shows no pictures'));
  delete field.shuffle;
  delete field.display;
}
