/** Makes a `Tree` of a whole text, or of the one entry that an edit wrote. */
import { visit } from 'jsonc-parser';
import { isAlias, isMap, isPair, isScalar, isSeq, parseDocument, type ParsedNode } from 'yaml';
import { skipTrivia } from './lines.ts';
import {
  MERGE,
  partsIn,
  shifted,
  type Collection,
  type Entry,
  type Part,
  type Scalar,
  type Tree,
} from './tree.ts';
import { EditError, type Span } from './types.ts';

export class Unreadable extends EditError {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

const OPTIONS = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false } as const;
const PROPERTIES = /(?:[ \t]*[&!][^\s,[\]{}]*)*/y;

function toScalar(node: ParsedNode & { source: string }, text: string, from: number, json: boolean): Scalar {
  const [start, end] = node.range;
  const { anchor } = node;
  if (start === end) {
    PROPERTIES.lastIndex = from;
    const at = from + PROPERTIES.exec(text)![0].length;
    const outer = at > from ? skipTrivia(text, from) : at;
    return { kind: 'scalar', text: '', style: '', outer, start: at, end: at, anchor };
  }
  const raw = text.slice(start, end);
  const style = (/^["'|>]/.exec(raw)?.[0] ?? '') as Scalar['style'];
  // A block scalar's range runs on over the line ends that follow it. Only `|+` has them in its text.
  const written = /^[|>]\d?\+/.test(raw) ? raw.replace(/\n$/, '') : raw.replace(/(\n[ \t]*)+$/, '');
  const value = json && raw === 'null' ? '' : node.source;
  const outer = skipTrivia(text, from);
  return { kind: 'scalar', text: value, style, outer, start, end: start + written.length, anchor };
}

/** `from` is just after the node's colon, dash or comma. */
function toPart(node: ParsedNode, text: string, from: number, json: boolean): Part {
  if (isScalar(node)) return toScalar(node, text, from, json);
  const [start, end] = node.range;
  if (isAlias(node)) return { kind: 'alias', name: node.source, outer: start, start, end };
  const flow = node.flow === true;
  const entries: Entry[] = [];
  const keys = new Set<string>();
  let cursor = flow && !isBracketless(text, start, isMap(node)) ? start + 1 : start;
  for (const item of node.items) {
    let at = skipTrivia(text, cursor);
    if (flow && text[at] === ',') at = skipTrivia(text, at + 1);
    let entry: Entry;
    if (isPair<ParsedNode, ParsedNode | null>(item)) {
      const { key, value } = item;
      if (!isScalar(key))
        throw new Unreadable('A key must be a word. Put text that starts with { in quotes', at);
      if (!value) throw new Unreadable('This has no value. Put text that has a comma in quotes', at);
      if (keys.has(key.source)) throw new Unreadable(`The key ${key.source} is set twice`, at);
      if (key.source !== MERGE) keys.add(key.source);
      const mark = skipTrivia(text, key.range[1]) + 1;
      entry = { start: at, mark, key: key.source, part: toPart(value, text, mark, json) };
    } else {
      const mark = flow ? at : at + 1;
      entry = { start: at, mark, key: undefined, part: toPart(item, text, mark, json) };
    }
    entries.push(entry);
    cursor = entry.part.end;
  }
  const span = flow ? { start, end } : { start: entries[0]!.start, end: cursor };
  const outer = Math.min(skipTrivia(text, from), span.start);
  return { kind: isSeq(node) ? 'list' : 'map', flow, entries, outer, ...span, anchor: node.anchor };
}

/** The pair in `[a: b]` is a map without braces. */
export function isBracketless(text: string, start: number, isAMap: boolean): boolean {
  return isAMap && text[start] !== '{';
}

function parseRoot(text: string, json: boolean): Part | undefined {
  const { contents, errors, warnings } = parseDocument(text, OPTIONS);
  const fault = errors[0] ?? warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault) throw new Unreadable(`This is not valid YAML (${fault.message})`, fault.pos[0]);
  if (!contents || contents.range[0] === contents.range[1]) return undefined;
  return toPart(contents, text, contents.range[0], json);
}

function checkJson(text: string): void {
  try {
    JSON.parse(text);
  } catch {
    let first: number | undefined;
    visit(text, { onError: (_code, offset) => void (first ??= offset) }, { disallowComments: true });
    throw new Unreadable('This is not valid JSON', first ?? 0);
  }
}

/** The closing line of a Markdown file's front matter. */
export function fenceOf(text: string): Span {
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (!opening) throw new Unreadable('The file has no front matter', 0);
  const closing = /^---[ \t]*$/m.exec(text.slice(opening.length));
  if (!closing) throw new Unreadable('The front matter is not closed', 0);
  const start = opening.length + closing.index;
  return { start, end: start + closing[0].length };
}

export function parseTree(text: string, format: Tree['format']): Tree {
  if (format === 'json') checkJson(text);
  const end = format === 'markdown' ? fenceOf(text).start : text.length;
  const empty: Collection = { kind: 'map', flow: false, entries: [], outer: end, start: end, end };
  const root = parseRoot(text.slice(0, end), format === 'json') ?? empty;
  if (root.kind !== 'map') throw new Unreadable('A definition is a set of keys, such as name', root.start);
  const hasAnchors = /[&*]/.test(text) && partsIn(root).some((part) => part.kind === 'alias' || part.anchor);
  return { format, text, root, hasAnchors };
}

/** Reads one entry of `parent` by itself, as if it stood at `offset` and `column`. */
export function parseEntry(
  written: string,
  parent: Pick<Collection, 'kind' | 'flow'>,
  place: { offset: number; column: number; json: boolean },
): Entry {
  const brackets = parent.kind === 'map' ? (['{', '}'] as const) : (['[', ']'] as const);
  const [open, close] = parent.flow ? brackets : [' '.repeat(place.column), '\n'];
  const root = parseRoot(open + written + close, place.json);
  if (root?.kind !== parent.kind || root.entries.length !== 1)
    throw new EditError('This change cannot be written here. Make it in the source.');
  return shifted(root.entries[0]!, place.offset - open.length);
}
