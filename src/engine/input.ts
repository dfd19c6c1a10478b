import { MOST_NESTING } from './limits.ts';
import type { NumberStyle } from './localised-form.ts';

/** Answers as they were sent or typed, before any reading, so that an error can show them again. */
export type Input = Record<string, unknown>;

/** A control's name and value, as a form post has them. */
export type NamedValue = [name: string, value: unknown];

export function isRecord(value: unknown): value is Input {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isBlank(value: unknown): boolean {
  return value == null || (typeof value === 'string' && !value.trim());
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value == null ? [] : [value];
}

/** A value as its controls hold it. */
export function controlTexts(value: unknown, { decimal }: NumberStyle): string[] {
  return listOf(value).flatMap((item) => {
    if (typeof item === 'number') return String(item).replace('.', decimal);
    return typeof item === 'object' ? [] : (item as string | boolean).toString();
  });
}

/** Whether anything was entered, in a value of any shape that a form has. */
export function hasContent(value: unknown, depth = 12): boolean {
  if (typeof value !== 'object' || !value) return !isBlank(value);
  return !depth || Object.values(value).some((item) => hasContent(item, depth - 1));
}

/** `guests[1].name` and `order[0]` step into lists. What follows `rating.` is a matrix row, whatever it holds. */
const STEP = /^([^.[]+)(?:\[(\d*)])?(?:\.(.+))?$/s;

/** What was sent under one name. Names lead only to other branches, so none can reach into a value. */
interface Branch {
  values: unknown[];
  /** By index, so that a large one costs nothing. */
  items?: Map<number, Branch>;
  members?: Map<string, Branch>;
}

function branchIn<Key>(branches: Map<Key, Branch>, key: Key): Branch {
  if (!branches.has(key)) branches.set(key, { values: [] });
  return branches.get(key)!;
}

function member(parent: Branch, key: string): Branch {
  return branchIn((parent.members ??= new Map<string, Branch>()), key);
}

function follow(parent: Branch, name: string, depth = 0): Branch {
  const [, key = name, index, rest] = (depth <= MOST_NESTING && STEP.exec(name)) || [];
  const branch = member(parent, key);
  if (!index) return rest ? member(branch, rest) : branch;
  const item = branchIn((branch.items ??= new Map<number, Branch>()), Number(index));
  return rest ? follow(item, rest, depth + 1) : item;
}

function recordOf(members: Branch['members']): Input {
  const record = Object.create(null) as Input;
  members?.forEach((branch, key) => (record[key] = valueOf(branch)));
  return record;
}

/** A name that was used in two ways gives a list of both, which no field takes. */
function valueOf({ values, items, members }: Branch): unknown {
  const found = items || members ? values.filter((value) => !isBlank(value)) : values;
  if (items) found.push([...items].sort(([a], [b]) => a - b).map(([, item]) => valueOf(item)));
  if (members) found.push(recordOf(members));
  return found.length > 1 ? found : found[0];
}

/** Gathers a form post into the shape of a JSON body. A name that comes again makes a list. */
export function gather(entries: Iterable<NamedValue>): Input {
  const root: Branch = { values: [] };
  for (const [name, value] of entries) follow(root, name).values.push(value);
  return recordOf(root.members);
}
