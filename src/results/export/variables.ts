/** What the codebook says of each column. */
import type { Rule } from '../../engine/expression.ts';
import { isRepeat, type Definition, type Field } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { plainLabel, type ExportColumn } from './columns/column.ts';
import type { ExportJob } from './job.ts';
import type { Plan } from './plan.ts';
import type { Column } from './sheets.ts';
import { readsOnlyHeld, type Scope } from './withheld.ts';

/** What a column means in some versions. A column whose meaning changed has several. */
export interface Variable {
  /** The path of its repeat; absent on the submissions' sheet. */
  sheet?: string;
  column: string;
  key: string;
  label: string;
  type: string;
  options?: { value: string; label: string; when?: string }[];
  /** The file that has the other options, and the headings of its values and labels. */
  optionsFrom?: { file: string; value: string; label?: string };
  min?: number | string;
  max?: number | string;
  /** A boolean, or the condition under which it is. */
  required: boolean | string;
  /** With the conditions of its page, groups and repeats. */
  shownWhen?: string;
  calculation?: string;
  versions: string[];
}

type Condition = [rule: Rule, place: Omit<Scope, 'version'>];

/** How much of the form's own text may be told. */
interface Teller {
  conditions: Map<Field, Condition[]>;
  rule: (rule: Rule, scope: Scope) => string;
  label: (label: string) => string;
}

const WITHHELD = 'depends on an answer that is not in this export';

const TICKS = [
  { value: '0', label: 'Not chosen' },
  { value: '1', label: 'Chosen' },
];

function conditionsOf(versions: Definition[], locale?: string): Map<Field, Condition[]> {
  const conditions = new Map<Field, Condition[]>();
  function visit(fields: Field[], outer: Condition[], path: string[]): void {
    for (const field of fields) {
      const all: Condition[] = field.when
        ? [...outer, [field.when, { sheet: path.join('.'), field }]]
        : outer;
      conditions.set(field, all);
      visit(field.fields ?? [], all, isRepeat(field) ? [...path, field.key] : path);
    }
  }
  for (const definition of versions)
    for (const { when, fields } of localise(definition, locale).form.pages)
      visit(fields, when ? [[when, { sheet: '' }]] : [], []);
  return conditions;
}

/** That a question was shown only to those who gave some answer would tell their answer. */
function tellerOf(plan: Plan, versions: Definition[], { locale, columns }: ExportJob): Teller {
  const conditions = conditionsOf(versions, locale);
  if (columns === undefined) return { conditions, rule: ({ source }) => source, label: (label) => label };
  const rule = (each: Rule, scope: Scope): string =>
    readsOnlyHeld(plan, each, scope) ? each.source : WITHHELD;
  return { conditions, rule, label: plainLabel };
}

/** A scale's points are numbers, of which only the ends may have words. */
function optionsOf(field: Field, scope: Scope, tell: Teller): Variable['options'] {
  const all = field.options ?? field.columns ?? traitsOf(field).ends?.(field) ?? [];
  if (all.length === 0) return undefined;
  return all.map(({ value, label = value, when }) => ({
    value,
    label: tell.label(label),
    when: when && tell.rule(when, scope),
  }));
}

function variablesOf(
  place: Pick<Variable, 'sheet' | 'column'>,
  { key, part, fields }: Column,
  spread: ExportColumn['spread'],
  tell: Teller,
): Variable[] {
  const meanings = new Map<string, Variable>();
  for (const [version, field] of fields) {
    const { label, type, required = false, optionsFrom: from } = field;
    const { min, max }: Pick<Variable, 'key' | 'min' | 'max'> = spread ? { key } : field;
    const parts = traitsOf(field).columns?.(field);
    const partLabel = spread?.label ?? parts?.find(({ value }) => value === part)?.label ?? part;
    const scope = { version, sheet: place.sheet ?? '', field };
    const conditions = tell.conditions.get(field)!.map(([rule, at]) => tell.rule(rule, { ...at, version }));
    const meaning = {
      ...place,
      key,
      label: tell.label(partLabel === undefined ? label : `${label}: ${partLabel}`),
      type,
      options: spread?.kind === 'option' ? TICKS : optionsOf(field, scope, tell),
      optionsFrom: from && { file: from.file.name, value: from.value, label: from.label },
      min,
      max,
      required: typeof required === 'object' ? tell.rule(required, scope) : required,
      shownWhen: conditions.length > 1 ? `(${conditions.join(') and (')})` : conditions[0],
      calculation: field.value && tell.rule(field.value, scope),
    };
    const text = JSON.stringify(meaning);
    meanings.set(text, { ...meaning, versions: [...(meanings.get(text)?.versions ?? []), version] });
  }
  return [...meanings.values()];
}

/** A host's answer is described once, on its own sheet. */
export function codebookOf(plan: Plan, versions: Definition[], job: ExportJob): Variable[] {
  const tell = tellerOf(plan, versions, job);
  return plan.tables.flatMap(({ sheet, columns, header }) =>
    columns.flatMap(({ name, ownName = name, source, spread, description, sheet: own }, index) => {
      const place = { sheet: sheet.name || undefined, column: header[index]! };
      if (source) return own === sheet ? variablesOf(place, source, spread, tell) : [];
      if (!description) return [];
      const all = versions.map(({ version }) => version);
      return { ...place, key: ownName, ...description, required: false, versions: all };
    }),
  );
}
