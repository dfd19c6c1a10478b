/** Nests the rows of the survey sheet, and gives each its key. */
import { LIMITS } from '../../engine/limits.ts';
import { KeyMaker } from '../key-maker.ts';
import { HIDDEN, readType, SIGNATURE, TABLE_HEADING, typeWords, type RowType } from './question-types.ts';
import { isNo, isYes, type SheetRow } from './workbook.ts';
import { calculateFixedDefault, isSuggested } from './worked-out-defaults.ts';
import { answerShape, isGroup, isRepeated, takes } from '../ask-type.ts';

export interface OutlineItem extends SheetRow {
  name: string;
  key: string;
  type: RowType;
  children: OutlineItem[];
  parent?: OutlineItem | undefined;
  /** Set on a calculation over all instances of its own repeat, which can be worked out only after that. */
  liftedFrom?: OutlineItem | undefined;
  /** Set on a group that a matrix can stand for: the questions that are its rows. */
  matrixRows?: OutlineItem[] | undefined;
}

/** Deeper than a definition may nest, since pages take up some levels. */
const MAX_DEPTH = 20;

export function hasAppearance({ cells }: SheetRow, word: string): boolean {
  return (cells.get('appearance') ?? '').toLowerCase().split(/\s+/).includes(word);
}

export function parameter({ cells }: SheetRow, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*([^\\s,;]+)`, 'i').exec(cells.get('parameters') ?? '')?.[1];
}

export function isSection({ type }: OutlineItem): boolean {
  return isGroup(type.keys) || isRepeated(type.keys);
}

/** Whether its value is worked out. With a `trigger`, a calculation only suggests an answer. */
export function isComputed(item: OutlineItem): boolean {
  const { cells, type } = item;
  if (cells.has('trigger')) return takes(type.keys, 'value');
  return takes(type.keys, 'value') || (cells.has('calculation') && !isSection(item) && !isSuggested(item));
}

/** The groups and repeats around an item, outermost first. */
export function sectionsAround({ parent, liftedFrom }: OutlineItem): OutlineItem[] {
  if (liftedFrom) return sectionsAround(liftedFrom);
  return parent ? [...sectionsAround(parent), parent] : [];
}

export function repeatsAround(item: OutlineItem): OutlineItem[] {
  return sectionsAround(item).filter(({ type }) => type.kind === 'repeat');
}

/**
 * A table is a `table-list` group, a group of `likert` or `list` questions, or `list-nolabel` ones under a `label` one.
 * A matrix loses nothing only if they differ in name and label alone.
 */
function matrixRowsOf(group: OutlineItem): OutlineItem[] | undefined {
  const [first, ...rest] = group.children;
  if (!first || !isGroup(group.type.keys)) return undefined;
  const isHeaded = hasAppearance(first, 'label') && rest.every((row) => hasAppearance(row, 'list-nolabel'));
  const rows = isHeaded ? rest : group.children;
  const isLinedUp = ['likert', 'list'].some((word) => rows.every((row) => hasAppearance(row, word)));
  if (rows.length < 2 || !(isHeaded || isLinedUp || hasAppearance(group, 'table-list'))) return undefined;
  const isPlain = ({ type, cells }: OutlineItem): boolean =>
    answerShape(type.keys).among === 'options' &&
    type.list === first.type.list &&
    !type.hasOther &&
    !type.isFromFile &&
    [...cells].every(
      ([column, cell]) =>
        /^(type|name|required|label(::.*)?)$/.test(column) ||
        isNo(cell) ||
        ((isHeaded || isLinedUp) && column === 'appearance'),
    );
  const requirements = rows.map(({ cells }) => {
    const cell = cells.get('required');
    return isYes(cell) || isNo(cell) ? isYes(cell) : cell;
  });
  return group.children.every(isPlain) && new Set(requirements).size === 1 ? rows : undefined;
}

/** Questions whose names are valid keys choose first, so that a group or a tidied name never takes theirs. */
function assignKeys(items: OutlineItem[]): void {
  const keepsName = (item: OutlineItem): boolean =>
    item.cells.has('name') && !isGroup(item.type.keys) && new KeyMaker().take(item.name) === item.name;
  // One maker for all levels, or a tidied name in a repeat could stand in front of a question outside it.
  const keys = new KeyMaker();
  const kept = new Set<OutlineItem>();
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

/** Some appearances make another kind of question. */
function typeOf(row: SheetRow, typed: string): RowType {
  const type = readType(typed);
  if (type.kind === 'file' && hasAppearance(row, 'signature')) return SIGNATURE;
  return takes(type.keys, 'pattern') && hasAppearance(row, 'hidden') ? HIDDEN : type;
}

function close(open: OutlineItem | undefined, word: string, { place }: SheetRow): OutlineItem | undefined {
  const wanted = word === 'group' || word === 'loop' ? 'group' : 'repeat';
  if (!open) throw new Error(`${place}: \`end ${word}\` has no \`begin ${word}\` above it.`);
  if (open.type.keys.type === wanted) return open.parent;
  throw new Error(
    `${place}: \`end ${word}\` cannot close the ${open.type.keys.type} that begins at ${open.place}.`,
  );
}

/** Every item, in the order of the sheet. Rows with no type are left to `skip`. */
export function outline(rows: SheetRow[], skip: (row: SheetRow) => void): OutlineItem[] {
  const items: OutlineItem[] = [];
  let parent: OutlineItem | undefined;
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
    const type = typeOf(row, typed);
    const name = row.cells.get('name') ?? type.keys.type;
    const item: OutlineItem = {
      ...row,
      cells: new Map(row.cells),
      name,
      key: '',
      type,
      children: [],
      parent,
    };
    items.push(item);
    calculateFixedDefault(item);
    if (items.length > LIMITS.fields)
      throw new Error(`The survey sheet has more than ${LIMITS.fields} questions.`);
    parent?.children.push(item);
    if (!isSection(item)) continue;
    parent = item;
    if (++depth > MAX_DEPTH)
      throw new Error(`${row.place}: groups and repeats are nested more than ${MAX_DEPTH} deep.`);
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
