import { parse, stringify } from 'yaml';
import { readDefinition } from '../../src/definition/read.ts';
import { openStore } from '../../src/store/open.ts';
import { startPostgres } from '../../tests/support/postgres.ts';
import { FRESH } from '../support/load.ts';
import { compare, interleave, METHOD, rateOf } from '../support/rates.ts';
import type { Result, Row } from '../support/result.ts';
import {
  ANSWERS,
  fillStore,
  HANDLE,
  killAndCount,
  pagePost,
  serveFixture,
  SOURCE,
  storeOnDisk,
} from '../support/submit.ts';
import type { Survey } from '../support/surveys.ts';

const ROWS = 100_000;
/** So many that no post is refused. */
const CAPACITY = 100_000_000;

/** The fixture, with a `unique` address and a `capacity` on each option of one question. */
function withPlaces(): string {
  const { fields, ...form }: Survey = parse(SOURCE);
  const changed = fields.map((field) => ({
    ...field,
    ...(field.key === 'email' && { unique: true }),
    ...(field.key === 'freq' && { options: field.options!.map((value) => ({ value, capacity: CAPACITY })) }),
  }));
  return stringify({ ...form, fields: changed });
}

/** In milliseconds. The version that first has these keys counts all that is stored. */
async function timeRecount(databaseUrl: string, source: string): Promise<number> {
  const store = await openStore(databaseUrl);
  const { definition } = readDefinition(source, `${HANDLE}.yaml`);
  await store.ping();
  const start = performance.now();
  await store.saveVersions([definition!]);
  const took = performance.now() - start;
  await store.close();
  return took;
}

async function onEngine(engine: string, newStore: () => string | Promise<string>): Promise<Row[]> {
  const source = withPlaces();
  const filled = async (): Promise<string> =>
    fillStore(await newStore(), ROWS, (row) => ({ ...ANSWERS, email: `person-${row}@example.org` }));
  const withRows = await filled();
  const recount = await timeRecount(withRows, source);
  const plainServer = await serveFixture(await filled());
  const placesServer = await serveFixture(withRows, source, 'bench-places');
  const answers = { ...ANSWERS, email: `p${FRESH}.x@example.org` };
  const { plain, places } = await interleave({
    plain: pagePost(plainServer, SOURCE, answers),
    places: pagePost(placesServer, source, answers),
  });
  await killAndCount(plainServer, plain, ROWS);
  await killAndCount(placesServer, places, ROWS);
  return [
    rateOf(`${engine}, a plain form`, plain),
    { ...compare(`${engine}, with capacity and unique`, places, plain), atLeast: 0.7 },
    { name: `${engine}, counting the rows anew, in ms`, value: recount },
  ];
}

export default async function measurePlaces(): Promise<Result> {
  const postgres = await startPostgres();
  return {
    description: `${METHOD}\nEach store begins with ${ROWS.toLocaleString('en')} rows, and each post has a new address.`,
    rows: [
      ...(await onEngine('SQLite', storeOnDisk)),
      ...(await onEngine('PostgreSQL', () => postgres.createDatabase())),
    ],
  };
}
