/** The state of a form's places, as a test gives it. */
import type { FormTest } from '../definition/tests.ts';
import { claimsOf, type PlaceRules, type Pool } from '../engine/claims.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { code } from '../syntax/phrases.ts';
import { emptyRoom, poolName, type Room } from './rehearse.ts';

/** The key of the test that failed, and how. */
export type Miss = [key: keyof FormTest, message: string];

/** Each answer by the name of its field, such as `guests.slot`. */
function leavesOf(answers: unknown, prefix = ''): [name: string, value: string][] {
  return Object.entries(isRecord(answers) ? answers : {}).flatMap(([key, answer]) =>
    listOf(answer).flatMap((each): [string, string][] =>
      isRecord(each) ? leavesOf(each, `${prefix}${key}.`) : [[prefix + key, each as string]],
    ),
  );
}

/** With a miss for each thing that the test calls full or taken, and that the form does not count. */
export function situationOf(test: FormTest, rules: PlaceRules | undefined): { room: Room; misses: Miss[] } {
  const { full = {}, placesLeft, taken } = test;
  const usual = emptyRoom(rules);
  const left = new Map<string, number>();
  const misses: Miss[] = [];

  function leave(places: number, pool: Pool, miss: Miss): void {
    if (usual(pool) === Infinity) misses.push(miss);
    left.set(poolName(pool), places);
  }

  if (placesLeft !== undefined)
    leave(placesLeft, { kind: 'form' }, ['placesLeft', 'the form has no `limit`']);
  if (full.limit) leave(0, { kind: 'form' }, ['full', 'the form has no `limit`']);
  for (const name of full.quotas ?? [])
    leave(0, { kind: 'quota', name }, ['full', `there is no quota ${code(name)}`]);
  for (const [name, value] of leavesOf(full.options))
    leave(0, { kind: 'option', name, value }, [
      'full',
      `${code(name)} has no option ${code(value)} with a \`capacity\``,
    ]);

  const given = rules && isRecord(taken) ? claimsOf(rules.claims, taken, 0) : [];
  const unique = given.filter(({ kind }) => kind === 'unique');
  for (const pool of unique) left.set(poolName(pool), 0);
  for (const [name] of leavesOf(taken))
    if (!unique.some((pool) => pool.name === name))
      misses.push(['taken', `${code(name)} is not a \`unique\` field`]);
  return { room: (pool) => left.get(poolName(pool)) ?? usual(pool), misses };
}
