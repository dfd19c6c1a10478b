import type { SourceFile } from '../definition/folder.ts';
import { isRecord } from '../engine/input.ts';
import { applyEdits, readDocument, type Edit } from './document/index.ts';

export interface Adoption {
  /** Empty to keep the text's own. */
  name: string;
  workspace: string;
}

/** A template, an import or another form as the text of a new one. All else stays as it is written. */
export function adopted(source: SourceFile, { name, workspace }: Adoption): string {
  if (!name && workspace === 'default') return source.text;
  const { value: form } = readDocument(source);
  if (!isRecord(form))
    throw new Error('Its source has a syntax error. Mend that in the form’s editor first.');
  const edits: Edit[] = [];
  // Of a translated name, the one in the form's first language.
  const [locale] = isRecord(form.name) ? [form.locales ?? 'en'].flat() : [];
  if (name)
    edits.push({ op: 'set', path: typeof locale === 'string' ? ['name', locale] : ['name'], value: name });
  if (workspace !== (form.workspace ?? 'default'))
    edits.push({ op: 'set', path: ['workspace'], value: workspace });
  return applyEdits(source, edits);
}
