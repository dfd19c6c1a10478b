import { median, type Row } from './result.ts';

/** Runs each job in turn, round after round, and leaves out a first round that warms up. */
export async function inRounds<Value>(
  rounds: number,
  jobs: Record<string, () => Value | Promise<Value>>,
): Promise<Record<string, Value[]>> {
  const results: Record<string, Value[]> = {};
  for (let round = 0; round <= rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const value = await job();
      if (round > 0) (results[name] ??= []).push(value);
    }
  }
  return results;
}

/** Each ratio is to the baseline's value in the same round. */
export function rowOf(name: string, values: number[], baseline?: number[]): Row {
  return { name, value: median(values), ratios: baseline?.map((base, round) => values[round]! / base) };
}
