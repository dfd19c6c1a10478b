/** The columns and the order that an address asks for. */
import { fieldsOf } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { hasOutcomes } from '../../results/outcomes.ts';
import type { TableColumn } from '../../results/table/column.ts';
import { chooseColumns, columnsOf } from '../../results/table/columns.ts';
import { parseSort, type Sort } from '../../results/table/sort.ts';
import type { FormVisit } from '../route.ts';

export interface Layout {
  all: TableColumn[];
  shown: TableColumn[];
  /** Without one, the newest is first. */
  sort?: Sort;
}

const USUAL_QUESTIONS = 12;

function usualColumns({ form: { definition } }: FormVisit, all: TableColumn[]): TableColumn[] {
  const telling = fieldsOf(definition).filter((field) => traitsOf(field).excerpt !== 'untelling');
  const keys = new Set(telling.map(({ key }) => key));
  const questions = all.filter(
    ({ question }) => question?.isCurrent && !question.isWithinRepeat && keys.has(question.key),
  );
  return [
    ...chooseColumns(all, 'submittedAt'),
    ...questions.slice(0, USUAL_QUESTIONS),
    ...chooseColumns(all, hasOutcomes(definition) ? 'status,outcome' : 'status'),
  ];
}

export async function layoutOf(visit: FormVisit): Promise<Layout> {
  const { services, form, query } = visit;
  const all = await columnsOf(services.store, form);
  const chosen = chooseColumns(all, query.columns ?? '');
  const shown = chosen.length > 0 ? chosen : usualColumns(visit, all);
  const sort = parseSort(all, query.sort, form.definition.locales[0]!);
  // An order that no column on the screen explains would look like a fault.
  return { all, shown: sort && !shown.includes(sort.column) ? [...shown, sort.column] : shown, sort };
}
