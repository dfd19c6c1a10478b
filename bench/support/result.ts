export interface Row {
  name: string;
  value: number;
  /** To the baseline, one for each round. Absent on the baseline itself. */
  ratios?: number[];
  /** The target for the median ratio. */
  atLeast?: number;
  /** The target for the value itself, where that is a count. */
  atMost?: number;
}

export interface Result {
  /** The unit and the method, in a sentence or two. */
  description: string;
  rows: Row[];
}

export type Measure = () => Promise<Result>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** Prints a result, and tells whether it met all of its targets. */
export function report(name: string, { description, rows }: Result): boolean {
  console.log(`\n${name}: ${description}`);
  console.table(Object.fromEntries(rows.map((row) => [row.name, toCells(row)])));
  return rows.every(meetsTarget);
}

function meetsTarget({ value, ratios = [], atLeast, atMost = Infinity }: Row): boolean {
  return value <= atMost && (atLeast === undefined || median(ratios) >= atLeast);
}

function toCells(row: Row): Record<string, number | string> {
  const { value, ratios, atLeast, atMost } = row;
  const outcome = meetsTarget(row) ? 'met' : 'MISSED';
  return {
    median: Math.round(value),
    ...(ratios && {
      ratio: Number(median(ratios).toFixed(2)),
      range: `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
    }),
    ...(atLeast !== undefined && { target: `at least ${atLeast}: ${outcome}` }),
    ...(atMost !== undefined && { target: `at most ${atMost}: ${outcome}` }),
  };
}
