import { Alias, Document, isCollection, isMap, isScalar, isSeq, visit, type YAMLSeq } from 'yaml';
import { isRecord } from '../engine/input.ts';
import { commentOn, commentOnAll, isToldOnce } from './comments.ts';
import type { YamlMap, Loss } from './imported.ts';
import { KeyMaker } from './key-maker.ts';
import { groupByCause, groupKey } from './report.ts';

const SCHEMA_LINE = '# yaml-language-server: $schema=../../node_modules/askwell/schema.json';
const INLINE_LENGTH = 90;
/** What YAML would read as text, but an author or a check might take for something else. */
const MISLEADING_INLINE = /[:?]|^\d.*\d$/;

function commentOf(losses: Loss[]): string {
  return [...new Set(losses.map(commentOn))].join('\n');
}

/** Lays out one node beside the value that it was made from. Returns whether it may go on one line. */
function arrange(node: unknown, value: unknown, losses: Map<unknown, Loss[]>, name: string): boolean {
  if (!isCollection(node)) return !String(value).includes('\n');
  const children = isMap(node)
    ? node.items.map((pair) => [pair.value, String(pair.key)] as const)
    : node.items.map((item, index) => [item, index] as const);
  const fit = children.map(([child, key]) => arrange(child, (value as YamlMap)[key], losses, String(key)));
  const holdsMaps = isSeq(node) && (value as unknown[]).some(isRecord);
  const isBlock = name === '' || holdsMaps || (isRecord(value) && 'fields' in value) || fit.includes(false);
  node.flow = !isBlock && JSON.stringify(value).length <= INLINE_LENGTH;
  for (const [child] of children) {
    const isText = isScalar(child) && typeof child.value === 'string';
    if (node.flow && isText && MISLEADING_INLINE.test(String(child.value))) child.type = 'QUOTE_DOUBLE';
  }
  const own = losses.get(value);
  losses.delete(value);
  if (own) node.commentBefore = commentOf(own);
  return node.flow && !own;
}

/** Writes a named list of several lines once, and an alias wherever it comes again. */
function shareLists(document: Document, names: Map<string, string>): void {
  const firsts = new Map<string, YAMLSeq>();
  const anchors = new KeyMaker();
  visit(document, {
    Pair(_, pair) {
      const list = pair.value;
      if (!isSeq(list) || list.flow || !['options', 'columns'].includes(String(pair.key))) return;
      const json = JSON.stringify(list);
      const name = names.get(json);
      const first = firsts.get(json);
      if (name && first) {
        first.anchor ??= anchors.take(name);
        pair.value = new Alias(first.anchor);
      } else firsts.set(json, list);
    },
  });
}

/** The form as YAML, with each loss as a comment above its subject or, if that is gone, at the top. */
export function printForm(form: YamlMap, losses: Loss[], listNames?: Map<string, string>): string {
  const document = new Document(form, { aliasDuplicateObjects: false });
  const toldOnce = groupByCause(losses).filter(isToldOnce);
  const gathered = new Set(toldOnce.map(groupKey));
  const single = losses.filter((loss) => !gathered.has(groupKey(loss)));
  const unplaced = Map.groupBy<unknown, Loss>(single, (loss) => loss.subject);
  arrange(document.contents, form, unplaced, '');
  if (listNames) shareLists(document, listNames);
  const top = [commentOf([...unplaced.values()].flat()), ...toldOnce.map(commentOnAll)].filter(Boolean);
  if (top.length > 0) document.commentBefore = top.join('\n');
  return `${SCHEMA_LINE}\n${document.toString({ lineWidth: 0 })}`;
}
