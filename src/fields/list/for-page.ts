import { everyField, type Field, type Page } from '../../engine/form.ts';

function withoutFile(field: Field): Field {
  if (field.fields) return { ...field, fields: field.fields.map(withoutFile) };
  return field.optionsFrom ? ({ ...field, optionsFrom: { match: field.optionsFrom.match } } as Field) : field;
}

/** A page asks the server for a list's rows by the field's key, so it is told neither the file nor its columns. */
export function withoutListFiles(pages: Page[]): Page[] {
  if (!everyField(pages).some((field) => field.optionsFrom)) return pages;
  return pages.map((page) => ({ ...page, fields: page.fields.map(withoutFile) }));
}
