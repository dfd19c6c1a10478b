/** `pulldata` and `instance()`. What they can find is written into the expression. */
import { LIMITS } from '../../../engine/limits.ts';
import { Untranslatable } from '../../expressions.ts';
import { columnName, type SheetRow } from '../workbook.ts';
import { choose } from './choose.ts';
import { equal, whereValue } from './comparisons.ts';
import type { Translate, XPathContext } from './context.ts';
import { asNumber, asText, truth } from './conversions.ts';
import {
  call,
  constant,
  COUNT,
  EMPTY,
  FALSE,
  join,
  listOf,
  numeral,
  TRUE,
  type Fragment,
} from './fragments.ts';
import { argsOf, bareName, conjuncts, pathsIn, type Path, type XPath } from './xpath.ts';

/** With more, the page's script would grow past what a phone should load. */
const MOST_LOOKUP_ROWS = 2000;
/** Room in one expression for the key, and for what stands around the lookup. */
const LOOKUP_LENGTH = LIMITS.expressionLength / 2;
const PUBLISHED = 'the rows that it looks up are now in the definition, which visitors can read';

function chunksOf(pairs: [string, string][]): [string, string][][] {
  const chunks: [string, string][][] = [];
  let size = Infinity;
  for (const pair of pairs) {
    if (size > LOOKUP_LENGTH) {
      chunks.push([]);
      size = 0;
    }
    chunks.at(-1)!.push(pair);
    size += pair.join().length + "'', '', ".length;
  }
  return chunks;
}

/** The result that goes with the value of `key`. The first pair for a value wins. */
export function lookUp(key: Fragment, pairs: [string, string][], context: XPathContext): Fragment {
  const text = asText(key);
  const results = new Map(pairs.toReversed());
  if (text.constant !== undefined) return constant(results.get(text.constant) ?? '');
  const keys = [...new Set(pairs.map(([value]) => value))];
  const found = keys.filter((value) => value && results.get(value) && text.values?.has(value) !== false);
  if (found.length > MOST_LOOKUP_ROWS)
    throw new Untranslatable(`it looks among more than ${MOST_LOOKUP_ROWS} rows`);
  const parts = chunksOf(found.map((value) => [value, results.get(value)!])).map((chunk) => {
    const [values, labels] = [0, 1].map((side) => listOf(chunk.map((pair) => constant(pair[side]!))));
    return call('lookup', [text, values!, labels!], 'text');
  });
  const mayBeDate = found.some((value) => /^\d{4}-\d\d-\d\d/.test(results.get(value)!));
  if (parts.length < 2) return parts[0] ? { ...parts[0], mayBeDate } : EMPTY;
  return call('concat', parts.map(context.setAside), 'text', { mayBeDate });
}

/** A row's cells, as a filter names them. A column that no row fills is empty. */
export function inRow({ cells }: SheetRow, context: XPathContext): XPathContext {
  return { ...context, column: (name) => constant(cells.get(columnName(name)) ?? '') };
}

function namesColumn(tree: XPath): boolean {
  return pathsIn(tree).some(bareName);
}

/** The two sides of `column = value`, where the value is the same for every row. */
export function matchOf(tree: XPath): [column: string, value: XPath] | undefined {
  const sides = argsOf(tree, '=');
  const [column] = sides.flatMap((side) => bareName(side) ?? []);
  const value = sides.find((side) => !namesColumn(side));
  return column && value ? [columnName(column), value] : undefined;
}

function cellsBy(table: string, keys: [string, Fragment][], wanted: string, context: XPathContext): Fragment {
  const cell = ({ cells }: SheetRow, name: string): string => cells.get(name) ?? '';
  const all = context.table(table);
  const columns = new Set(all.flatMap(({ cells }) => [...cells.keys()]));
  const column = columns.has(wanted) ? wanted : [...columns].find((each) => each.startsWith(`${wanted}::`));
  if (!column) {
    context.differs('a lookup reads a column that no row fills, so it is empty');
    return EMPTY;
  }
  if (column !== wanted)
    context.differs('a label that is looked up is in the first language only', 'content');
  const fixed = keys.filter(([, key]) => key.constant !== undefined);
  const open = keys.filter(([, key]) => key.constant === undefined);
  const rows = all.filter((row) =>
    fixed.every(([name, key]) => equal(constant(cell(row, name)), key) === TRUE),
  );
  const [first, second] = open;
  if (!first) return constant(rows[0] ? cell(rows[0], column) : '');
  const chosen = keys.length === 1 && context.columnOf(first[1], table, first[0], wanted);
  if (chosen) return chosen;
  context.differs(PUBLISHED, 'content');
  const bar = constant('|');
  const key = second
    ? call(
        'concat',
        open.flatMap(([, each]) => [bar, asText(each)]),
        'text',
      )
    : first[1];
  const keyOf = (row: SheetRow): string =>
    open.map(([name]) => (second ? '|' : '') + cell(row, name)).join('');
  return lookUp(
    key,
    rows.map((row) => [keyOf(row), cell(row, column)]),
    context,
  );
}

