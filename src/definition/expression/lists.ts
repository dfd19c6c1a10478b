/** Rules that have to do with `optionsFrom`: its `match`, and the other columns of a chosen row. */
import { operationsOf, type Expression } from '../../engine/expression.ts';
import type { Match } from '../../engine/form.ts';
import { suggestHeading } from '../../fields/list/check-file.ts';
import { listOfRows } from '../../fields/list/option-list.ts';
import { columnsNamed } from '../../fields/list/table.ts';
import { Mistake, type Literal, type Term } from '../../syntax/expression/term.ts';
import { code, count } from '../../syntax/phrases.ts';
import type { Report } from '../../syntax/report.ts';
import { findEntry, type OutlineField } from './outline.ts';
import { describe, isSingle, type Context, type Typed } from './types.ts';

const NAMED_VALUES = 3;

export function asMatched(value: Typed): Expression {
  const { type, term, tree } = value;
  if (isSingle(type) || (type.kind === 'list' && isSingle(type.item!))) return tree;
  throw new Mistake(term.at, `${describe(value)}, which no cell can equal`, 'name one of its parts');
}

/** `town.population`. Like a hidden field's, its text may stand for a number. */
export function checkColumn(term: Term, key: string, { at, typed }: Literal, headings: string[]): Typed {
  const [place, second] = columnsNamed(headings, typed);
  const list = `the list of ${code(key)}`;
  if (place === undefined && headings.length > 0)
    throw new Mistake(at, `${list} has no column ${code(typed)}`, suggestHeading(typed, headings));
  if (second !== undefined)
    throw new Mistake(at, `${list} has two columns headed ${code(typed)}`, 'remove or rename one');
  const type = { kind: 'text', numeric: true, key: `${key}.${typed}` } as const;
  return { term, tree: ['column', ['get', key], key, typed], type };
}

/** The store counts places from stored answers alone. */
export function refuseColumns({ term, tree }: Typed): void {
  if (!operationsOf(tree).some(([name]) => name === 'column')) return;
  const fix = 'put the column in a `calculated` field, and name that';
  throw new Mistake(term.at, 'places cannot be counted by a column of a list', fix);
}

/** Someone who gives such an answer has nothing to choose, and a slip in the file is the likely cause. */
export function warnOfUnmatched(
  { column, rule }: Match,
  entry: OutlineField,
  { types }: Pick<Context, 'types'>,
  report: Report,
): void {
  const [operator, key, part] = Array.isArray(rule.tree) ? rule.tree : [];
  const parent = operator === 'get' && part === undefined ? findEntry(key as string, entry) : undefined;
  const type = parent && types.get(parent);
  // A condition may keep those people from the question.
  if (!type || entry.conditions.some((guard) => !parent.conditions.includes(guard))) return;
  const from = entry.field.optionsFrom!;
  const list = listOfRows({ ...from, label: undefined });
  const own = new Set(parent.field.options?.filter((option) => option.exclusive).map(({ value }) => value));
  const idle = ((type.item ?? type).values ?? []).filter(
    (value) => value !== 'other' && !own.has(value) && !list.offersAny([[column, [value]]]),
  );
  if (idle.length === 0) return;
  const more = idle.length > NAMED_VALUES ? ` or ${count(idle.length - NAMED_VALUES)} more` : '';
  const values = idle.slice(0, NAMED_VALUES).map(code).join(', ') + more;
  report.warn(
    report.placeOf(from, 'match'),
    `no row of ${code(from.file.name)} has ${values} under ${code(column)}, though ${code(parent.field.key)} offers that`,
    'add rows, or give this question a `when` that leaves those people out',
  );
}
