/** The options of a choice, with its `choice_filter` worked out for each. */
import type { DraftMap } from '../draft.ts';
import type { Item } from './outline.ts';
import { choiceValue, type Source } from './source.ts';
import { constant, FALSE, join, TRUE, truth, type Term } from './terms.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate } from './translate.ts';
import { columnName, type Row } from './workbook.ts';
import { Untranslatable } from './xpath.ts';

function conditionsOf(item: Item, rows: Row[], field: DraftMap, source: Source): Term[] | undefined {
  return source.withXPath(item, 'choice_filter', field, (tree) => {
    if (field.type === 'ranking') throw new Untranslatable('a ranking offers all of its options');
    const columns = new Set(rows.flatMap(({ cells }) => [...cells.keys()]));
    const conditions = rows.map(({ cells }) => {
      const column = (name: string): Term => {
        if (!columns.has(columnName(name))) throw new Untranslatable(`the list has no column \`${name}\``);
        return constant(cells.get(columnName(name)) ?? '');
      };
      return truth(translate(tree, { ...source.namesAt(item), column }));
    });
    if (conditions.every((each) => each === FALSE)) throw new Untranslatable('no choice can pass it');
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
    loseColumns(row, (column) => /^(image|big-image|audio|video|geometry)$/.test(column), field, source);
    const label = textOf(item, 'label', field, source, { row }) ?? value;
    const twin = options.get(value);
    if (twin && JSON.stringify(twin.label) !== JSON.stringify(label)) {
      lose(`\`${value}\` is in the list more than once, and keeps its first label`);
    }
    options.set(value, twin ? { ...twin, when: join('or', twin.when, when) } : { label, when });
  }
  return [...options].map(([value, { label, when }]) => {
    if (label === value && when === TRUE) return value;
    return { value, ...(label !== value && { label }), ...(when !== TRUE && { when: when.code }) };
  });
}
