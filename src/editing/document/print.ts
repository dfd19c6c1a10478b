/** Writes a new value as an author would: short things on one line, a question with options as a block. */
import { isRecord } from '../../engine/input.ts';
import { writeKey, writeScalar } from './scalars.ts';
import { isCollection, type Part } from './tree.ts';
import { definedEntries } from './values.ts';

const WIDTH = 110;

/** Where a value is about to be written. */
export interface Slot {
  json: boolean;
  flow: boolean;
  /** An item of a list, and not the value of a key. */
  item: boolean;
  /** The indentation of its dash or key. In a flow collection, that of its line. */
  indent: string;
  /** One level of indentation in this file. */
  step: string;
  /** Whether the file's lists start in the column of their key. */
  flushLists: boolean;
  /** Whether it may take more lines than one. */
  roomy: boolean;
  /** Whether the lines that follow would be read as part of a block scalar. */
  crowded?: boolean;
  /** What it replaces or stands beside, and so should look like. */
  like?: Part;
  likeIsOneLine?: boolean;
}

function membersOf(value: unknown): [string | undefined, unknown][] | undefined {
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return isRecord(value) ? definedEntries(value) : undefined;
}

function depthOf(value: unknown): number {
  return membersOf(value)?.reduce((most, [, inner]) => Math.max(most, depthOf(inner) + 1), 1) ?? 0;
}

function inline(value: unknown, json: boolean): string {
  const setting = { json, flow: true };
  const members = membersOf(value)?.map(
    ([key, inner]) => (key === undefined ? '' : `${writeKey(key, setting)}: `) + inline(inner, json),
  );
  if (!members) return writeScalar(value, setting);
  if (Array.isArray(value)) return `[${members.join(', ')}]`;
  return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}

function likeOf({ like }: Slot, key: string | undefined): Part | undefined {
  return like && isCollection(like) ? like.entries.find((entry) => entry.key === key)?.part : undefined;
}

function fitsOneLine(value: unknown, line: string, slot: Slot): boolean {
  if (membersOf(value)?.length === 0) return true;
  const { like, item } = slot;
  const sameKind = like?.kind === (Array.isArray(value) ? 'list' : 'map') && like.entries.length > 0;
  // A list of words need not look like a list of maps.
  const isAlike =
    sameKind && (depthOf(value) > 1 || like.kind === 'map' || !isCollection(like.entries[0]!.part));
  if (isAlike && !(like.flow && slot.likeIsOneLine !== false)) return false;
  if (slot.indent.length + line.length + (item ? 2 : 10) > WIDTH || line.includes('\\n')) return false;
  if (depthOf(value) > 1)
    return sameKind && item && isRecord(value) && !('type' in value || 'fields' in value);
  // A question grows as it is edited, so it starts on one line only beside others that do.
  return sameKind || slot.json || !(isRecord(value) && 'type' in value);
}

/** Inside brackets. Only JSON breaks a value over lines there. */
export function printFlow(value: unknown, slot: Slot): string {
  const line = inline(value, slot.json);
  const members = membersOf(value);
  if (!members || !slot.json || !slot.roomy || fitsOneLine(value, line, slot)) return line;
  const indent = slot.indent + slot.step;
  const lines = members.map(([key, inner]) => {
    const like = slot.likeIsOneLine ? undefined : likeOf(slot, key);
    const written = printFlow(inner, {
      ...slot,
      indent,
      item: key === undefined,
      like,
      likeIsOneLine: undefined,
    });
    return indent + (key === undefined ? '' : `${writeKey(key, slot)}: `) + written;
  });
  return `${line.charAt(0)}\n${lines.join(',\n')}\n${slot.indent}${line.slice(-1)}`;
}

/** What follows a colon or a dash. */
export function printBlock(value: unknown, slot: Slot): string {
  const members = membersOf(value);
  const deeper = slot.indent + (slot.item ? '  ' : slot.step);
  if (!members)
    return ` ${writeScalar(value, { json: false, flow: false, blockIndent: slot.crowded ? undefined : deeper })}`;
  const line = inline(value, false);
  if (fitsOneLine(value, line, slot)) return ` ${line}`;
  const indent = Array.isArray(value) && slot.flushLists && !slot.item ? slot.indent : deeper;
  const lines = members.map(([key, inner]) => {
    const like = likeOf(slot, key);
    const lead = key === undefined ? '-' : `${writeKey(key, slot)}:`;
    return (
      lead + printBlock(inner, { ...slot, indent, item: key === undefined, like, likeIsOneLine: undefined })
    );
  });
  return (slot.item ? ' ' : `\n${indent}`) + lines.join(`\n${indent}`);
}
