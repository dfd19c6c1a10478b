import { isMap, isScalar, isSeq, parseDocument, stringify, type Document, type YAMLMap } from 'yaml';
import { Report } from '../syntax/report.ts';
import { compose } from '../syntax/yaml-limits.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { LIMITS } from '../engine/limits.ts';
import { Refusal } from '../errors/refusal.ts';
import { Merger } from './merge-nodes.ts';
import { plainText } from './text.ts';

type Plain = Record<string, unknown>;

export interface FieldChanges {
  name?: string;
  /** For a new form. */
  workspace?: string;
  /** All of them, as a file has them. In a form with pages, a field may also name its `page`. */
  fields: object[];
}

/** As the build reads it: nothing is retyped, so `007` stays `007`. */
const READING = { schema: 'failsafe' } as const;
/** The build would read `null` as that word, and reads a blank as absent. */
const WRITING = { lineWidth: 0, aliasDuplicateObjects: false, nullStr: '' } as const;
/** Every question may share one list of options, which is more than the library allows by default. */
const MOST_ALIASES = LIMITS.fields * 4;
const FRONT_MATTER = /^(\s*---[ \t]*\n)([^]*?)(^---[ \t]*$[^]*)/m;

/** The definition with these fields in place of its own, in its own format. Without a source, a new one in YAML. */
export function withFields(source: string | undefined, changes: FieldChanges): string {
  if (source === undefined) {
    const { name, workspace, fields } = changes;
    const owner = workspace === 'default' ? undefined : workspace;
    return stringify({ name, workspace: owner, fields: byPage({}, fields)[0] }, WRITING);
  }
  const text = plainText(source);
  if (isJson(text)) return inJson(text, changes);
  const matter = /^\s*---/.test(text) ? FRONT_MATTER.exec(text) : null;
  return matter ? matter[1]! + inYaml(matter[2]!, changes) + matter[3]! : inYaml(text, changes);
}

function isJson(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}

/** A field that names no page stays on its own; a new one follows the field before it. */
function byPage(form: Plain, fields: object[]): Plain[][] {
  const pages = form.pages ? listOf(form.pages).filter(isRecord) : [form];
  const keys = pages.map(({ key }, index) => (typeof key === 'string' ? key : `page${index + 1}`));
  const homes = new Map<unknown, number>();
  for (const [index, page] of pages.entries())
    for (const { key } of listOf(page.fields).filter(isRecord)) homes.set(key, index);
  const placed = pages.map((): Plain[] => []);
  let index = 0;
  for (const { page, ...field } of fields as Plain[]) {
    index = page == null || !form.pages ? (homes.get(field.key) ?? index) : keys.indexOf(page as string);
    const list = placed[index];
    if (!list) {
      const known = keys.join(', ');
      throw new Refusal(400, `The form has no page ${JSON.stringify(page)}. Its pages are: ${known}.`);
    }
    list.push(field);
  }
  return placed;
}

function documentsIn(text: string): Document[] {
  const report = new Report('', text);
  const documents = compose(text, report);
  if (documents) return documents;
  const { message, fix } = report.diagnostics[0]!;
  throw new Refusal(409, `The definition cannot be changed here: ${message}; ${fix}.`);
}

/** `print` writes a value in the text's own format, so that a string which looks like a number gets its quotes. */
function edited(text: string, { name, fields }: FieldChanges, print: (value: unknown) => string): Document {
  const [document, second]: Document[] = documentsIn(text);
  const form = document?.contents;
  if (!document || second || document.errors.length > 0 || !isMap(form)) {
    throw new Refusal(409, 'The definition is not valid YAML at present. Mend it in the editor first.');
  }
  const nodeOf = (value: unknown): unknown => parseDocument(print(value), READING).contents;
  const list = form.get('pages');
  const pages = isSeq(list) ? list.items.filter((page): page is YAMLMap => isMap(page)) : [form];
  const lists = pages.map((page) => page.get('fields'));
  // The parser gives the comment above a list's first item to the list, but it must move with the item.
  for (const each of lists) {
    if (!isSeq(each) || !isMap(each.items[0]) || !each.commentBefore) continue;
    each.items[0].commentBefore = each.commentBefore;
    each.commentBefore = undefined;
  }
  const placed = byPage(document.toJS({ maxAliasCount: MOST_ALIASES }) as Plain, fields);
  const merger = new Merger(document);
  const olds = lists.flatMap((each) => (isSeq(each) ? each.items : []));
  const merged = merger.mergeItems(olds, placed.flat().map(nodeOf));
  pages.forEach((page, index) => {
    const [kept, items] = [lists[index], merged.splice(0, placed[index]?.length ?? 0)];
    if (isSeq(kept)) kept.items = items;
    else page.set('fields', document.createNode(items));
  });
  if (name !== undefined) form.set('name', merger.merge(form.get('name', true), nodeOf(name)));
  return document;
}

function inYaml(text: string, changes: FieldChanges): string {
  try {
    return edited(text, changes, (value) => stringify(value, WRITING)).toString(WRITING);
  } catch (error) {
    if (!(error instanceof Error) || !/^(Unresolved|Excessive) alias/.test(error.message)) throw error;
    throw new Refusal(409, 'This change cannot be made around the YAML aliases. Make it in the editor.');
  }
}

/** Through the same nodes as YAML, because `JSON.parse` would turn `1.10` into 1.1. */
function inJson(text: string, changes: FieldChanges): string {
  const step = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const print = (node: unknown, indent: string): string => {
    if (isScalar(node)) return node.type === 'PLAIN' ? String(node.value) : JSON.stringify(node.value);
    const inner = indent + step;
    const enclose = (open: string, lines: string[], close: string): string =>
      lines.length ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : open + close;
    if (isSeq(node)) {
      const items = node.items.map((item) => print(item, inner));
      return enclose('[', items, ']');
    }
    if (!isMap(node)) return JSON.stringify(node);
    const members = node.items.map(({ key, value }) => `${print(key, inner)}: ${print(value, inner)}`);
    return enclose('{', members, '}');
  };
  return `${print(edited(text, changes, JSON.stringify).contents, '')}\n`;
}
