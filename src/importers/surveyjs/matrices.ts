/** Questions with several answers that become a group here, and the cells of every kind of matrix. */
import { isRecord } from '../../engine/input.ts';
import type { YamlMap } from '../imported.ts';
import { formatOf } from './calculations.ts';
import { requireAny } from './checks.ts';
import { readItems } from './choices.ts';
import { Namespace } from './namespace.ts';
import type { Operand } from './operands.ts';
import { adopt, readQuestion, startGroup } from './question.ts';
import { CONDITION_LOST, showIf } from './rules.ts';
import { SourceObject } from './source-object.ts';
import { addValidators } from './validators.ts';

/** What a matrix's columns offer when neither they nor it list any choices. */
const DEFAULT_CHOICES = [1, 2, 3, 4, 5];

const TOTAL_PROPERTY = /^total[A-Z]/;

function partOf(value: unknown, name: string): unknown {
  return isRecord(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

/** `defaults` has a value for some of the columns. */
export function readCells(
  matrix: SourceObject,
  scope: Namespace,
  defaults: unknown,
  stem?: string,
): YamlMap[] {
  const shared = matrix.string('cellType') ?? 'dropdown';
  const choices = matrix.get('choices') ?? DEFAULT_CHOICES;
  const readOnly = matrix.flag('readOnly');
  return matrix.list(['columns'], 'name').flatMap((column) => {
    const type = (column.string('cellType')?.replace(/^default$/, '') || shared).toLowerCase();
    const own = Object.entries(column.json).filter(
      ([name]) => name !== 'cellType' && !TOTAL_PROPERTY.test(name),
    );
    const inherited = { readOnly, defaultValue: partOf(defaults, column.name) };
    const offered = /dropdown|checkbox|radiogroup|tagbox/.test(type) ? { choices } : {};
    const cell = new SourceObject({ ...offered, ...inherited, ...Object.fromEntries(own) }, column.path);
    return readQuestion(cell, type, scope, stem && `${stem}_${column.name}`);
  });
}

/** The totals under a matrix's columns, which SurveyJS names `{matrix-total.column}`. */
export function readTotals(matrix: SourceObject, scope: Namespace): YamlMap[] {
  const name = matrix.valueName;
  const inScope = scope.outer ? 'panel.' : '';
  return matrix.list(['columns'], 'name').flatMap((column) => {
    const type = column.string('totalType') ?? 'none';
    const written = column
      .string('totalExpression')
      ?.replace(/\{(total)?row\./gi, () => `{${inScope}${name}-total.`);
    if (!written && type === 'none') return [];
    const json = {
      name: `${name}-total.${column.name}`,
      title: column.get('title') ?? column.name,
      expression: written ?? `${type}InArray({${inScope}${name}}, '${column.name}')`,
      format: column.get('totalFormat'),
      visible: matrix.get('visibleIf') ? undefined : matrix.get('visible'),
      visibleIf: matrix.get('visibleIf'),
    };
    const source = new SourceObject(json, `${column.path}.total`);
    return readQuestion(
      source,
      'expression',
      scope,
      `${name}_${column.name}_total`,
      formatOf(column, 'total'),
    );
  });
}

/** Questions whose answers SurveyJS nests under `name`, and which are on the same level as the rest here. */
function nested(
  name: string,
  scope: Namespace,
  read: (inner: Namespace) => YamlMap[],
): [YamlMap[], Namespace] {
  const inner = new Namespace(scope.survey, scope, scope.keys);
  const fields = read(inner);
  for (const [part, variable] of inner.entries())
    scope.declare(name + (part.startsWith('[') ? part : `.${part}`), variable);
  return [fields, inner];
}

/** `fill` gives its fields, and the names of each of its rows. */
function composite(
  source: SourceObject,
  scope: Namespace,
  fill: (group: YamlMap) => [YamlMap[], Namespace[]],
): YamlMap {
  const group = startGroup(source, scope, source.name);
  const [fields, rows] = fill(group);
  const parts = rows.flatMap((row) => row.entries().map(([, variable]) => variable));
  const operand = (): Operand => ({
    code: source.name,
    kind: 'other',
    parts: parts.map((part) => part.operand()),
  });
  scope.declare(source.valueName, { field: group, operand, rows });
  requireAny(group, source, scope);
  addValidators(group, source, scope);
  return adopt(group, fields, scope);
}

/** `rowsVisibleIf` asks about each row as `{item}`. */
function filterRow(row: YamlMap, item: string, matrix: SourceObject, scope: Namespace): void {
  const text = matrix.string('rowsVisibleIf');
  if (text)
    showIf({
      text,
      property: 'rowsVisibleIf',
      subject: row,
      place: matrix.place,
      scope,
      at: row,
      item,
      ifLost: CONDITION_LOST,
    });
}

export function readMatrixDropdown(source: SourceObject, scope: Namespace): YamlMap {
  return composite(source, scope, () => {
    const inners: Namespace[] = [];
    const rows = readItems(source.list(['rows']), scope).map((row, index) => {
      const { value, ...rest } = row as YamlMap & { value: string };
      const name = `${source.valueName}.${value}`;
      const [fields, inner] = nested(name, scope, (cells) => {
        cells.prefix = 'row';
        for (const known of ['rowvalue', 'rowname']) cells.constants.set(known, value);
        cells.constants.set('rowindex', index + 1);
        return readCells(source, cells, partOf(source.get('defaultValue'), value), name);
      });
      inners.push(inner);
      // The row itself becomes the group, since its label and condition are still to be filled in.
      for (const key of Object.keys(row)) Reflect.deleteProperty(row, key);
      Object.assign(row, { type: 'group' }, rest, { label: value });
      filterRow(row, value, source, scope);
      return adopt(row, fields, scope);
    });
    return [rows, inners];
  });
}

/** A question for each of `parts`. */
function groupOf(source: SourceObject, scope: Namespace, type: string, parts: SourceObject[]): YamlMap {
  const name = source.valueName;
  return composite(source, scope, () => {
    const [fields, inner] = nested(name, scope, (own) =>
      parts.flatMap(({ json, path, name: part }) => {
        const inherited = {
          readOnly: source.flag('readOnly'),
          defaultValue: partOf(source.get('defaultValue'), part),
        };
        return readQuestion(new SourceObject({ ...inherited, ...json }, path), type, own, `${name}_${part}`);
      }),
    );
    return [fields, [inner]];
  });
}

export function readMultipleText(source: SourceObject, scope: Namespace): YamlMap {
  return groupOf(source, scope, 'text', source.list(['items'], 'name'));
}

/** A slider with two handles is two numbers. */
export function readRange(source: SourceObject, scope: Namespace): YamlMap {
  const [min = 0, max = 100] = ['min', 'max'].map((name) => source.number(name));
  const ends = ['From', 'To'].map((title, index) => {
    const json = { name: `[${index}]`, title, inputType: 'number', min, max };
    return new SourceObject(json, `${source.path}.ends[${index}]`);
  });
  scope.survey.ledger.lose({}, 'a slider with two handles is now two numbers, in any order', source.place);
  return groupOf(source, scope, 'text', ends);
}

/** A `matrix` here has the same columns for all rows, one answer in each, and no conditions inside. */
export function needsQuestionPerRow({ json }: SourceObject): boolean {
  const items = [json.rows, json.columns].flat().filter(isRecord);
  const hasRules =
    items.some((item) => item.visibleIf ?? item.enableIf) || !!(json.rowsVisibleIf ?? json.columnsVisibleIf);
  return hasRules || json.cellType === 'checkbox';
}

export function readMatrixByRow(source: SourceObject, scope: Namespace): YamlMap {
  const shared = {
    choices: source.get('columns'),
    choicesVisibleIf: source.get('columnsVisibleIf'),
    isRequired: source.flag('eachRowRequired', 'isAllRowRequired'),
  };
  const rows = source.list(['rows']).map((row) => {
    const { value, text, ...rules } = row.json;
    return new SourceObject({ ...shared, ...rules, name: value, title: text }, row.path);
  });
  const group = groupOf(
    source,
    scope,
    source.string('cellType') === 'checkbox' ? 'checkbox' : 'radiogroup',
    rows,
  );
  (group.fields as YamlMap[]).forEach((field, index) => filterRow(field, rows[index]!.name, source, scope));
  return group;
}
