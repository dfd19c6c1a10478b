/** `npm run fuzz`: new inputs for each target in turn, until the time is up. */
import { randomUUID } from 'node:crypto';
import { inspect, parseArgs } from 'node:util';
import { cleanUp } from '../support/files.ts';
import { runRound, type Result } from './run.ts';
import { openStage, type Stage } from './stage.ts';
import { TARGETS } from './targets/index.ts';

/** Every input is small, so one that takes this long has found work that multiplies. */
const SLOW_MILLISECONDS = 5000;
/** An owner's pages read every version of a form, so a store that only grew would slow the run. */
const ROUNDS_A_STORE = 40;

const { values: options } = parseArgs({
  options: {
    minutes: { type: 'string', default: '5' },
    only: { type: 'string' },
    seed: { type: 'string' },
  },
});
const names = options.only?.split(',') ?? [...TARGETS.keys()];
if (!names.every((name) => TARGETS.has(name)) || !(Number(options.minutes) > 0)) {
  console.error(`Usage: npm run fuzz -- [--minutes 5] [--only ${[...TARGETS.keys()].join()}] [--seed text]`);
  process.exit(2);
}

const counts = new Map(names.map((name) => [name, { taken: 0, refused: 0, failed: 0 }]));
const reported = new Set<string>();

/** Each kind of failure is shown once, with the command that brings it back. */
function report(name: string, seed: string, { input, error }: Result) {
  const kind = String(error).replace(/\d+/g, '').slice(0, 160);
  if (reported.has(kind)) return;
  reported.add(kind);
  const cause = error instanceof Error ? error.stack : error;
  console.error(`\nnpm run fuzz -- --only ${name} --seed ${seed}\n${cause}`);
  console.error(inspect(input, { depth: null, maxStringLength: null }));
}

async function play(name: string, seed: string, stage: Stage) {
  for await (const result of runRound(TARGETS.get(name)!, seed, stage)) {
    if (result.milliseconds > SLOW_MILLISECONDS)
      Object.assign(result, { outcome: 'failed', error: `It took ${Math.round(result.milliseconds)} ms.` });
    counts.get(name)![result.outcome]++;
    if (result.outcome === 'failed') report(name, seed, result);
  }
}

const end = Date.now() + Number(options.minutes) * 60_000;
const isOver = () => options.seed !== undefined || Date.now() > end;
try {
  let stage = await openStage();
  for (let round = 1; ; round++) {
    for (const name of names) await play(name, options.seed ?? randomUUID().slice(0, 8), stage);
    if (isOver()) break;
    if (round % ROUNDS_A_STORE === 0) stage = await cleanUp().then(openStage);
  }
} finally {
  await cleanUp();
}
console.table(Object.fromEntries(counts));
process.exitCode = reported.size > 0 ? 1 : 0;
