import { parse } from 'yaml';
import type { Place, Report } from '../report.ts';
import type { TextNode } from '../node.ts';

const IN_DOUBLE_QUOTES = /\\(?:x.{2}|u.{4}|U.{8}|.)|\S/gs;
const IN_SINGLE_QUOTES = /''|\S/g;

function visibleLength(text: string): number {
  return text.replace(/\s+/g, '').length;
}

/**
 * Where `index` in a scalar's trimmed text stands in the file. YAML folds and indents only white space,
 * so the other characters line up. They are counted from the end, which skips the header of a block.
 */
export function placeIn(node: TextNode, index: number, report: Report): Place {
  const written = report.source.slice(node.offset, node.end);
  const quote = node.plain ? undefined : /^(['"]).*\1$/s.exec(written)?.[1];
  const content = quote ? written.slice(0, -1).replace(quote, ' ') : written.trimEnd();
  const pattern = quote === '"' ? IN_DOUBLE_QUOTES : quote ? IN_SINGLE_QUOTES : /\S/g;
  let remaining = visibleLength(node.text.replace(/\r\n?/g, '\n').trim().slice(index));
  let offset = content.length;
  for (const { 0: piece, index: start } of [...content.matchAll(pattern)].reverse()) {
    if (remaining <= 0) break;
    remaining -= quote === '"' && piece.startsWith('\\') ? visibleLength(unescaped(piece)) : 1;
    offset = start;
  }
  return { offset: node.offset + offset };
}

/** The body of a Markdown file may look like a quoted scalar and hold any backslash. */
function unescaped(escape: string): string {
  return parse(`"${escape}"`, { logLevel: 'silent' }) as string;
}
