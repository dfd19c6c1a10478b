import { startPostgres } from '../../tests/support/postgres.ts';
import { atCommit } from '../support/earlier.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { pagePost, serveFixture, storeOnDisk } from '../support/submit.ts';

/** The last commit whose store had no index for results. */
const BEFORE = '5237dc9';

export default async function measureIndexCost(): Promise<Result> {
  const before = await atCommit(BEFORE);
  const postgres = await startPostgres();
  const { sqliteBefore, sqliteNow, postgresBefore, postgresNow } = await interleave({
    sqliteBefore: before.pagePost(await before.serveFixture(storeOnDisk())),
    sqliteNow: pagePost(await serveFixture(storeOnDisk())),
    postgresBefore: before.pagePost(await before.serveFixture(await postgres.createDatabase())),
    postgresNow: pagePost(await serveFixture(await postgres.createDatabase())),
  });
  return {
    description: `${METHOD}\nEach ratio is to the row above it.`,
    rows: [
      rateOf(`SQLite, at ${BEFORE}`, sqliteBefore),
      { ...compare('SQLite, with the index', sqliteNow, sqliteBefore), atLeast: 0.85 },
      rateOf(`PostgreSQL, at ${BEFORE}`, postgresBefore),
      compare('PostgreSQL, with the index', postgresNow, postgresBefore),
    ],
  };
}
