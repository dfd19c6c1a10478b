export interface Row {
  name: string;
  value: number;
  /** To the baseline, one for each round. Absent on the baseline itself. */
  ratios?: number[];
  /** The target for the median ratio. */
  atLeast?: number;
  /** The upper bound on the median ratio. */
  ratioAtMost?: number;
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

function meetsTarget({ value, ratios = [], atLeast, ratioAtMost, atMost = Infinity }: Row): boolean {
  return (
    value <= atMost &&
    (atLeast === undefined || median(ratios) >= atLeast) &&
    (ratioAtMost === undefined || median(ratios) <= ratioAtMost)
  );
}

/** Whole numbers from 100 up, and three significant digits below. */
function rounded(value: number): number {
  return Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3));
}

function toCells(row: Row): Record<string, number | string> {
  const { value, ratios, atLeast, ratioAtMost, atMost } = row;
  const outcome = meetsTarget(row) ? 'met' : 'MISSED';
  return {
    median: rounded(value),
    ...(ratios && {
      ratio: rounded(median(ratios)),
      range: `${rounded(Math.min(...ratios))} to ${rounded(Math.max(...ratios))}`,
    }),
    ...(atLeast !== undefined && { target: `at least ${atLeast}: ${outcome}` }),
    ...(ratioAtMost !== undefined && { target: `ratio at most ${ratioAtMost}: ${outcome}` }),
    ...(atMost !== undefined && { target: `at most ${atMost}: ${outcome}` }),
  };
}
