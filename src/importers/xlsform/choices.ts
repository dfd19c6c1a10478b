/** The options of a choice, with its `choice_filter` worked out for each. */
import { LIMITS } from '../../engine/limits.ts';
import { MAX_CHOICES, type DraftMap, type Ledger } from '../draft.ts';
import type { Item } from './outline.ts';
import { choiceValue, type Source } from './source.ts';
import { constant, FALSE, join, TRUE, truth, type Term } from './terms.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate } from './translate.ts';
import { typedIn } from './types.ts';
import { columnName, type Row, type Workbook } from './workbook.ts';
import { Untranslatable } from './xpath.ts';

const MEDIA = /^(image|big-image|audio|video|geometry)$/;

/** Makes a typed answer of each choice whose list is too long, and refuses a form that is too large even so. */
export function limitChoices(items: Item[], source: Source): void {
  let total = 0;
  for (const item of items.filter(({ type, parent }) => type.list && !parent?.matrixRows)) {
    const { length } = source.choicesOf(item);
    if (length <= LIMITS.options) total += length;
    else
      item.type = typedIn(
        `the list \`${item.type.list!}\` has more than ${LIMITS.options} choices, so the answer`,
      );
  }
  if (total > MAX_CHOICES)
    throw new Error(`The questions have more than ${MAX_CHOICES} choices in all. Split the form.`);
}

/** Reports what no question reads: unused lists, rows that name no list, and columns that no filter names. */
export function loseUnreadChoices(
  { survey, choices }: Workbook,
  items: Item[],
  form: DraftMap,
  ledger: Ledger,
): void {
  const used = new Set(items.map(({ type }) => type.list));
  for (const [list, rows] of Map.groupBy(choices, ({ cells }) => cells.get('list_name'))) {
    if (!list)
      for (const { place } of rows) ledger.lose(form, 'a row that has no list_name was left out', { place });
    else if (!used.has(list))
      ledger.lose(form, `no question uses the list \`${list}\`, so it was left out`, {
        place: rows[0]!.place,
      });
  }
  const filters = survey.flatMap(
    ({ cells }) => cells.get('choice_filter')?.match(/[\p{L}\p{N}_.-]+/gu) ?? [],
  );
  const settled = new Set(['list_name', 'name', 'value', 'label', ...filters.map(columnName)]);
  for (const { cells, place } of choices) {
    for (const column of [...cells.keys()].map((each) => each.split('::')[0]!)) {
      if (settled.has(column) || MEDIA.test(column)) continue;
      settled.add(column);
      ledger.lose(form, `no equivalent, so left out here and below: the column ${column}`, { place });
    }
  }
}

function conditionsOf(item: Item, rows: Row[], field: DraftMap, source: Source): Term[] | undefined {
  return source.withXPath(item, 'choice_filter', field, (tree, names) => {
    const columns = new Set(rows.flatMap(({ cells }) => [...cells.keys()]));
    const conditions = rows.map(({ cells }) => {
      const column = (name: string): Term => {
        if (!columns.has(columnName(name))) throw new Untranslatable(`the list has no column \`${name}\``);
        return constant(cells.get(columnName(name)) ?? '');
      };
      return truth(translate(tree, { ...names, column }));
    });
    if (conditions.every((each) => each === FALSE)) throw new Untranslatable('no choice can pass it');
    if (field.type === 'ranking' && conditions.some((each) => each !== TRUE && each !== FALSE)) {
      throw new Untranslatable('a ranking offers all of its options');
    }
    return conditions;
  });
}

export function optionsOf(item: Item, field: DraftMap, source: Source): (string | DraftMap)[] {
  const rows = source.choicesOf(item);
  const conditions = conditionsOf(item, rows, field, source);
  const options = new Map<string, { label: unknown; when: Term }>();
  for (const [index, row] of rows.entries()) {
    const lose = (message: string): void => source.ledger.lose(field, message, { place: row.place });
    const [value, when] = [choiceValue(row), conditions?.[index] ?? TRUE];
    if (!value) lose('a choice with no name was left out');
    if (!value || when === FALSE) continue;
    loseColumns(row, (column) => MEDIA.test(column), field, source);
    const label = textOf(item, 'label', field, source, { row }) ?? value;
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
    source.ledger.spread.push(made.filter((option) => typeof option !== 'string').filter(({ when }) => when));
  source.ledger.listNames.set(JSON.stringify(made), item.type.list!);
  return made;
}
