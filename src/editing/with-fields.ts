import { runApart } from '../check/apart.ts';
import type { SourceFile } from '../definition/folder.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { Refusal } from '../errors/refusal.ts';
import { Report } from '../syntax/report.ts';
import { compose } from '../syntax/yaml-limits.ts';
import { applyEdits, EditError, readDocument, type Edit, type Path } from './document/index.ts';
import { fieldEdits } from './field-edits.ts';
import { spelledAs } from './same-value.ts';
import { plainText } from './text.ts';

type Plain = Record<string, unknown>;

export interface FieldChanges {
  name?: string;
  /** For a new form. */
  workspace?: string;
  /** All of them, as a file has them. In a form with pages, a field may also name its `page`. */
  fields: object[];
}

const FRONT_MATTER = /^(\s*---[ \t]*\n[^]*?)^---[ \t]*$/m;

/** The definition with these fields in place of its own, in its own format. Without a source, a new one in YAML. */
export function withFields(source: string | undefined, { name, workspace, fields }: FieldChanges): string {
  if (source === undefined) {
    const owner = workspace === 'default' ? undefined : workspace;
    const value = spelledAs(undefined, { name, workspace: owner, fields: byPage({}, fields)[0] });
    return applyEdits({ file: 'new.yaml', text: '' }, [{ op: 'set', path: [], value }]);
  }
  const file = withinLimits(plainText(source));
  const form = readDocument(file).value;
  if (!form)
    throw new Refusal(409, 'The definition is not valid YAML at present. Mend it in the editor first.');
  const placed = byPage(form, fields);
  const edits: Edit[] = fieldEdits(
    pagesOf(form).map(({ path, page }, index) => ({ path, old: page.fields, fields: placed[index]! })),
  );
  if (name !== undefined) edits.push({ op: 'set', path: ['name'], value: spelledAs(form.name, name) });
  try {
    return applyEdits(file, edits);
  } catch (error) {
    if (!(error instanceof EditError)) throw error;
    throw new Refusal(
      409,
      'This change cannot be made to the definition as it is written. Make it in the editor.',
    );
  }
}

interface Job {
  source: string;
  changes: FieldChanges;
}

/** A refusal comes back as data, because a thrown one would lose its status between threads. */
export function fieldsJob({ source, changes }: Job): string | { status: Refusal['status']; message: string } {
  try {
    return withFields(source, changes);
  } catch (error) {
    if (error instanceof Refusal) return { status: error.status, message: error.message };
    throw error;
  }
}

/** For a server: rearranging a long form takes seconds, which must hold up no other. */
export async function withFieldsApart(source: string, changes: FieldChanges): Promise<string> {
  const result = await runApart(import.meta.url, fieldsJob, { source, changes });
  if (typeof result !== 'string') throw new Refusal(result.status, result.message);
  return result;
}

function isJson(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}

/** Tells the text's format, and refuses a text that is too large or too deep for the server to parse. */
function withinLimits(text: string): SourceFile {
  const matter = /^\s*---/.test(text) ? FRONT_MATTER.exec(text)?.[1] : undefined;
  const report = new Report('', text);
  if (compose(matter ?? text, report))
    return { file: isJson(text) ? 'form.json' : matter ? 'form.md' : 'form.yaml', text };
  const { message, fix } = report.diagnostics[0]!;
  throw new Refusal(409, `The definition cannot be changed here: ${message}; ${fix}.`);
}

function pagesOf(form: Plain): { path: Path; page: Plain }[] {
  if (!Array.isArray(form.pages)) return [{ path: [], page: form }];
  return form.pages.flatMap((page: unknown, index) =>
    isRecord(page) ? { path: ['pages', index], page } : [],
  );
}

/** A field that names no page stays on its own; a new one follows the field before it. */
function byPage(form: Plain, fields: object[]): Plain[][] {
  const pages = pagesOf(form).map(({ page }) => page);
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