export function pullData(args: XPath[], context: XPathContext, translate: Translate): Fragment {
  // A missing file is the first thing to mend.
  if (args[0]?.is === 'literal') context.table(args[0].value);
  const [table, column, keyColumn, key] = args.map((arg) => translate(arg, context));
  if (!table?.constant || !column || !keyColumn?.constant || !key)
    throw new Untranslatable('`pulldata` needs its file and the column of its key in quotes');
  const [name, by] = [table.constant, columnName(keyColumn.constant)];
  const cells = (wanted: string): Fragment => cellsBy(name, [[by, key]], columnName(wanted), context);
  if (column.constant) return cells(column.constant);
  if (!column.values) throw new Untranslatable('`pulldata` needs to know which columns it may read');
  return [...column.values].reduce(
    (otherwise, wanted) =>
      choose(
        whereValue(column, (each) => each === wanted),
        cells(wanted),
        otherwise,
      ),
    EMPTY,
  );
}

function partsOf({ name, steps }: Path): { filters: XPath[]; column?: string } {
  const [root, item, column, more] = steps;
  if (root?.name !== 'root' || item?.name !== 'item' || more)
    throw new Untranslatable(`this path into \`${name}\` has no equivalent`);
  return { filters: item.filters.flatMap(conjuncts), column: column && columnName(column.name) };
}

/** Each row that may pass the filters of a path, with the condition on which it does. */
function passing(path: Path, context: XPathContext, translate: Translate): [SheetRow, Fragment][] {
  const { filters } = partsOf(path);
  const rows = context.table(path.name);
  if (rows.length > MOST_LOOKUP_ROWS) throw new Untranslatable(`it tests more than ${MOST_LOOKUP_ROWS} rows`);
  context.differs(PUBLISHED, 'content');
  const testOf = (row: SheetRow): Fragment =>
    join('and', ...filters.map((filter) => truth(translate(filter, inRow(row, context)))));
  return rows.map((row): [SheetRow, Fragment] => [row, testOf(row)]).filter(([, test]) => test !== FALSE);
}

/** `instance('towns')/root/item[name = ${town}]/people`. */
export function fromTable(path: Path, context: XPathContext, translate: Translate): Fragment {
  // The Community Health Toolkit hands a form what its app knows in these.
  if (/^(contact-summary|user-contact-summary)$/.test(path.name) && path.steps.length > 0)
    return context.fromLink(path.steps.map(({ name }) => name).join('_'));
  const { filters, column } = partsOf(path);
  if (!column) return truth(countRows(path, context, translate));
  const matches = filters.map(matchOf);
  if (matches.every((match) => !!match)) {
    const keys = matches.map(([name, value]): [string, Fragment] => [name, translate(value, context)]);
    return cellsBy(path.name, keys, column, context);
  }
  return passing(path, context, translate).reduceRight((otherwise, [{ cells }, test], place) => {
    const rest = context.isSplit && place % 10 === 9 ? context.setAside(otherwise) : otherwise;
    return choose(test, constant(cells.get(column) ?? ''), rest);
  }, EMPTY);
}

export function countRows(path: Path, context: XPathContext, translate: Translate): Fragment {
  const { filters } = partsOf(path);
  const match = filters.length === 1 ? matchOf(filters[0]!) : undefined;
  if (!match) {
    const tests = passing(path, context, translate).map(([, test]) => test);
    return tests.every((test) => test === TRUE) ? numeral(tests.length) : call('sum', tests, 'number', COUNT);
  }
  context.differs(PUBLISHED, 'content');
  const groups = Map.groupBy(context.table(path.name), ({ cells }) => cells.get(match[0]) ?? '');
  const sizes = [...groups].map(([value, rows]): [string, string] => [value, String(rows.length)]);
  return call('sum', [asNumber(lookUp(translate(match[1], context), sizes, context))], 'number', COUNT);
}
