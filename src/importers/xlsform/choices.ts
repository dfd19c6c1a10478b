/** The options of a choice, with its `choice_filter` worked out for each. */
import { LIMITS } from '../../engine/limits.ts';
import { MAX_CHOICES, type YamlMap } from '../imported.ts';
import { Untranslatable } from '../expressions.ts';
import type { OutlineItem } from './outline.ts';
import { choiceValue, type WorkbookIndex } from './workbook-index.ts';
import { constant, FALSE, join, TRUE, truth, type Fragment } from './fragments.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate } from './translate.ts';
import { asTypedText } from './question-types.ts';
import { columnName, type Workbook } from './workbook.ts';
import { answerShape } from '../ask-type.ts';

const MEDIA = /^(image|big-image|audio|video|geometry)$/;

/** Turns each question whose list is too long into a text field, and refuses a form that is too large even so. */
export function limitChoices(items: OutlineItem[], book: WorkbookIndex): void {
  let total = 0;
  for (const item of items.filter(({ type, parent }) => type.list && !parent?.matrixRows)) {
    const { length } = book.choicesOf(item);
    const cause = `the list \`${item.type.list!}\` has more than ${LIMITS.options} choices`;
    if (length <= LIMITS.options) total += length;
    else item.type = asTypedText(`${cause}, so the answer`);
  }
  if (total > MAX_CHOICES)
    throw new Error(`The questions have more than ${MAX_CHOICES} choices in all. Split the form.`);
}

/** Reports what no question reads: unused lists, rows that name no list, and columns that no filter names. */
export function loseUnreadChoices(
  { survey, choices }: Workbook,
  items: OutlineItem[],
  lose: (place: string, message: string) => void,
): void {
  const used = new Set(items.map(({ type }) => type.list));
  for (const [list, rows] of Map.groupBy(choices, ({ cells }) => cells.get('list_name'))) {
    if (!list) for (const { place } of rows) lose(place, 'a row that has no list_name was left out');
    else if (!used.has(list))
      lose(rows[0]!.place, `no question uses the list \`${list}\`, so it was left out`);
  }
  const filters = survey.flatMap(
    ({ cells }) => cells.get('choice_filter')?.match(/[\p{L}\p{N}_.-]+/gu) ?? [],
  );
  const known = new Set(['list_name', 'name', 'value', 'label', ...filters.map(columnName)]);
  for (const { cells, place } of choices) {
    for (const column of [...cells.keys()].map((each) => each.split('::')[0]!)) {
      if (known.has(column) || MEDIA.test(column)) continue;
      known.add(column);
      lose(place, `no equivalent, so left out here and below: the column ${column}`);
    }
  }
}

function conditionsOf(item: OutlineItem, field: YamlMap, book: WorkbookIndex): Fragment[] | undefined {
  const rows = book.choicesOf(item);
  return book.withXPath(item, 'choice_filter', field, (tree, context) => {
    const columns = new Set(rows.flatMap(({ cells }) => [...cells.keys()]));
    const conditions = rows.map(({ cells }) => {
      const column = (name: string): Fragment => {
        if (!columns.has(columnName(name))) throw new Untranslatable(`the list has no column \`${name}\``);
        return constant(cells.get(columnName(name)) ?? '');
      };
      return truth(translate(tree, { ...context, column }));
    });
    if (conditions.every((each) => each === FALSE)) throw new Untranslatable('no choice can pass it');
    if (answerShape(field).list === 'ranked' && conditions.some((each) => each !== TRUE && each !== FALSE)) {
      throw new Untranslatable('a ranking offers all of its options');
    }
    return conditions;
  });
}

export function optionsOf(item: OutlineItem, field: YamlMap, book: WorkbookIndex): (string | YamlMap)[] {
  const conditions = conditionsOf(item, field, book);
  const options = new Map<string, { label: unknown; when: Fragment }>();
  for (const [index, row] of book.choicesOf(item).entries()) {
    const lose = (message: string): void => book.ledger.lose(field, message, row.place);
    const value = choiceValue(row);
    const when = conditions?.[index] ?? TRUE;
    if (!value) lose('a choice with no name was left out');
    if (!value || when === FALSE) continue;
    loseColumns(row, (column) => MEDIA.test(column), field, book);
    const label = textOf(item, 'label', field, book, { row }) ?? value;
    const twin = options.get(value);
    if (twin && JSON.stringify(twin.label) !== JSON.stringify(label)) {
      lose(`\`${value}\` is in the list more than once, and keeps its first label`);
    }
    options.set(value, twin ? { ...twin, when: join('or', twin.when, when) } : { label, when });
  }
  const made = [...options].map(([value, { label, when }]) => {
    if (label === value && when === TRUE) return value;
    return { value, ...(label !== value && { label }), ...(when !== TRUE && { when: when.code }) };
  });
  if (conditions)
    book.ledger.conditionHolders.push(
      made.filter((option) => typeof option !== 'string').filter(({ when }) => when),
    );
  book.ledger.listNames.set(JSON.stringify(made), item.type.list!);
  return made;
}
