/** A destination's `where`. */
import { LRUCache } from 'lru-cache';
import type { Definition } from '../engine/form.ts';
import { Refusal } from '../errors/refusal.ts';
import { parseFilter } from '../results/filter.ts';
import { compileWhere, type Where } from '../results/where/compile.ts';
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { getVersion, listVersionNames } from '../store/forms/versions.ts';

/** Not for long, because a `Where` has its own day for `today()`. */
const compiled = new LRUCache<string, { where?: Where }>({ max: 500, ttl: 60_000 });

function orFault(versions: Definition[], source: string): Where | Refusal {
  try {
    return compileWhere(versions, source);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Why the condition does not fit this version, if it does not. */
export function conditionFault(definition: Definition, source: string): string | undefined {
  const where = orFault([definition], source);
  if (!(where instanceof Refusal)) return undefined;
  // A destination has no other filter to point to.
  return where.message
    .replace(/^The filter “where”/, 'The condition')
    .replace(/ (To [^.]*, u|U)se the filters? “[^.]*\.$/, '');
}

/** As it is stored: null where it is blank. It must fit the live version, since that is what people will answer. */
export function parseCondition(live: Definition, typed: string): string | null {
  const { where } = parseFilter({ where: typed });
  const fault = where && conditionFault(live, where);
  if (fault) throw new Refusal(400, fault);
  return where ?? null;
}

/**
 * Gives the test for a version's submissions, or nothing where the form has changed so that nobody can tell. An
 * earlier version that lacks a question of the live one has left it unanswered.
 */
export async function conditionReader(
  db: Db,
  form: FormId,
  source: string,
): Promise<(version: string) => Promise<Where | undefined>> {
  const [live] = await listVersionNames(db, form);
  return async (version) => {
    const key = JSON.stringify([form, live, version, source]);
    const known = compiled.get(key);
    if (known) return known.where;
    const own = (await getVersion(db, form, version))!;
    let result = orFault([own], source);
    if (result instanceof Refusal && version !== live) {
      const latest = (await getVersion(db, form, live!))!;
      if (!conditionFault(latest, source)) result = orFault([latest, own], source);
    }
    const where = result instanceof Refusal ? undefined : result;
    compiled.set(key, { where });
    return where;
  };
}
