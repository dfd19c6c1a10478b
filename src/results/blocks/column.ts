/** Each different value once, and a small number for each row. So most work is done once a value, not once a row. */
export interface Column<Value> {
  /** Row `r` has `values[codes[r]]`. */
  codes: Uint8Array | Uint16Array;
  values: Value[];
}

/** Positions in a block, ascending. */
export type Rows = Uint16Array;

export function allRows(size: number): Rows {
  const rows = new Uint16Array(size);
  for (let row = 0; row < size; row++) rows[row] = row;
  return rows;
}

export function valueAt<Value>({ codes, values }: Column<Value>, row: number): Value {
  return values[codes[row]!]!;
}

export function timesByCode({ codes, values }: Column<unknown>, rows: Rows): Uint16Array {
  const times = new Uint16Array(values.length);
  if (values.length === 1) return times.fill(rows.length);
  for (let at = 0; at < rows.length; at++) times[codes[rows[at]!]!]!++;
  return times;
}

/** Visits each value that some of the rows have. */
export function eachValue<Value>(
  column: Column<Value>,
  rows: Rows,
  visit: (value: Value, times: number) => void,
): void {
  const times = timesByCode(column, rows);
  const { values } = column;
  for (let code = 0; code < times.length; code++) if (times[code]! > 0) visit(values[code]!, times[code]!);
}

/** The rows whose value passes. */
export function rowsWhere<Value>(
  { codes, values }: Column<Value>,
  rows: Rows,
  passes: (value: Value) => boolean,
): Rows {
  const verdicts = values.map(passes);
  return verdicts.every(Boolean) ? rows : rows.filter((row) => verdicts[codes[row]!]);
}

/** A row is in each group of its value: none, one or several. `groupsOf` is asked only about values that the rows have. */
export function partition<Value, Group>(
  { codes, values }: Column<Value>,
  rows: Rows,
  groupsOf: (value: Value) => Group[],
): Map<Group, Rows> {
  if (values.length === 1 && rows.length > 0)
    return new Map(groupsOf(values[0]!).map((group) => [group, rows]));
  const members = new Map<Group, number[]>();
  const listOf = (group: Group): number[] => members.get(group) ?? members.set(group, []).get(group)!;
  const listsByCode = new Array<number[][] | undefined>(values.length);
  for (const row of rows) {
    const code = codes[row]!;
    listsByCode[code] ??= [...new Set(groupsOf(values[code]!))].map(listOf);
    for (const list of listsByCode[code]) list.push(row);
  }
  return new Map(members.entries().map(([group, list]) => [group, Uint16Array.from(list)]));
}

/** The rows that pass a test which reads only these columns. It is asked once for each combination of their values. */
export function rowsPassing(columns: Column<unknown>[], rows: Rows, passes: (row: number) => boolean): Rows {
  const combinations = new Uint16Array(rows.length);
  for (const { codes, values } of columns.filter((column) => column.values.length > 1)) {
    const numbers = new Map<number, number>();
    for (let at = 0; at < rows.length; at++) {
      const pair = combinations[at]! * values.length + codes[rows[at]!]!;
      combinations[at] = numbers.get(pair) ?? numbers.set(pair, numbers.size).size - 1;
    }
  }
  const verdicts = new Array<boolean | undefined>(rows.length);
  return rows.filter((row, at) => (verdicts[combinations[at]!] ??= passes(row)));
}
