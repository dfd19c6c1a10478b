/** Turns the YAML library's nodes into ours, with aliases and merges resolved. */
import { isAlias, isMap, isSeq, type Alias, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { LIMITS } from '../engine/limits.ts';
import type { Place, Report } from './report.ts';
import { code, count } from './phrases.ts';
import { checkComment } from './cut-by-comment.ts';
import { MAX_DEPTH, reportDepth } from './yaml-limits.ts';
import { joinCutNumbers, reportCutText } from './cut-by-comma.ts';
import type { MapEntry, MapNode, Node, TextNode } from './node.ts';

/** What a node adds to the size besides its text, so that aliases of empty lists count too. */
const NODE_SIZE = 4;

interface Walk {
  report: Report;
  json: boolean;
  anchors: Map<string, { node: Node; size: number; height: number }>;
  /** Roughly the characters read so far, with every alias written out. */
  size: number;
  depth: number;
  /** The greatest depth so far inside the current node, with every alias written out. */
  deepest: number;
  refused: boolean;
}

/** Gives null for a file whose aliases expand too far. */
export function toTree(root: ParsedNode, report: Report, json: boolean): Node | null {
  const walk: Walk = { report, json, anchors: new Map(), size: 0, depth: 0, deepest: 0, refused: false };
  const tree = convert(root, walk);
  return walk.refused ? null : tree;
}

function blank({ offset }: Place): TextNode {
  return { kind: 'text', text: '', offset, end: offset, plain: true };
}

function convert(parsed: ParsedNode, walk: Walk): Node {
  if (isAlias(parsed)) return resolve(parsed, walk);
  const { size, depth, deepest } = walk;
  walk.size += NODE_SIZE;
  walk.depth++;
  walk.deepest = walk.depth;
  let node: Node;
  if (isMap(parsed)) node = toMap(parsed, walk);
  else if (isSeq(parsed)) {
    const written = parsed.items.map((item) => convert(item, walk));
    const items = parsed.flow && !walk.json ? joinCutNumbers(written, walk.report) : written;
    node = { kind: 'list', offset: parsed.range[0], items };
  } else node = toText(parsed, walk);
  if (parsed.anchor)
    walk.anchors.set(parsed.anchor, { node, size: walk.size - size, height: walk.deepest - depth });
  walk.depth = depth;
  walk.deepest = Math.max(deepest, walk.deepest);
  return node;
}

function toText(scalar: Scalar.Parsed, walk: Walk): TextNode {
  const [offset, end] = scalar.range;
  const node: TextNode = { kind: 'text', text: scalar.source, offset, end, plain: scalar.type === 'PLAIN' };
  walk.size += node.text.length;
  checkComment(node, walk.report);
  return node;
}

function resolve(alias: Alias.Parsed, walk: Walk): Node {
  const place = { offset: alias.range[0] };
  const target = walk.anchors.get(alias.source);
  if (!target) {
    const message = `${code(`*${alias.source}`)} is read as an alias, but no anchor of that name ends before it`;
    const fix = `put the text in quotes, or mark an earlier value with ${code(`&${alias.source}`)}`;
    walk.report.error(place, message, fix);
    walk.report.settle(place);
    return { ...blank(place), text: alias.source };
  }
  walk.size += target.size;
  walk.deepest = Math.max(walk.deepest, walk.depth + target.height);
  if (walk.size <= LIMITS.definitionBytes && walk.deepest <= MAX_DEPTH) return target.node;
  if (walk.refused) return blank(place);
  const message = `aliases expand the file past ${count(LIMITS.definitionBytes)} characters`;
  if (walk.deepest > MAX_DEPTH) reportDepth(place, walk.report);
  else walk.report.error(place, message, 'use fewer aliases, or split the form');
  walk.refused = true;
  return blank(place);
}

function toMap(map: YAMLMap.Parsed, walk: Walk): MapNode {
  const { report } = walk;
  const entries = new Map<string, MapEntry>();
  const merged: Node[] = [];
  let previous: MapEntry | undefined;
  let cutEnd: number | undefined;
  const closeCut = (): void => {
    if (previous && cutEnd !== undefined) reportCutText(previous, cutEnd, report);
    cutEnd = undefined;
  };
  for (const pair of map.items) {
    // Not converted, or the inside of an unquoted `{{ key }}` would be reported too.
    const key = isMap(pair.key) ? undefined : convert(pair.key, walk);
    if (key?.kind !== 'text') {
      const fix = 'if this is text that starts with `{`, put it in quotes';
      report.error(key ?? { offset: pair.key.range[0] }, 'a key must be a word', fix);
      report.settle({ offset: map.range[0] });
      continue;
    }
    // `label:Name` lacks only a space, which is reported with the other unknown keys.
    if (!pair.value && !/^[a-z]+:[^/]/i.test(key.text)) {
      if (previous?.value.kind === 'text' && previous.value.plain) cutEnd = key.end;
      else report.error(key, `${code(key.text)} has no value`, 'add a colon and a value, or remove it');
      continue;
    }
    closeCut();
    let value = pair.value ? convert(pair.value, walk) : blank(key);
    if (walk.json && value.kind === 'text' && value.plain && value.text === 'null') value = blank(value);
    previous = { key, value };
    const first = entries.get(key.text);
    if (key.text === '<<') merged.push(value);
    else if (!first) entries.set(key.text, previous);
    else {
      const message = `${code(key.text)} is already set on line ${report.position(first.key).line}`;
      report.error(key, message, 'remove one of them or, if a new item starts here, put `- ` before it');
    }
  }
  closeCut();
  for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
    if (source.kind !== 'map') report.error(source, '`<<` merges only sets of keys', 'write `<<: *name`');
    else for (const [name, entry] of source.entries) if (!entries.has(name)) entries.set(name, entry);
  }
  return { kind: 'map', offset: map.range[0], entries };
}
