/** An XLSForm may list a calculation anywhere, but a definition only after what it names and before what names it. */
import { isFromLink, isGroup, takes } from '../ask-type.ts';
import { isComputed, repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import { repeatToLeave, type References } from './references.ts';
import { withSectionsDelayed } from './section-order.ts';

/** A row at its place in the definition. */
export interface Placed {
  item: OutlineItem;
  members: Placed[];
  /** The groups whose condition it must state itself, since no group around it does. */
  guards: OutlineItem[];
  /** A group that holds a calculation from outside, which its condition must not hide. */
  isOpen?: boolean;
  /** A question or section that has moved, so that a condition follows what it names. */
  isMoved?: boolean;
  /** A hidden value that its own group's condition tests. */
  isExempt?: boolean;
}

/** A calculation that needs this many others, each listed after the last, stays where it is. */
const LONGEST_CHAIN = 500;

function withDescendants(item: OutlineItem): OutlineItem[] {
  return [item, ...item.children.flatMap(withDescendants)];
}

/** Nobody sees these, so their place does not matter. */
function isMovable(item: OutlineItem): boolean {
  const { type, cells } = item;
  const hasLabel = [...cells.keys()].some((column) => column.startsWith('label'));
  return takes(type.keys, 'value') || isFromLink(type.keys) || (isComputed(item) && !hasLabel);
}

function isPlainGroup(item: OutlineItem): boolean {
  return isGroup(item.type.keys) && !item.matrixRows;
}

/** The groups around an item, as far as the nearest repeat. */
function groupsAround(item: OutlineItem): OutlineItem[] {
  const sections = sectionsAround(item);
  return sections.slice(sections.findLastIndex((section) => !isPlainGroup(section)) + 1);
}

function isConditional({ cells }: OutlineItem): boolean {
  return cells.has('relevant');
}

/** Each row's children, and after a repeat the calculations that have left it. */
function listed(siblings: OutlineItem[]): OutlineItem[] {
  const liftedFrom = (item: OutlineItem): OutlineItem[] =>
    item.type.kind === 'repeat' ? withDescendants(item).filter((each) => each.liftedFrom === item) : [];
  return siblings.filter((item) => !item.liftedFrom).flatMap((item) => [item, ...liftedFrom(item)]);
}

/** What a row names: in its condition and filter, in its constraint, or anywhere but there. */
type Names = (item: OutlineItem, where: 'condition' | 'constraint' | 'field') => OutlineItem[];

/** Orders the rows of the form, or those of one repeat. */
function arrange(siblings: OutlineItem[], names: Names): Placed[] {
  const rowsOf = (items: OutlineItem[]): OutlineItem[] =>
    listed(items).flatMap((item) => (isPlainGroup(item) ? [item, ...rowsOf(item.children)] : [item]));
  const rows = rowsOf(siblings);
  const parts = (row: OutlineItem): OutlineItem[] =>
    isPlainGroup(row) ? [row] : withDescendants(row).filter((each) => each.liftedFrom !== row);
  const holders = new Map(rows.flatMap((row) => parts(row).map((each) => [each, row])));
  const held = (items: OutlineItem[]): OutlineItem[] =>
    items.flatMap((item) => holders.get(item) ?? []).filter((row) => !isPlainGroup(row));
  // A group may test a hidden value of its own, which then stands before it.
  const conditionsAround = (row: OutlineItem): OutlineItem[] =>
    groupsAround(row).filter((group) => isConditional(group) && !names(group, 'condition').includes(row));
  const needsOf = (row: OutlineItem): OutlineItem[] => {
    const named = parts(row).flatMap((each) => [
      ...names(each, 'field'),
      ...(each === row ? [] : names(each, 'constraint')),
    ]);
    const guarded = isMovable(row) ? conditionsAround(row).flatMap((group) => names(group, 'condition')) : [];
    return [...new Set(held([...named, ...guarded]))].filter((other) => other !== row);
  };
  const needs = new Map(rows.map((row) => [row, needsOf(row)]));

  const top: Placed[] = [];
  const open: Placed[] = [];
  const placed = new Set<OutlineItem>();
  let tried = new Set<OutlineItem>();

  const needed = new Set([...needs.values()].flat());
  const late = new Set<OutlineItem>();
  const moved = new Set<OutlineItem>();

  /** The place among the open groups of the first whose condition is not the item's. */
  function strangerTo(item: OutlineItem): number {
    const own = isMovable(item) ? conditionsAround(item) : groupsAround(item);
    return open.findIndex(({ item: group }) => isConditional(group) && !own.includes(group));
  }

  function put(item: OutlineItem): Placed {
    const stranger = strangerTo(item);
    for (const group of stranger < 0 ? [] : open.slice(stranger)) group.isOpen = true;
    const isExempt =
      isMovable(item) && groupsAround(item).filter(isConditional).length > conditionsAround(item).length;
    const made = {
      item,
      members: item.type.kind === 'repeat' ? arrange(item.children, names) : [],
      guards: conditionsAround(item),
      isMoved: late.delete(item) || moved.has(item),
      isExempt,
    };
    (open.at(-1)?.members ?? top).push(made);
    placed.add(item);
    return made;
  }

  /** Places a calculation, after those that it needs, if all the questions that they need are placed. */
  function pull(row: OutlineItem, depth = 0): void {
    if (placed.has(row) || tried.has(row) || !isMovable(row) || depth > LONGEST_CHAIN) return;
    tried.add(row);
    for (const other of needs.get(row)!) pull(other, depth + 1);
    if (needs.get(row)!.every((other) => placed.has(other))) put(row);
  }

  function pullAll(wanted: OutlineItem[]): void {
    tried = new Set();
    for (const row of wanted) pull(row);
  }

  /** Its condition names a later question, and nothing names it in turn, so it can follow that. */
  function mustWait(row: OutlineItem): boolean {
    const tested = held(names(row, 'condition'));
    return !needed.has(row) && tested.some((other) => other !== row && !placed.has(other));
  }

  /** Where a question cannot wait, the later ones of its group that it tests may come first. */
  function bringForward(row: OutlineItem): void {
    for (const other of held(names(row, 'condition'))) {
      const isFree =
        other !== row && other.parent === row.parent && needs.get(other)!.every((each) => placed.has(each));
      if (isFree && !placed.has(other)) put(other).isMoved = true;
    }
  }

  function putLate(): void {
    for (const row of late) {
      pullAll(needs.get(row)!);
      if (strangerTo(row) < 0 && !mustWait(row)) put(row);
    }
  }

  /** The order of one row's children, in which a section follows what its condition names. */
  function ordered(members: OutlineItem[]): OutlineItem[] {
    const asked = (member: OutlineItem): OutlineItem[] => rowsOf([member]).filter((row) => !isMovable(row));
    const owners = new Map(members.flatMap((member) => asked(member).map((row) => [row, member])));
    const ownersBehind = (wanted: OutlineItem[]): OutlineItem[] => {
      const found = new Set(wanted);
      for (const row of found) if (isMovable(row)) for (const other of needs.get(row)!) found.add(other);
      return [...new Set([...found].flatMap((row) => owners.get(row) ?? []))];
    };
    const result = withSectionsDelayed(members, {
      tested: (member) => ownersBehind(held(names(member, 'condition'))),
      needed: (member) => ownersBehind(asked(member).flatMap((row) => needs.get(row)!)),
    });
    for (const member of result.delayed) moved.add(member);
    return result.ordered;
  }

  function walk(children: OutlineItem[]): void {
    const members = ordered(children);
    for (const row of listed(members)) {
      if (isMovable(row)) pullAll([row]);
      else if (isPlainGroup(row)) {
        const inside = new Set(rowsOf(row.children));
        const wanted = [...inside].flatMap((each) => needs.get(each)!).filter((other) => !inside.has(other));
        pullAll([...needs.get(row)!, ...wanted]);
        open.push(put(row));
        walk(row.children);
        open.pop();
      } else {
        pullAll(needs.get(row)!);
        if (needed.has(row)) bringForward(row);
        if (mustWait(row)) late.add(row);
        else if (!placed.has(row)) put(row);
        // A check may name what comes later, but its message waits until then.
        pullAll(held(names(row, 'constraint')));
      }
      putLate();
    }
    pullAll(listed(members));
  }

  walk(siblings);
  pullAll(rows);
  for (const row of rows) if (!placed.has(row)) put(row);
  return withoutStatedGuards(top, []);
}

function withoutStatedGuards(members: Placed[], stated: OutlineItem[]): Placed[] {
  for (const each of members) {
    const all = each.guards;
    each.guards = each.isOpen ? [] : all.filter((group) => !stated.includes(group));
    if (isPlainGroup(each.item))
      withoutStatedGuards(each.members, each.isOpen ? stated : [...stated, ...all, each.item]);
  }
  return members;
}

/** `textsOf` gives the further texts of a row that may show answers: the labels of its choices. */
export function place(
  items: OutlineItem[],
  references: References,
  textsOf: (item: OutlineItem) => string[],
): Placed[] {
  for (const item of items.filter((each) => isMovable(each) && !isConditional(each))) {
    const repeat =
      repeatsAround(item).length > 0 && repeatToLeave(item, references.inCell(item, 'calculation'));
    if (repeat && !groupsAround(item).some(isConditional)) item.liftedFrom = repeat;
  }
  const named = new Map(
    items.map((item) => {
      const rowsIn = (column: string, cell?: string): OutlineItem[] =>
        references.inCell(item, column, cell).flatMap((reference) => reference.item ?? []);
      const columns = [...item.cells.keys()].filter((column) => !column.startsWith('constraint'));
      const field = [
        ...columns.flatMap((column) => rowsIn(column)),
        ...textsOf(item).flatMap((text) => rowsIn('label', text)),
      ];
      return [
        item,
        {
          field,
          condition: [...rowsIn('relevant'), ...rowsIn('choice_filter')],
          constraint: rowsIn('constraint'),
        },
      ];
    }),
  );
  return arrange(
    items.filter(({ parent }) => !parent),
    (item, where) => named.get(item)![where],
  );
}

/** Every row, in the order in which its field is written. */
export function inOrder(members: Placed[]): OutlineItem[] {
  return members.flatMap(({ item, members: inner }) => [
    item,
    ...(item.matrixRows ? item.children : inOrder(inner)),
  ]);
}
