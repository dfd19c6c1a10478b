import type { Definition, Field } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { handleIn } from '../../store/forms.ts';
import { csvHeader, csvRows } from './csv.ts';
import { versionsOf, type ExportJob } from './job.ts';
import { lifeColumnsOf, type LifeColumn } from './life-columns.ts';
import { ABSENCES } from './reading.ts';
import { joinList, markOf, type Cell } from './rows.ts';
import { sheetsOf, type Column, type Sheet } from './sheets.ts';

/** What a column means in some versions. A column whose meaning changed has several. */
export interface Variable {
  /** The path of its repeat; absent on the submissions' sheet. */
  sheet?: string;
  column: string;
  key: string;
  label: string;
  type: string;
  options?: { value: string; label: string; when?: string }[];
  min?: number | string;
  max?: number | string;
  /** A boolean, or the condition under which it is. */
  required: boolean | string;
  /** With the conditions of its page, groups and repeats. */
  shownWhen?: string;
  calculation?: string;
  versions: string[];
}

const HEADER = [
  'sheet',
  'column',
  'key',
  'label',
  'type',
  'options',
  'min',
  'max',
  'required',
  'shownWhen',
  'calculation',
  'versions',
] as const;

function conditionsOf(versions: Definition[], locale?: string): Map<Field, string> {
  const conditions = new Map<Field, string>();
  function visit({ when, fields = [] }: Pick<Field, 'when' | 'fields'>, outer: string[]): string[] {
    const all = when ? [...outer, when.source] : outer;
    for (const field of fields) {
      const own = visit(field, all);
      if (own.length > 0) conditions.set(field, own.length > 1 ? `(${own.join(') and (')})` : own[0]!);
    }
    return all;
  }
  for (const definition of versions)
    for (const page of localise(definition, locale).form.pages) visit(page, []);
  return conditions;
}

/** A scale's points are numbers, of which only the ends may have words. */
function optionsOf(field: Field): Variable['options'] {
  const all = field.options ?? field.columns ?? traitsOf(field).ends?.(field) ?? [];
  if (all.length === 0) return undefined;
  return all.map(({ value, label = value, when }) => ({ value, label, when: when?.source }));
}

function variablesOf(
  sheet: Sheet,
  { name, key, part, fields }: Column,
  conditions: Map<Field, string>,
): Variable[] {
  const meanings = new Map<string, Variable>();
  for (const [version, field] of fields) {
    const { label, type, required = false } = field;
    const { min, max }: Pick<Variable, 'key' | 'min' | 'max'> = field;
    const parts = traitsOf(field).columns?.(field);
    const partLabel = parts?.find(({ value }) => value === part)?.label ?? part;
    const meaning = {
      sheet: sheet.name || undefined,
      column: name,
      key,
      label: partLabel === undefined ? label : `${label}: ${partLabel}`,
      type,
      options: optionsOf(field),
      min,
      max,
      required: typeof required === 'object' ? required.source : required,
      shownWhen: conditions.get(field),
      calculation: field.value?.source,
    };
    const text = JSON.stringify(meaning);
    meanings.set(text, { ...meaning, versions: [...(meanings.get(text)?.versions ?? []), version] });
  }
  return [...meanings.values()];
}

function lifeVariables(sheet: Sheet, versions: Definition[]): Variable[] {
  return sheet.life.map(({ name, label, type, options }) => ({
    sheet: sheet.name || undefined,
    column: name,
    key: name,
    label,
    type,
    options,
    required: false,
    versions: versions.map(({ version }) => version),
  }));
}

export function codebookOf(versions: Definition[], locale?: string, life?: LifeColumn[]): Variable[] {
  const conditions = conditionsOf(versions, locale);
  return sheetsOf(versions, locale, life).flatMap((sheet) => [
    ...lifeVariables(sheet, versions),
    ...sheet.columns.flatMap((column) => variablesOf(sheet, column, conditions)),
  ]);
}

/** As a table, with its header first. */
export function codebookTable(variables: Variable[]): [string[], ...Cell[][]] {
  const rows = variables.map((variable) => {
    const options = variable.options?.map(
      ({ value, label, when }) =>
        (label === value ? value : `${value} = ${label}`) + (when ? ` (when ${when})` : ''),
    );
    const versions = joinList(variable.versions);
    const cells = { ...variable, options: options && joinList(options), versions };
    return HEADER.map((name) => cells[name]);
  });
  return [[...HEADER], ...rows];
}

export const MARKS = Object.entries(ABSENCES).map(([name, meaning]) => [markOf(name), meaning] as const);

export async function* exportCodebookCsv(job: ExportJob): AsyncGenerator<string> {
  const versions = await versionsOf(job);
  const [header, ...rows] = codebookTable(
    codebookOf(versions, job.locale, await lifeColumnsOf(job, versions)),
  );
  yield csvHeader(header) + csvRows(rows);
}

export async function* exportCodebookJson(job: ExportJob): AsyncGenerator<string> {
  const versions = await versionsOf(job);
  const codebook = {
    form: handleIn(job.form),
    versions: versions.map(({ version }) => version),
    marks: Object.fromEntries(MARKS),
    variables: codebookOf(versions, job.locale, await lifeColumnsOf(job, versions)),
  };
  yield `${JSON.stringify(codebook, null, 2)}\n`;
}
