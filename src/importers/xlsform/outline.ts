/** Nests the rows of the survey sheet, and gives each its key. */
import { LIMITS } from '../../engine/limits.ts';
import { KeyMaker } from '../names.ts';
import { readType, TABLE_HEADING, typeWords, type RowType } from './types.ts';
import { isNo, isYes, type Row } from './workbook.ts';

export interface Item extends Row {
  name: string;
  key: string;
  type: RowType;
  children: Item[];
  parent?: Item | undefined;
  /** Set on a group that a matrix can stand for: the questions that are its rows. */
  matrixRows?: Item[] | undefined;
}

/** Deeper than a definition may nest, since pages take up some levels. */
const DEPTH = 20;

export function hasAppearance({ cells }: Row, word: string): boolean {
  return (cells.get('appearance') ?? '').toLowerCase().split(/\s+/).includes(word);
}

export function parameter({ cells }: Row, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*([^\\s,;]+)`, 'i').exec(cells.get('parameters') ?? '')?.[1];
}

export function isSection({ type }: Item): boolean {
  return type.keys.type === 'group' || type.keys.type === 'repeat';
}

/** The repeats around an item, outermost first. */
export function repeatsAround({ parent }: Item): Item[] {
  return parent ? [...repeatsAround(parent), ...(parent.type.kind === 'repeat' ? [parent] : [])] : [];
}

/**
 * A table is a `table-list` group, or `list-nolabel` questions under a `label` one. A matrix loses nothing
 * only if they differ in name and label alone.
 */
function matrixRowsOf(group: Item): Item[] | undefined {
  const [first, ...rest] = group.children;
  if (!first || group.type.keys.type !== 'group') return undefined;
  const isHeaded = hasAppearance(first, 'label') && rest.every((row) => hasAppearance(row, 'list-nolabel'));
  const rows = isHeaded ? rest : group.children;
  if (rows.length < 2 || !(isHeaded || hasAppearance(group, 'table-list'))) return undefined;
  const isPlain = ({ type, cells }: Item): boolean =>
    type.keys.type === 'select' &&
    type.list === first.type.list &&
    !type.hasOther &&
    [...cells].every(
      ([column, cell]) =>
        /^(type|name|required|label(::.*)?)$/.test(column) ||
        isNo(cell) ||
        (isHeaded && column === 'appearance'),
    );
  const rules = rows
    .map(({ cells }) => cells.get('required'))
    .map((cell) => isYes(cell) || (!isNo(cell) && cell));
  return group.children.every(isPlain) && new Set(rules).size === 1 ? rows : undefined;
}

/** Questions whose names are valid keys choose first, so that a group or a tidied name never takes theirs. */
function assignKeys(items: Item[]): void {
  const keepsName = (item: Item): boolean =>
    item.cells.has('name') && item.type.keys.type !== 'group' && new KeyMaker().take(item.name) === item.name;
  // One maker for all levels, or a tidied name in a repeat could stand in front of a question outside it.
  const keys = new KeyMaker();
  const kept = new Set<Item>();
  for (const level of Map.groupBy(items.filter(keepsName), (item) => repeatsAround(item).at(-1)).values()) {
    const names = new Set<string>();
    for (const item of level) {
      if (!names.has(item.name)) kept.add(item);
      names.add(item.name);
      if (item.type.hasOther) names.add(`${item.name}_other`);
    }
  }
  for (const item of new Set([...kept, ...items])) {
    const free = keys.take(item.name);
    item.key = kept.has(item) ? item.name : free;
    if (item.type.hasOther) keys.take(`${item.key}_other`);
  }
}

function close(open: Item | undefined, word: string, { place }: Row): Item | undefined {
  const wanted = word === 'group' || word === 'loop' ? 'group' : 'repeat';
  if (!open) throw new Error(`${place}: \`end ${word}\` has no \`begin ${word}\` above it.`);
  if (open.type.keys.type === wanted) return open.parent;
  throw new Error(
    `${place}: \`end ${word}\` cannot close the ${open.type.keys.type} that begins at ${open.place}.`,
  );
}

/** Every item, in the order of the sheet. Rows with no type are left to `skip`. */
export function outline(rows: Row[], skip: (row: Row) => void): Item[] {
  const items: Item[] = [];
  let parent: Item | undefined;
  let depth = 0;
  for (const row of rows) {
    const typed = row.cells.get('type');
    if (!typed || isYes(row.cells.get('disabled'))) {
      skip(row);
      continue;
    }
    const closing = /^end ?(group|repeat|lgroup|looped group|loop)$/.exec(typeWords(typed))?.[1];
    if (closing) {
      parent = close(parent, closing, row);
      depth--;
      continue;
    }
    const type = readType(typed);
    const name = row.cells.get('name') ?? type.keys.type;
    const item: Item = { ...row, name, key: '', type, children: [], parent };
    if (items.push(item) > LIMITS.fields)
      throw new Error(`The survey sheet has more than ${LIMITS.fields} questions.`);
    parent?.children.push(item);
    if (!isSection(item)) continue;
    parent = item;
    if (++depth > DEPTH)
      throw new Error(`${row.place}: groups and repeats are nested more than ${DEPTH} deep.`);
  }
  if (parent)
    throw new Error(`${parent.place}: \`${parent.name}\` has no \`end ${parent.type.keys.type}\` below it.`);
  assignKeys(items);
  for (const item of items) {
    item.matrixRows = matrixRowsOf(item);
    if (item.type.list && hasAppearance(item, 'label') && !item.parent?.matrixRows) item.type = TABLE_HEADING;
  }
  return items;
}
