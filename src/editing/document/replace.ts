/** Gives an entry another value, and keeps its key and the comment on its line. */
import { commentAfter, lineEnd, skipTrivia } from './lines.ts';
import { newPiece, type Piece } from './pieces.ts';
import { patchScalar } from './patch-scalar.ts';
import { writeKey, writeScalar } from './scalars.ts';
import { slotIn } from './slots.ts';
import { splice } from './splice.ts';
import { collectionAt, entryAt, isBlock, type Scalar, type Trail, type Tree } from './tree.ts';
import type { Span } from './types.ts';

/** Puts `written` in place of a span that lies in the entry, or on the rest of its last line. */
export function rewrite(tree: Tree, trail: Trail, span: Span, written: string): Tree {
  const { start, part } = entryAt(tree, trail);
  const end = Math.max(part.end, span.end);
  const entry = tree.text.slice(start, span.start) + written + tree.text.slice(span.end, end);
  return splice(tree, { trail, removes: true, start, end, entry });
}

function withComment(body: string, comment: string, indent: string): string {
  if (comment === '') return body;
  const end = lineEnd(body, 0);
  const first = body.slice(0, end);
  if (end === body.length && !body.includes(' #')) return body + comment;
  if (/^( &\S+)?( [|>][-+\d]*)?$/.test(first)) return first + comment + body.slice(end);
  return `${comment}\n${indent}  ${body.trimStart()}`;
}

export function replaceValue(tree: Tree, trail: Trail, piece: Piece, anchor?: string): Tree {
  const { text } = tree;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const entry = entryAt(tree, trail);
  const { part, mark } = entry;
  const slot = slotIn(tree, parent, entry, part, part.end);
  let body = piece.write(slot).text;
  if (parent.flow) {
    const lead = (part.outer === mark && part.start === part.end ? ' ' : '') + (anchor ? `&${anchor} ` : '');
    return rewrite(tree, trail, { start: part.outer, end: part.end }, lead + body);
  }
  if (anchor) {
    // On the line of a dash, an anchor before a key would be that key's.
    const sharesLine = slot.item && /^ (- |[^\s[{"'|>][^\n]*:(\s|$)|["'][^\n]*["']:\s)/.test(body);
    body = ` &${anchor}${sharesLine ? `\n${slot.indent} ` : ''}${body}`;
  }
  const isOneLine = !body.includes('\n') && !(slot.item && /^ (- |[^[{"'].*: )/.test(body));
  if (!isBlock(part) && isOneLine && part.start < part.end)
    return rewrite(tree, trail, { start: part.outer, end: part.end }, body.trimStart());
  const header = /^(?:[ \t]*[&!|>]\S*)*/.exec(text.slice(mark, lineEnd(text, mark)))![0];
  const comment =
    commentAfter(text, mark + header.length) || (isBlock(part) ? '' : commentAfter(text, part.end));
  const span = { start: mark, end: lineEnd(text, part.end) };
  return rewrite(tree, trail, span, withComment(body, comment ?? '', slot.indent));
}

export function replaceScalar(tree: Tree, trail: Trail, value: unknown): Tree {
  const { text } = tree;
  const parent = collectionAt(tree, trail.slice(0, -1));
  const entry = entryAt(tree, trail);
  const old = entry.part as Scalar;
  if (old.start === old.end) return replaceValue(tree, trail, newPiece(value));
  const slot = slotIn(tree, parent, entry, old, old.end);
  const patched = typeof value === 'string' && patchScalar(tree, parent, entry, value);
  if (patched) return rewrite(tree, trail, old, patched);
  const oldIndent = isBlock(old) ? /\n( +)\S/.exec(text.slice(old.start, old.end))?.[1] : undefined;
  const deeper = oldIndent ?? slot.indent + (slot.item ? '  ' : slot.step);
  const blockIndent = parent.flow || (slot.crowded && !isBlock(old)) ? undefined : deeper;
  const written = writeScalar(value, { ...slot, blockIndent }, old);
  if (!written.includes('\n') && !isBlock(old)) return rewrite(tree, trail, old, written);
  const headerEnd = isBlock(old)
    ? old.start + /^\S*/.exec(text.slice(old.start, old.start + 4))![0].length
    : old.end;
  const end = lineEnd(written, 0);
  const commented = written.slice(0, end) + (commentAfter(text, headerEnd) ?? '') + written.slice(end);
  return rewrite(tree, trail, { start: old.start, end: lineEnd(text, old.end) }, commented);
}

export function replaceKey(tree: Tree, trail: Trail, key: string): Tree {
  const { start, mark } = entryAt(tree, trail);
  const { flow } = collectionAt(tree, trail.slice(0, -1));
  const end = start + tree.text.slice(start, mark - 1).trimEnd().length;
  return rewrite(tree, trail, { start, end }, writeKey(key, { json: tree.format === 'json', flow }));
}

/** The comma after an entry of a flow collection, if it has one. */
export function commaAfter(text: string, end: number): number | undefined {
  const at = skipTrivia(text, end);
  return text[at] === ',' ? at : undefined;
}
