import { indexed } from './indexed.ts';
import { runLoad, type Load, type LoadResult } from './load.ts';
import type { Row } from './result.ts';
import { rowOf } from './rounds.ts';

export const CONNECTIONS = 64;
const ROUNDS = 5;
const SECONDS = 2;
/** V8 is still compiling the server's code for the first few seconds. */
const WARM_UP_SECONDS = 6;

export const METHOD = `requests a second from wrk at ${CONNECTIONS} connections, in ${ROUNDS} interleaved rounds of ${SECONDS} s.`;

export interface Target extends Pick<Load, 'port' | 'request' | 'keys' | 'isRefused'> {
  /** Its server indexes this store after a round, which must not take a core from the next target. */
  databaseUrl?: string;
}

/** Loads each target in turn, round after round. The first result of each is its warm-up. */
export async function interleave<Name extends string>(
  targets: Record<Name, Target>,
): Promise<Record<Name, LoadResult[]>> {
  const results = {} as Record<Name, LoadResult[]>;
  for (let round = 0; round <= ROUNDS; round++) {
    for (const name in targets) {
      const seconds = round === 0 ? WARM_UP_SECONDS : SECONDS;
      const result = await runLoad({ ...targets[name], connections: CONNECTIONS, seconds });
      (results[name] ??= []).push(result);
      if (targets[name].databaseUrl) await indexed(targets[name].databaseUrl);
    }
  }
  return results;
}

export function rateOf(name: string, results: LoadResult[]): Row {
  return rowOf(name, rates(results));
}

export function compare(name: string, results: LoadResult[], baseline: LoadResult[]): Row {
  return rowOf(name, rates(results), rates(baseline));
}

function rates(results: LoadResult[]): number[] {
  return results.slice(1).map(({ perSecond }) => perSecond);
}
