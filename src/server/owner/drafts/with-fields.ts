import { isMap, isSeq, parseDocument, stringify, type Document, type YAMLMap } from 'yaml';
import { isRecord, listOf } from '../../../engine/input.ts';
import { Refusal } from '../../refusal.ts';
import { identityOf, mergeItem, mergeNodes } from './merge-nodes.ts';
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
const WRITING = { lineWidth: 0, aliasDuplicateObjects: false } as const;
const FRONT_MATTER = /^(\s*---[ \t]*\n)([^]*?)(^---[ \t]*$[^]*)/m;

/** The definition with these fields in place of its own, in its own format. Without a source, a new one in YAML. */
export function withFields(source: string | undefined, { name, workspace, fields }: FieldChanges): string {
  if (source === undefined) {
    const owner = workspace === 'default' ? undefined : workspace;
    return stringify({ name, workspace: owner, fields: byPage({}, fields)[0] }, WRITING);
  }
  const text = plainText(source);
  if (isJson(text)) return inJson(text, name, fields);
  const matter = /^\s*---/.test(text) ? FRONT_MATTER.exec(text) : null;
  return matter ? matter[1]! + inYaml(matter[2]!, name, fields) + matter[3]! : inYaml(text, name, fields);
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
  const keys = pages.map((page, index) => (page.key as string | undefined) ?? `page${index + 1}`);
  const homes = new Map(
    pages.flatMap((page, index) =>
      listOf(page.fields)
        .filter(isRecord)
        .map(({ key }) => [key, index] as const),
    ),
  );
  const placed = pages.map((): Plain[] => []);
  let index = 0;
  for (const { page, ...field } of fields as Plain[]) {
    index =
      page === undefined || !form.pages ? (homes.get(field.key) ?? index) : keys.indexOf(page as string);
    const list = placed[index];
    if (!list)
      throw new Refusal(
        400,
        `The form has no page ${JSON.stringify(page)}. Its pages are: ${keys.join(', ')}.`,
      );
    list.push(field);
  }
  return placed;
}

function inJson(text: string, name: string | undefined, fields: object[]): string {
  const form = JSON.parse(text) as Plain;
  const placed = byPage(form, fields);
  (form.pages ? listOf(form.pages).filter(isRecord) : [form]).forEach((page, index) => {
    Object.assign(page, { fields: placed[index] });
  });
  if (name !== undefined) form.name = name;
  return `${JSON.stringify(form, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
}

/** Through text, so that a string which looks like a number or a null gets its quotes. */
function nodeOf(value: unknown): unknown {
  return parseDocument(stringify(value, WRITING), READING).contents;
}

function inYaml(text: string, name: string | undefined, fields: object[]): string {
  const document: Document = parseDocument(text, READING);
  const form = document.contents;
  if (document.errors.length > 0 || !isMap(form)) {
    throw new Refusal(409, 'The definition is not valid YAML at present. Mend it in the editor first.');
  }
  const list = form.get('pages');
  const pages = isSeq(list) ? list.items.filter((page): page is YAMLMap => isMap(page)) : [form];
  const lists = pages.map((page) => page.get('fields'));
  const known = new Map(
    lists.flatMap((each) => (isSeq(each) ? each.items : [])).map((item) => [identityOf(item), item]),
  );
  // The parser gives the comment above a list's first item to the list, but it must move with the item.
  for (const each of lists) {
    if (!isSeq(each) || !isMap(each.items[0]) || !each.commentBefore) continue;
    each.items[0].commentBefore = each.commentBefore;
    each.commentBefore = undefined;
  }
  try {
    const merged = byPage(document.toJS() as Plain, fields).map((placed) =>
      placed.map((field) => mergeItem(document, known, nodeOf(field))),
    );
    pages.forEach((page, index) => {
      const kept = lists[index];
      if (isSeq(kept)) kept.items = merged[index]!;
      else page.set('fields', document.createNode(merged[index]));
    });
    if (name !== undefined) form.set('name', mergeNodes(document, form.get('name', true), nodeOf(name)));
    return document.toString(WRITING);
  } catch (error) {
    if (!(error instanceof Error) || !error.message.startsWith('Unresolved alias')) throw error;
    throw new Refusal(409, 'This change would part a YAML alias from its anchor. Make it in the editor.');
  }
}
