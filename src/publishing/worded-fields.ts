import { everyField, type Definition, type Field } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';

/** The fields of these definitions in their own words, by key. The first definition's comes first. */
export function wordedFields(definitions: (Definition | undefined)[]): Map<string, Field[]> {
  const fields = definitions.flatMap((each) => (each ? everyField(localise(each).form.pages) : []));
  return Map.groupBy(fields, ({ key }) => key);
}
