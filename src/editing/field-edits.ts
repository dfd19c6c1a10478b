/** The edits that give a form the fields which a tool sent. A field that stays keeps its text, wherever it goes. */
import { isRecord } from '../engine/input.ts';
import { own } from '../engine/submission.ts';
import { unmoved } from './document/differences.ts';
import type { Edit, Path, Value } from './document/index.ts';
import { spelledAs } from './same-value.ts';

/** A field with its members, or with `path` a page or the form. */
interface Branch {
  value: unknown;
  members: Branch[];
  parent?: Branch;
  path?: Path;
}

export interface FieldList {
  /** Of the page, or `[]` for the form. */
  path: Path;
  old: unknown;
  fields: unknown[];
}

function membersOf(value: unknown): unknown[] | undefined {
  return isRecord(value) && Array.isArray(value.fields) ? value.fields : undefined;
}

function branchOf(value: unknown, parent?: Branch): Branch {
  const branch: Branch = { value, members: [], parent };
  branch.members = membersOf(value)?.map((member) => branchOf(member, branch)) ?? [];
  return branch;
}

function within({ members }: Branch): Branch[] {
  return members.flatMap((member) => [member, ...within(member)]);
}

function pathOf(branch: Branch): Path {
  return branch.path ?? [...pathOf(branch.parent!), 'fields', branch.parent!.members.indexOf(branch)];
}

function textAt({ value }: Branch, key: string): string | undefined {
  const text = isRecord(value) ? value[key] : undefined;
  return typeof text === 'string' ? text : undefined;
}

function placedKey(branch: Branch): string | undefined {
  const key = textAt(branch, 'key');
  return key && `${placedKey(branch.parent!) ?? ''}.${key}`;
}

/** A field is known by its key. One that was renamed, or has no key, is known by its type and wording. */
const IDENTITIES: ((branch: Branch) => string | undefined)[] = [
  (branch) => (branch.parent?.parent ? placedKey(branch) : textAt(branch, 'key')),
  (branch) => textAt(branch, 'key'),
  (branch) => textAt(branch, 'type') && JSON.stringify([textAt(branch, 'type'), textAt(branch, 'label')]),
];

/** An old field serves once, so a key given twice stays two fields. */
function pairFields(olds: Branch[], freshes: Branch[]): Map<Branch, Branch> {
  const pairs = new Map<Branch, Branch>();
  const free = new Set(olds);
  for (const identify of IDENTITIES) {
    const known = Map.groupBy(free, identify);
    known.delete(undefined);
    for (const fresh of freshes.filter((each) => !pairs.has(each))) {
      const old = known.get(identify(fresh))?.shift();
      if (old && free.delete(old)) pairs.set(fresh, old);
    }
  }
  return pairs;
}

/** Everything but the members, which are fields of their own. */
function keyEdits(old: Branch, { value: sent }: Branch): Edit[] {
  const [before, after] = [old.value as Record<string, Value>, sent as Record<string, unknown>];
  const keys = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  const path = pathOf(old);
  return keys
    .filter((key) => key !== 'fields' || !membersOf(after)?.length)
    .map((key) => ({ op: 'set', path: [...path, key], value: spelledAs(own(before, key), own(after, key)) }));
}

export function fieldEdits(lists: FieldList[]): Edit[] {
  const olds = lists.map(({ path, old }) => Object.assign(branchOf({ fields: old }), { path }));
  const freshes = lists.map(({ fields }) => branchOf({ fields }));
  const pairs = pairFields(olds.flatMap(within), freshes.flatMap(within));
  const kept = new Set(pairs.values());
  const edits: Edit[] = [];

  function add(fresh: Branch, parent: Branch, index: number): Branch {
    const isAllNew = !within(fresh).some((member) => pairs.has(member));
    const value = isAllNew ? fresh.value : { ...(fresh.value as object), fields: [] };
    edits.push({
      op: 'insert',
      path: [...pathOf(parent), 'fields', index],
      value: spelledAs(undefined, value),
    });
    const added: Branch = { value, members: [], parent };
    kept.add(added);
    parent.members.splice(index, 0, added);
    if (!isAllNew) arrange(added, fresh);
    return added;
  }

  function arrange(parent: Branch, { members }: Branch): void {
    const staying = unmoved(
      parent.members,
      members.map((fresh) => pairs.get(fresh)),
    );
    let previous: Branch | undefined;
    const nextPlace = (): number => (previous ? parent.members.indexOf(previous) + 1 : 0);
    for (const fresh of members) {
      const old = pairs.get(fresh);
      if (old && !staying.has(old)) {
        const from = pathOf(old);
        old.parent!.members.splice(Number(from.at(-1)), 1);
        parent.members.splice(nextPlace(), 0, old);
        old.parent = parent;
        edits.push({ op: 'move', from, to: pathOf(old) });
      }
      if (old) arrange(old, fresh);
      previous = old ?? add(fresh, parent, nextPlace());
    }
  }

  function prune(parent: Branch): void {
    const path = pathOf(parent);
    for (const [index, member] of [...parent.members.entries()].reverse())
      if (!kept.has(member)) edits.push({ op: 'remove', path: [...path, 'fields', index] });
    parent.members = parent.members.filter((member) => kept.has(member));
    parent.members.forEach(prune);
  }

  olds.forEach((page, index) => arrange(page, freshes[index]!));
  olds.forEach(prune);
  return [...edits, ...[...pairs].flatMap(([fresh, old]) => keyEdits(old, fresh))];
}
