import { fieldsOf, flatten, isRepeat, type Definition, type Field } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { OUTCOME_COLUMN, PARTIAL_COLUMNS, type LifeColumn } from './life-columns.ts';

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
  /** On the submissions' own sheet, its first columns. */
  meta: readonly (typeof META_KEYS)[number][];
  /** They stand before the answers. */
  life: (LifeColumn & { name: string })[];
  columns: Column[];
  /** The sheet around a repeat's, and the repeat's column there. */
  outer?: { sheet: Sheet; column: Column };
}

const META_KEYS = ['id', 'submittedAt', 'version', 'channel', 'locale', 'status'] as const;
const PARTIAL_KEYS = ['id', 'version', 'channel', 'locale'] as const;

/** One level of keys, by version. */
type FieldsByVersion = [version: string, fields: Field[]][];

/**
 * The submissions' sheet, then each repeat's. `versions` has the latest first, so its order leads and the
 * fields that it dropped come last.
 */
export function sheetsOf(
  versions: Definition[],
  locale?: string,
  life: LifeColumn[] = [],
): [Sheet, ...Sheet[]] {
  return sheetsAt(
    [],
    versions.map((definition) => [definition.version, fieldsOf(localise(definition, locale).form)]),
    life,
  );
}

/** A field with the same key keeps its column. No key starts with an underscore. */
function named(life: LifeColumn[], columns: Column[]): Sheet['life'] {
  const taken = new Set(columns.map(({ key }) => key.toLowerCase()));
  return life.map((each) => ({
    ...each,
    name: taken.has(each.key.toLowerCase()) ? `_${each.key}` : each.key,
  }));
}

function sheetsAt(
  path: string[],
  level: FieldsByVersion,
  life: LifeColumn[],
  outer?: Sheet['outer'],
): [Sheet, ...Sheet[]] {
  const columns = columnsOf(level);
  const meta = life === PARTIAL_COLUMNS ? PARTIAL_KEYS : META_KEYS;
  const sheet = { path, name: path.join('.'), meta, life: named(life, columns), columns, outer };
  // A list of guests is read by itself, so it must say which of them are not coming.
  const inherited = life.filter((each) => each === OUTCOME_COLUMN);
  const inner = sheet.columns.flatMap((column) => {
    const members = [...column.fields].flatMap(([version, field]): FieldsByVersion =>
      isRepeat(field) ? [[version, flatten(field.fields)]] : [],
    );
    return members.length > 0 ? sheetsAt([...path, column.key], members, inherited, { sheet, column }) : [];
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

/** A repeat's sheet starts with the submission's id and the number of each entry on the way to the row. */
export function headerOf({ path, meta, life, columns }: Sheet): string[] {
  const links =
    path.length > 0 ? ['id', ...path.map((_, depth) => `${path.slice(0, depth + 1).join('.')}#`)] : meta;
  return [...links, ...[...life, ...columns].map(({ name }) => name)];
}
