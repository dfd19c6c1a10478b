/** Nests the rows of the survey sheet, and gives each its key. */
import { LIMITS } from '../../engine/limits.ts';
import { KeyMaker } from '../names.ts';
import { readType, typeWords, type RowType } from './types.ts';
import { isYes, type Row } from './workbook.ts';

export interface Item extends Row {
  name: string;
  key: string;
  type: RowType;
  children: Item[];
  parent?: Item | undefined;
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

/** A `table-list` group whose questions differ only in name and label, so that a matrix loses nothing. */
export function isMatrix(group: Item): boolean {
  const [first, second] = group.children;
  if (!first || !second || group.type.keys.type !== 'group' || !hasAppearance(group, 'table-list')) return false;
  return group.children.every(
    ({ type, cells }) =>
      type.keys.type === 'select' &&
      type.list === first.type.list &&
      !type.hasOther &&
      cells.get('required') === first.cells.get('required') &&
      [...cells.keys()].every((column) => /^(type|name|required|label(::.*)?)$/.test(column)),
  );
}

function close(open: Item | undefined, word: string, { place }: Row): Item | undefined {
  const wanted = word === 'group' ? 'group' : 'repeat';
  if (!open) throw new Error(`${place}: \`end ${word}\` has no \`begin ${word}\` above it.`);
  if (open.type.keys.type === wanted) return open.parent;
  throw new Error(`${place}: \`end ${word}\` cannot close the ${open.type.keys.type} that begins at ${open.place}.`);
}

/** Every item, in the order of the sheet. Rows with no type are left to `skip`. */
export function outline(rows: Row[], skip: (row: Row) => void): Item[] {
  const items: Item[] = [];
  const levels = new Map<Item | undefined, KeyMaker>();
  let parent: Item | undefined;
  let depth = 0;
  for (const row of rows) {
    const typed = row.cells.get('type');
    if (!typed || isYes(row.cells.get('disabled'))) {
      skip(row);
      continue;
    }
    const closing = /^end ?(group|repeat|lgroup|looped group)$/.exec(typeWords(typed))?.[1];
    if (closing) {
      parent = close(parent, closing, row);
      depth--;
      continue;
    }
    const type = readType(typed);
    const name = row.cells.get('name') ?? type.keys.type;
    const item: Item = { ...row, name, key: '', type, children: [], parent };
    const level = repeatsAround(item).at(-1);
    const keys = levels.get(level) ?? new KeyMaker();
    levels.set(level, keys);
    item.key = keys.take(name);
    if (type.hasOther) keys.take(`${item.key}_other`);
    if (items.push(item) > LIMITS.fields) throw new Error(`The survey sheet has more than ${LIMITS.fields} questions.`);
    parent?.children.push(item);
    if (!isSection(item)) continue;
    parent = item;
    if (++depth > DEPTH) throw new Error(`${row.place}: groups and repeats are nested more than ${DEPTH} deep.`);
  }
  if (parent) throw new Error(`${parent.place}: \`${parent.name}\` has no \`end ${parent.type.keys.type}\` below it.`);
  return items;
}
