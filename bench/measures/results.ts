import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sqlitePath } from '../../src/store/sqlite/path.ts';
import { startStudio, type Studio, type Visitor } from '../../tests/studio/support.ts';
import { temporaryDirectory } from '../../tests/support/files.ts';
import { startPostgres } from '../../tests/support/postgres.ts';
import { ROOT, runOrThrow } from '../../tests/support/process.ts';
import { CLI } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { indexed } from '../support/indexed.ts';
import type { Result, Row } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';
import { ANSWERS, HANDLE, SOURCE, storeOnDisk } from '../support/submit.ts';

const ROWS = Number(process.env.ASKWELL_BENCH_ROWS?.split(',').at(-1) ?? 1_000_000);
const ROUNDS = 5;

interface Page {
  name: string;
  path: string;
  query?: Record<string, string>;
  /** So that an error page or a wrong count is never timed. */
  shows: (total: number) => string;
  ratioAtMost?: number;
}

const theTotal = (total: number): string => total.toLocaleString('en');
const aQuestion = (): string => 'How satisfied are you overall?';
const noMatch = (): string => 'No submissions match';

const PAGES: Page[] = [
  { name: 'summary', path: '/summary', shows: theTotal, ratioAtMost: 0.1 },
  // Every row has "sample", so this is a near miss in each of them.
  { name: 'search with no match', path: '', query: { search: 'samples' }, shows: noMatch, ratioAtMost: 0.05 },
  { name: 'the same, one character', path: '', query: { search: '茶' }, shows: noMatch, ratioAtMost: 0.05 },
  { name: 'search for one person', path: '', query: { search: 'sample4321@' }, shows: () => '<mark>' },
  {
    name: 'summary with a where',
    path: '/summary',
    query: { where: 'sat <= 2 and answered(comments)' },
    shows: aQuestion,
    ratioAtMost: 1,
  },
  {
    name: 'summary split by a choice',
    path: '/summary',
    query: { by: 'job' },
    shows: theTotal,
    ratioAtMost: 1,
  },
  {
    name: 'summary split by week',
    path: '/summary',
    query: { by: '@week' },
    shows: theTotal,
    ratioAtMost: 1,
  },
  {
    name: 'table sorted by a text',
    path: '',
    query: { view: 'table', sort: 'city' },
    shows: () => 'aria-sort',
  },
];

async function milliseconds(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The same answers in a table that has nothing else, read and parsed on this thread. */
function floorOf(storePath: string): () => void {
  const plain = new DatabaseSync(join(temporaryDirectory(join(ROOT, '.cache')), 'plain.db'));
  plain.prepare('attach ? as store').run(storePath);
  plain.exec('create table responses as select answers from store.submissions; detach store');
  const scan = plain.prepare('select answers from responses');
  return () => {
    for (const { answers } of scan.iterate()) JSON.parse(answers as string);
  };
}

/** Each page is asked for right after a new submission. */
function jobsFor(engine: string, studio: Studio, owner: Visitor): [string, () => Promise<number>][] {
  let total = ROWS;
  return PAGES.map(({ name, path, query, shows }) => [
    `${engine}, ${name}`,
    async () => {
      await studio.submit(HANDLE, ANSWERS);
      total += 1;
      const url = `/studio/w/default/forms/${HANDLE}${path}?${new URLSearchParams(query)}`;
      let html = '';
      const time = await milliseconds(async () => (html = await (await owner.fetch(url)).text()));
      if (!html.includes(shows(total))) throw new Error(`${url} does not show “${shows(total)}”.`);
      return time;
    },
  ]);
}

export default async function measureResults(): Promise<Result> {
  const site = await buildSite({ name: 'bench', files: { [`content/surveys/${HANDLE}.yaml`]: SOURCE } });
  const urls = { SQLite: storeOnDisk(), PostgreSQL: (await startPostgres()).url };
  const context = { cwd: site.dir, env: { ASKWELL_DATABASE_URL: urls.SQLite } };
  await runOrThrow(process.execPath, [CLI, 'seed', HANDLE, '--count', String(ROWS)], context);
  await runOrThrow(process.execPath, [CLI, 'migrate', '--to', urls.PostgreSQL], context);
  const floor = floorOf(sqlitePath(urls.SQLite)!);

  const jobs = { floor: () => milliseconds(floor) };
  const indexing: Row[] = [];
  for (const [engine, databaseUrl] of Object.entries(urls)) {
    const studio = await startStudio({ site, databaseUrl });
    const time = await milliseconds(() => indexed(databaseUrl));
    indexing.push({ name: `${engine}, indexed after the start (s)`, value: time / 1000 });
    Object.assign(jobs, Object.fromEntries(jobsFor(engine, studio, await studio.signIn('owner'))));
  }
  const times = await inRounds(ROUNDS, jobs);
  const rows = Object.keys(urls).flatMap((engine) =>
    PAGES.map(({ name, ratioAtMost }) => ({
      ...rowOf(`${engine}, ${name}`, times[`${engine}, ${name}`]!, times.floor),
      ratioAtMost: engine === 'SQLite' ? ratioAtMost : undefined,
    })),
  );
  return {
    description: `milliseconds for a Studio page at ${theTotal(ROWS)} rows, in ${ROUNDS} interleaved rounds.`,
    rows: [rowOf('one scan of a plain table', times.floor!), ...rows, ...indexing],
  };
}
