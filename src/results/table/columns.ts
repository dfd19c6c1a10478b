/** The columns that a form offers, and the ones that an address or a tool's call names. */
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Store } from '../../store/store.ts';
import type { TableColumn } from './column.ts';
import { FACT_COLUMNS } from './fact-columns.ts';
import { questionColumns } from './question-columns.ts';
import { versionsLiveFirst } from '../where/versions.ts';

export const MOST_COLUMNS = 100;
const MOST_NAMED = 40;

/** The facts, then the questions of every version. As in an export, a question called `status` is `answers.status`. */
export async function columnsOf(
  store: Store,
  form: Pick<OwnedForm, 'id' | 'definition'>,
): Promise<TableColumn[]> {
  const questions = questionColumns(await versionsLiveFirst(store.db, form)).map((column) => {
    const isTaken = FACT_COLUMNS.some(({ name }) => name === column.name) || /^answers\./.test(column.name);
    return isTaken ? { ...column, name: `answers.${column.name}` } : column;
  });
  return [...FACT_COLUMNS, ...questions];
}

/** A matrix's name stands for all of its rows. */
export function columnsNamed(all: TableColumn[], given: string): TableColumn[] {
  const name = given.trim().normalize();
  const tests: ((column: TableColumn) => boolean)[] = [
    (column) => column.name === name,
    (column) => column.name.toLowerCase() === name.toLowerCase(),
    (column) => column.question?.part.toLowerCase() === name.toLowerCase(),
  ];
  return tests.map((test) => all.filter(test)).find((found) => found.length > 0) ?? [];
}

export function noSuchColumn(all: TableColumn[], given: string): Refusal {
  const names = all.slice(0, MOST_NAMED).map(({ name }) => name);
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return new Refusal(
    400,
    `This form has no column “${given.trim().slice(0, 100)}”. It has ${names.join(', ')}${more}.`,
  );
}

/** Names with commas between, in the order to show. */
export function chooseColumns(all: TableColumn[], given: string): TableColumn[] {
  const pieces = given.split(',');
  const withCommas = all.filter(({ name }) => name.includes(','));
  const chosen = new Set<TableColumn>();
  for (let at = 0; at < pieces.length; at++) {
    if (!pieces[at]!.trim()) continue;
    // The row of a matrix may have commas of its own.
    const spanned = ({ name }: TableColumn): string[] => pieces.slice(at, at + name.split(',').length);
    const [whole] = withCommas
      .filter((column) => spanned(column).join(',').trim() === column.name)
      .sort((a, b) => b.name.length - a.name.length);
    const found = whole ? [whole] : columnsNamed(all, pieces[at]!);
    if (found.length === 0) throw noSuchColumn(all, pieces[at]!);
    if (whole) at += spanned(whole).length - 1;
    for (const column of found) chosen.add(column);
    if (chosen.size > MOST_COLUMNS) throw new Refusal(400, `Choose ${MOST_COLUMNS} columns at most.`);
  }
  return [...chosen];
}
