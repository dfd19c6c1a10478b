import { devNull } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { startStudio, type Studio, type Visitor } from '../../tests/studio/support.ts';
import { runOrThrow } from '../../tests/support/process.ts';
import { CLI } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { indexed } from '../support/indexed.ts';
import { median, type Result, type Row } from '../support/result.ts';
import { inRounds, rowOf } from '../support/rounds.ts';
import { ANSWERS, HANDLE, readFixture, storeOnDisk } from '../support/submit.ts';

const [SMALL = 0, LARGE = 0] = (process.env.ASKWELL_BENCH_ROWS ?? '100000,1000000').split(',').map(Number);
const ROUNDS = 5;
const PAGES = 40;
const PROBE_MS = 2000;
const FORM = `/studio/w/default/forms/${HANDLE}`;

/** Sampled, because the system's own peak starts from the size of the parent process. */
const REPORT_PEAK = `data:text/javascript,let peak = 0;
  setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10).unref();
  process.on('exit', () => console.error('peak', peak));`;

const COMMANDS = {
  'CSV export': ['export', HANDLE, '--format', 'csv', '--out', devNull],
  'split summary': ['summary', HANDLE, '--by', 'job'],
};

interface Filled {
  rows: number;
  studio: Studio;
  owner: Visitor;
}

export default async function measureStudio(): Promise<Result> {
  if (!(SMALL > 0 && LARGE > SMALL))
    throw new Error('ASKWELL_BENCH_ROWS takes two sizes, such as 10000,100000.');
  const files = { [`content/surveys/${HANDLE}.yaml`]: readFixture(`${HANDLE}.yaml`) };
  const site = await buildSite({ name: 'bench', files });
  const stores = [await fill(site, SMALL), await fill(site, LARGE)] as const;
  const [small, large] = stores.map(({ rows }) => `${rows.toLocaleString('en')} rows`);

  const { smallPages, largePages } = await inRounds(ROUNDS, {
    smallPages: () => timeInbox(stores[0]),
    largePages: () => timeInbox(stores[1]),
  });
  const peaks: Row[] = [];
  for (const [name, args] of Object.entries(COMMANDS)) {
    const [smallPeak, largePeak] = [await peakOf(stores[0], args), await peakOf(stores[1], args)];
    peaks.push(
      { name: `${name}'s peak, ${small} (MB)`, value: smallPeak },
      { ...rowOf(`${name}'s peak, ${large} (MB)`, [largePeak], [smallPeak]), ratioAtMost: 1.5 },
    );
  }
  const { idle, summary, csv } = await inRounds(ROUNDS, {
    idle: () => probe(stores[1]),
    summary: () => probeDuring(stores[1], '/summary'),
    csv: () => probeDuring(stores[1], '/export/csv'),
  });
  await stores[1].studio.store.db.deleteFrom('blocks').execute();
  while (!(await stores[1].studio.store.db.selectFrom('blocks').select('id').executeTakeFirst()))
    await sleep(100);
  const { indexing } = await inRounds(ROUNDS, { indexing: () => probe(stores[1]) });
  const latencies = (name: string, share: number): Row[] => {
    const at = (rounds: number[][]): number[] => rounds.map((times) => quantile(times, share));
    return [
      { name: `submission, ${name}, idle (µs)`, value: median(at(idle!)) },
      rowOf(`submission, ${name}, during a summary (µs)`, at(summary!), at(idle!)),
      rowOf(`submission, ${name}, during an export (µs)`, at(csv!), at(idle!)),
      rowOf(`submission, ${name}, while it is indexed (µs)`, at(indexing!), at(idle!)),
    ];
  };
  const inbox = rowOf(`inbox page, ${large} (µs)`, largePages!, smallPages!);
  return {
    description: `${ROUNDS} interleaved rounds. Submissions go one at a time to the store of ${large}.`,
    rows: [
      { name: `inbox page, ${small} (µs)`, value: median(smallPages!) },
      { ...inbox, ratioAtMost: 1.5 },
      ...peaks,
      ...latencies('median', 0.5),
      ...latencies('99th percentile', 0.99),
    ],
  };
}

async function fill(site: { dir: string }, rows: number): Promise<Filled> {
  const databaseUrl = storeOnDisk();
  const context = { cwd: site.dir, env: { ASKWELL_DATABASE_URL: databaseUrl } };
  await runOrThrow(process.execPath, [CLI, 'seed', HANDLE, '--count', String(rows)], context);
  const studio = await startStudio({ site, databaseUrl, env: { ASKWELL_RATE_LIMIT: 'off' } });
  await indexed(databaseUrl);
  return { rows, studio, owner: await studio.signIn('owner') };
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]!;
}

async function microseconds(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) * 1000;
}

async function download({ owner }: Filled, path: string, signal?: AbortSignal): Promise<void> {
  const response = await owner.fetch(FORM + path, { signal });
  if (response.status !== 200) throw new Error(`${FORM}${path} answered ${response.status}.`);
  await response.body!.pipeTo(new WritableStream());
}

async function timeInbox(store: Filled): Promise<number> {
  const times: number[] = [];
  while (times.length < PAGES) times.push(await microseconds(() => download(store, '')));
  return median(times);
}

async function peakOf({ studio }: Filled, args: string[]): Promise<number> {
  const { stderr } = await runOrThrow(process.execPath, ['--import', REPORT_PEAK, CLI, ...args], {
    env: { ASKWELL_DATABASE_URL: studio.databaseUrl },
  });
  return Math.max(...stderr.match(/(?<=^peak )\d+$/gm)!.map(Number)) / 1e6;
}

async function probe({ studio }: Filled): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + PROBE_MS; performance.now() < end;) {
    times.push(await microseconds(() => studio.submit(HANDLE, ANSWERS)));
    await sleep(2);
  }
  return times;
}

/** The job starts again if it ends early, and is cancelled when the probe is over. */
async function probeDuring(store: Filled, path: string): Promise<number[]> {
  const stop = new AbortController();
  async function keepBusy(): Promise<void> {
    try {
      for (;;) await download(store, path, stop.signal);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    }
  }
  const [times] = await Promise.all([probe(store).finally(() => stop.abort()), keepBusy()]);
  // Time for the server to notice, so that the next probe has it to itself.
  await sleep(250);
  return times;
}
