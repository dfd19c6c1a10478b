import { startPostgres } from '../../tests/support/postgres.ts';
import { startBareServer } from '../support/bare.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result } from '../support/result.ts';
import { apiPost, killAndCount, pagePost, serveFixture, storeOnDisk } from '../support/submit.ts';

export default async function measureSubmissions(): Promise<Result> {
  const onSqlite = await serveFixture(storeOnDisk());
  const onPostgres = await serveFixture((await startPostgres()).url);
  const { bare, sqlite, sqliteApi, postgres, postgresApi } = await interleave({
    bare: pagePost(await startBareServer()),
    sqlite: pagePost(onSqlite),
    sqliteApi: apiPost(onSqlite),
    postgres: pagePost(onPostgres),
    postgresApi: apiPost(onPostgres),
  });
  const stored =
    (await killAndCount(onSqlite, [...sqlite, ...sqliteApi])) +
    (await killAndCount(onPostgres, [...postgres, ...postgresApi]));
  return {
    description: `${METHOD}\nAfter kill -9 the stores held all ${stored} acknowledged submissions.`,
    rows: [
      rateOf('bare node:http', bare),
      { ...compare('SQLite, the page’s post', sqlite, bare), atLeast: 0.3 },
      compare('SQLite, the API with a random key', sqliteApi, bare),
      compare('PostgreSQL, the page’s post', postgres, bare),
      compare('PostgreSQL, the API with a random key', postgresApi, bare),
    ],
  };
}
