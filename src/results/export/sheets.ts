import { fieldsOf, flatten, isRepeat, type Definition, type Field } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';

export interface Column {
  name: string;
  key: string;
  /** Such as a matrix's row, or a file's `name`. Absent for the whole answer. */
  part?: string;
  /** The field in each version that fills this column, the latest first. A key may change its type. */
  fields: Map<string, Field>;
}

/** A table with a row for each submission, or for each entry of one repeat. */
export interface Sheet {
  /** The repeats that lead to it, outermost first. Empty for the submissions' own sheet. */
  path: string[];
  /** Such as `guests.pets`. */
  name: string;
  columns: Column[];
  /** The sheet around a repeat's, and the repeat's column there. */
  outer?: { sheet: Sheet; column: Column };
}

export const META_KEYS = ['id', 'submittedAt', 'version', 'channel', 'locale', 'status'] as const;

/** One level of keys, by version. */
type FieldsByVersion = [version: string, fields: Field[]][];

/**
 * The submissions' sheet, then each repeat's. `versions` has the latest first, so its order leads and the
 * fields that it dropped come last.
 */
export function sheetsOf(versions: Definition[], locale?: string): [Sheet, ...Sheet[]] {
  return sheetsAt(
    [],
    versions.map((definition) => [definition.version, fieldsOf(localise(definition, locale).form)]),
  );
}

function sheetsAt(path: string[], level: FieldsByVersion, outer?: Sheet['outer']): [Sheet, ...Sheet[]] {
  const sheet = { path, name: path.join('.'), columns: columnsOf(level), outer };
  const inner = sheet.columns.flatMap((column) => {
    const members = [...column.fields].flatMap(([version, field]): FieldsByVersion =>
      isRepeat(field) ? [[version, flatten(field.fields)]] : [],
    );
    return members.length > 0 ? sheetsAt([...path, column.key], members, { sheet, column }) : [];
  });
  return [sheet, ...inner];
}

function columnsOf(level: FieldsByVersion): Column[] {
  const keys = new Map<string, Map<string | undefined, Column>>();
  for (const [version, fields] of level) {
    for (const field of fields) {
      const { key } = field;
      for (const part of partsOf(field)) {
        const parts = keys.get(key) ?? new Map<string | undefined, Column>();
        const column = parts.get(part) ?? { name: columnName(key, part), key, part, fields: new Map() };
        column.fields.set(version, field);
        keys.set(key, parts.set(part, column));
      }
    }
  }
  return [...keys.values()].flatMap((parts) => [...parts.values()]);
}

function partsOf(field: Field): (string | undefined)[] {
  const traits = traitsOf(field);
  if (!traits.answer) return [];
  return traits.columns?.(field).map(({ value }) => value) ?? [undefined];
}

/** Databases that import a table take `ID` and `id` for one name. No field key holds a dot. */
function columnName(key: string, part?: string): string {
  const [name, taken] = part === undefined ? [key, META_KEYS] : [`${key}.${part}`, ['answers']];
  return taken.some((word) => word.toLowerCase() === key.toLowerCase()) ? `answers.${name}` : name;
}

/** Whether `inner` is this sheet, or that of a repeat somewhere inside it. */
export function encloses(sheet: Sheet, inner: Sheet): boolean {
  return sheet === inner || (!!inner.outer && encloses(sheet, inner.outer.sheet));
}

export function latestField({ fields }: Column): Field {
  return fields.values().next().value!;
}

/** The sheet directly inside `sheet` that is `inner`, or that encloses it. */
export function sheetTowards(inner: Sheet, sheet: Sheet): Sheet {
  return inner.outer!.sheet === sheet ? inner : sheetTowards(inner.outer!.sheet, sheet);
}
