import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Db } from './db.ts';

const reusedIds = new WeakSet<CompiledQuery['queryId']>();

/** Runs a query with `parameters` as its values. `build` makes it, and must bind just those, in that order. */
export type ReusedQuery = <Row>(
  db: Db,
  parameters: unknown[],
  build: () => Compilable<Row>,
) => Promise<QueryResult<Row>>;

/**
 * For a query that every commit makes. Building it costs more than running it, so that is done once for
 * each dialect and number of parameters.
 */
export function reusedQuery(): ReusedQuery {
  const byDialect = new WeakMap<object, CompiledQuery[]>();
  return (db, parameters, build) => {
    const { adapter } = db.getExecutor();
    const byLength = byDialect.get(adapter) ?? [];
    byDialect.set(adapter, byLength);
    const query = byLength[parameters.length] ?? build().compile();
    byLength[parameters.length] = query;
    reusedIds.add(query.queryId);
    return db.executeQuery({ ...query, parameters });
  };
}

/** The name under which a database may keep a reused query prepared. */
export function statementName({ queryId }: CompiledQuery): string | undefined {
  return reusedIds.has(queryId) ? queryId.queryId : undefined;
}
