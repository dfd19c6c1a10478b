/** Something to put into the text: a new value, or a part that was lifted from it with its comments. */
import { bottomOf, columnOf, commentAfter, indentAt, ownsLines, reindent, topOf } from './lines.ts';
import { isBracketless } from './parse.ts';
import { printBlock, printFlow, type Slot } from './print.ts';
import { writeKey, writeScalar } from './scalars.ts';
import { isBlock, isCollection, partsIn, type Collection, type Entry, type Part, type Tree } from './tree.ts';
import { linksOf, valueOf } from './values.ts';

export interface Writing {
  /** In a block, what follows the colon or dash. Inside brackets, the value alone. */
  text: string;
  /** Comments that could not stay where they were, for the lines above. */
  displaced: string[];
  /** A comment to end its line, which `text` leaves to the caller because a comma may come first. */
  trailing: string;
}

export interface Piece {
  /** The comments above it. */
  above: string[];
  /** Whether blank lines set it apart. */
  spaced?: boolean;
  write(slot: Slot): Writing;
}

export function newPiece(value: unknown): Piece {
  return {
    above: [],
    write: (slot) => ({
      text: (slot.flow ? printFlow : printBlock)(value, slot),
      displaced: [],
      trailing: '',
    }),
  };
}

/** The comments between `start` and `end`, where `entry` is all else that is written. */
function commentsIn(text: string, entry: Entry, start: number, end: number): string[] {
  let outside = '';
  let cursor = start;
  for (const part of partsIn(entry.part)) {
    if (isCollection(part)) continue;
    const header = isBlock(part) ? /^.*/.exec(text.slice(part.start, part.end))![0] : '';
    outside += `${text.slice(cursor, part.start)}x${header}`;
    cursor = part.end;
  }
  return (outside + text.slice(cursor, end)).match(/(?<=^|\s)#.*/g) ?? [];
}

/** On one line, with each scalar spelled as before if brackets allow that. */
function flattened(tree: Tree, part: Part, keepsAnchors: boolean): string {
  const setting = { json: tree.format === 'json', flow: true };
  const anchor = keepsAnchors && part.anchor !== undefined ? `&${part.anchor} ` : '';
  if (part.kind === 'alias') return `*${part.name}`;
  if (part.kind === 'scalar') return anchor + writeScalar(part.text, setting, part);
  const members = part.entries.map(
    ({ key, part: inner }) =>
      (key === undefined ? '' : `${writeKey(key, setting)}: `) + flattened(tree, inner, keepsAnchors),
  );
  if (members.length === 0) return anchor + (part.kind === 'list' ? '[]' : '{}');
  return anchor + (part.kind === 'list' ? `[${members.join(', ')}]` : `{ ${members.join(', ')} }`);
}

/** The text from `start` to `end`, less the anchors of these parts. */
export function withoutAnchors(text: string, start: number, end: number, parts: Part[]): string {
  let kept = '';
  for (const { anchor, outer } of parts) {
    if (anchor === undefined) continue;
    const at = text.indexOf(`&${anchor}`, outer);
    const after = at + anchor.length + 1;
    const endsLine = !/^ +[^\s#]/.test(text.slice(after, after + 80));
    kept += text.slice(start, endsLine && text[at - 1] === ' ' && at > start ? at - 1 : at);
    start = endsLine ? after : after + 1;
  }
  return kept + text.slice(start, end);
}

function inBlock(tree: Tree, parent: Collection, entry: Entry, raw: string, slot: Slot): string {
  const { text } = tree;
  const { part } = entry;
  if (parent.flow) {
    const value = raw.trimStart();
    return value && ` ${reindent(value, indentAt(text, entry.start).length, `${slot.indent}  `)}`;
  }
  if (!isCollection(part) || part.flow || slot.item === (parent.kind === 'list'))
    return reindent(raw, columnOf(text, entry.start), slot.indent);
  const indent = slot.indent + (slot.item ? '  ' : slot.step);
  const moved = reindent(raw, columnOf(text, part.start), indent);
  if (slot.item) return ` ${moved.trimStart()}`;
  return /^[ \t]*([\n#&!])/.test(moved) ? moved : `\n${indent}${moved.trimStart()}`;
}

export interface Lifting {
  /** A copy leaves the anchors with the original. */
  keepsAnchors: boolean;
  /** Whether the comments above it and after it come too. */
  withComments: boolean;
}

/** An alias means the nearest anchor of its name, so where a name is used twice it cannot travel. */
function hasDoubtfulAlias(tree: Tree, parts: Part[]): boolean {
  if (linksOf(tree).size === 0 || !parts.some((part) => part.kind === 'alias' || part.anchor)) return false;
  const names = partsIn(tree.root).flatMap(({ anchor }) => anchor ?? []);
  return new Set(names).size < names.length;
}

export function lift(
  tree: Tree,
  parent: Collection,
  entry: Entry,
  { keepsAnchors, withComments }: Lifting,
): Piece {
  const { text } = tree;
  const { part, mark } = entry;
  const parts = partsIn(part);
  const alone = !parent.flow || ownsLines(text, entry);
  const index = parent.entries.indexOf(entry);
  const top = withComments && alone ? topOf(text, parent, index, parent === tree.root) : entry.start;
  const bottom = withComments && !parent.flow ? bottomOf(text, entry) : part.end;
  const trailing = withComments && alone && parent.flow ? commentAfter(text, part.end)! : '';
  const raw = withoutAnchors(text, mark, bottom, keepsAnchors ? [] : parts);
  const comments = (): string[] => commentsIn(text, entry, mark, bottom);

  const write = (slot: Slot): Writing => {
    if (hasDoubtfulAlias(tree, parts))
      return { ...newPiece(valueOf(tree, part)).write(slot), displaced: comments(), trailing };
    const bracketless =
      isCollection(part) && part.flow && isBracketless(text, part.start, part.kind === 'map');
    const flat = (): string => flattened(tree, part, keepsAnchors);
    if (!slot.flow) {
      const last = parts.at(-1)!;
      if (bracketless || (slot.crowded && isBlock(last)))
        return { text: ` ${flat()}`, displaced: comments(), trailing };
      return { text: inBlock(tree, parent, entry, raw, slot), displaced: [], trailing };
    }
    const value = withoutAnchors(text, part.outer, part.end, keepsAnchors ? [] : parts);
    const fits = parent.flow ? part.start < part.end : isCollection(part) && part.flow;
    if (!fits || bracketless || (value.includes('\n') && !(parent.flow && slot.roomy)))
      return { text: flat(), displaced: comments(), trailing };
    const around = commentsIn(text, { ...entry, part: { ...part, kind: 'alias', name: '' } }, mark, bottom);
    return {
      text: reindent(value, indentAt(text, entry.start).length, slot.indent),
      displaced: around,
      trailing,
    };
  };
  return { above: text.slice(top, entry.start).match(/#.*/g) ?? [], write };
}
