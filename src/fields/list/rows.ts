/** A list's options as the server knows them. */
import { optionLabel } from '../../engine/display.ts';
import { operationsOf } from '../../engine/expression.ts';
import { everyField, placeOf, rulesOfField, type Field, type Option } from '../../engine/form.ts';
import type { Questionnaire } from '../../engine/localised-form.ts';
import type { Scope } from '../../engine/verdict.ts';
import { searchable } from '../search/match.ts';
import { filterOf } from './listed.ts';
import { isHeld, listOfRows, type Filter, type ListedOption } from './option-list.ts';

/** A search goes through rows quicker than a render goes through options. */
const ROWS_PER_STEP = 4;

/** Of the labels that one value has under different earlier answers. */
const NAMED_LABELS = 3;

export interface Found {
  options: ListedOption[];
  /** Of all matches, without the field's own `options`. */
  total: number;
  shown: number;
  areNear?: true;
}

const columnsByForm = new WeakMap<object, Map<string, string[]>>();

/** By a field's key, the columns that the page's own rules read. No other cell leaves the server. */
function columnsReadIn({ pages, checks = [] }: Questionnaire): Map<string, string[]> {
  let columns = columnsByForm.get(pages);
  if (!columns) {
    const fields = everyField(pages);
    const rules = [
      ...pages.flatMap((page) => page.when ?? []),
      ...[...checks, ...fields.flatMap((field) => field.checks ?? [])].map((check) => check.assert),
      ...fields.flatMap(rulesOfField),
    ];
    columns = new Map();
    for (const [name, , key, column] of rules.flatMap(({ tree }) => operationsOf(tree)))
      if (name === 'column')
        columns.set(key as string, [...(columns.get(key as string) ?? []), column as string]);
    columnsByForm.set(pages, columns);
  }
  return columns;
}

function asListed({ value, label = value }: Option): ListedOption {
  return { value, label };
}

/** Without a scope the earlier answers are not known, and any row will do. */
function filterIn(field: Field, scope?: Scope): Filter {
  return scope ? filterOf(field, scope) : [];
}

/** The field's own `options` come first, by value. By label they yield to a row. */
function meantBy(field: Field, text: string, filter: Filter): Option | number | undefined {
  const options = field.options!;
  const plain = searchable(text);
  return (
    options[placeOf(options, text)] ??
    listOfRows(field.optionsFrom!).rowMeant(text, filter) ??
    options.find(({ value, label = value }) => searchable(label) === plain || searchable(value) === plain)
  );
}

export function findOption(field: Field, text: string, scope?: Scope): ListedOption | null {
  const meant = meantBy(field, text, filterIn(field, scope));
  if (typeof meant !== 'number') return meant ? asListed(meant) : null;
  const list = listOfRows(field.optionsFrom!);
  return { value: list.valueAt(meant), label: list.labelAt(meant) };
}

/** A cell of the row that a value stands for. */
export function cellOf(field: Field, value: string, column: string, scope: Scope): string | undefined {
  // A default may be read before a draft's list is stored.
  if (!isHeld(field.optionsFrom!)) return undefined;
  const list = listOfRows(field.optionsFrom!);
  const row = list.rowOf(value, filterOf(field, scope));
  return row === undefined ? undefined : list.cellAt(row, column);
}

/** The label of any choice's value. One that has several, under different earlier answers, gets them all unless the scope tells which. */
export function labelOfValue(field: Field, value: string, scope?: Scope): string {
  const { options = [], optionsFrom } = field;
  if (!optionsFrom || !isHeld(optionsFrom) || placeOf(options, value) >= 0)
    return optionLabel(field.options ?? field.columns, value);
  const list = listOfRows(optionsFrom);
  const labels = list.labelsOf(value);
  if (labels.length < 2) return labels[0] ?? value;
  const row = scope || !optionsFrom.match ? list.rowOf(value, filterIn(field, scope)) : undefined;
  if (row !== undefined) return list.labelAt(row);
  const more = labels.length > NAMED_LABELS ? ['…'] : [];
  return `${[...labels.slice(0, NAMED_LABELS), ...more].join(' / ')} (${value})`;
}

/** Whether the field lists the value, or has it in its file. */
export function hasOption({ options = [], optionsFrom }: Field, value: string): boolean {
  if (placeOf(options, value) >= 0) return true;
  return !!optionsFrom && isHeld(optionsFrom) && listOfRows(optionsFrom).rowOf(value, []) !== undefined;
}

/** `fields` is one question in several versions, the latest first. The first that has the value names it. */
export function labelAmong(fields: Field[], value: string): string {
  const field = fields.find((each) => hasOption(each, value));
  return field ? labelOfValue(field, value) : value;
}

/** Looks up options for a page, a tool or a caller of the API. */
export class Lookup {
  readonly #form: Questionnaire;
  readonly #field: Field;
  readonly #filter: Filter;
  readonly #meter: Scope['engine']['meter'];

  constructor(form: Questionnaire, field: Field, filter: Filter, meter?: Scope['engine']['meter']) {
    this.#form = form;
    this.#field = field;
    this.#filter = filter;
    this.#meter = meter;
  }

  exact(text: string): ListedOption | undefined {
    const meant = meantBy(this.#field, text, this.#filter);
    return typeof meant === 'number' ? this.#optionAt(meant) : meant && asListed(meant);
  }

  /** The field's own `options` close the first portion, since “Other” is most needed where nothing matches. */
  search(text: string, limit: number, offset = 0): Found {
    const { options: fixed = [], optionsFrom } = this.#field;
    const list = listOfRows(optionsFrom!);
    const { rows: all, areNear, searched } = list.search(text, this.#filter);
    this.#meter?.spend(searched / ROWS_PER_STEP);
    const rows = fixed.length > 0 ? all.filter((row) => placeOf(fixed, list.valueAt(row)) < 0) : all;
    const options = rows.slice(offset, offset + limit).map((row) => this.#optionAt(row));
    return {
      options: [...options, ...(offset === 0 ? fixed.map(asListed) : [])],
      total: rows.length,
      shown: options.length,
      areNear,
    };
  }

  #optionAt(row: number): ListedOption {
    const list = listOfRows(this.#field.optionsFrom!);
    const option: ListedOption = { value: list.valueAt(row), label: list.labelAt(row) };
    const text = list.spellingAt(row, this.#filter);
    if (text !== option.label) option.text = text;
    const columns = columnsReadIn(this.#form).get(this.#field.key);
    if (columns) option.columns = Object.fromEntries(columns.map((name) => [name, list.cellAt(row, name)]));
    return option;
  }
}

export function lookupIn(field: Field, scope: Scope): Lookup {
  return new Lookup(scope.localised.form, field, filterOf(field, scope), scope.engine.meter);
}
