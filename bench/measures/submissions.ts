import { startPostgres } from '../../tests/support/postgres.ts';
import { startBareServer } from '../support/bare.ts';
import { compare, generatorNote, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { killAndCount, serveFixture, storeOnDisk, submitting } from '../support/submit.ts';

export default async function measureSubmissions(): Promise<Result> {
  const onSqlite = await serveFixture(storeOnDisk());
  const onPostgres = await serveFixture((await startPostgres()).url);
  const { bare, sqlite, sqliteKeyed, postgres, postgresKeyed } = await interleave({
    bare: submitting(await startBareServer()),
    sqlite: submitting(onSqlite),
    sqliteKeyed: submitting(onSqlite, { withKey: true }),
    postgres: submitting(onPostgres),
    postgresKeyed: submitting(onPostgres, { withKey: true }),
  });
  const stored =
    (await killAndCount(onSqlite, [...sqlite, ...sqliteKeyed])) +
    (await killAndCount(onPostgres, [...postgres, ...postgresKeyed]));
  return {
    description: `${METHOD}\nAfter kill -9 the stores held all ${stored} acknowledged submissions. ${generatorNote(bare)}`,
    rows: [
      rateOf('bare node:http', bare),
      { ...compare('SQLite', sqlite, bare), atLeast: 0.65 },
      compare('SQLite, Idempotency-Key', sqliteKeyed, bare),
      { ...compare('PostgreSQL', postgres, bare), atLeast: 0.3 },
      compare('PostgreSQL, Idempotency-Key', postgresKeyed, bare),
    ],
  };
}
