// The entry of every npm script: gets a suitable Node and the dependencies, then runs the task.
// It starts in a fresh clone, so it must work on Node 20 and import no package.
import { delimiter, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ensureChromium, ensureHeadlessShell } from './launcher/chromium.mjs';
import { ensureDependencies } from './launcher/dependencies.mjs';
import { ensureNode } from './launcher/node.mjs';
import { ensureOtherBrowsers } from './launcher/other-browsers.mjs';
import { ensureOutsideReaders } from './launcher/outside-readers.mjs';
import { ensurePostgres } from './launcher/postgres.mjs';
import { notice, SetupError } from './launcher/programs.mjs';
import { runStep } from './launcher/step.mjs';

const ASKWELL = 'lib/src/cli/main.js';
const ASTRO = 'node_modules/astro/bin/astro.mjs';
const VITEST = 'node_modules/vitest/vitest.mjs';
const LIBRARY = ['scripts/build-lib.mjs', '--no-types'];
const TYPED_LIBRARY = ['scripts/build-lib.mjs'];

/**
 * Each task's steps, as arguments to Node. The caller's own arguments go to the last step.
 * @type {Record<string, string[][]>}
 */
const TASKS = {
  start: [LIBRARY, [ASTRO, 'build'], [ASKWELL, 'serve']],
  dev: [TYPED_LIBRARY, [ASTRO, 'dev']],
  build: [TYPED_LIBRARY, [ASTRO, 'build']],
  serve: [LIBRARY, [ASKWELL, 'serve']],
  askwell: [LIBRARY, [ASKWELL]],
  bench: [LIBRARY, ['bench/run.ts']],
  fuzz: [LIBRARY, ['tests/fuzz/long.ts']],
  'compare:xlsform': [['tests/importers/xforms/command.ts']],
  // The end-to-end harness builds lib/ when a test needs it.
  test: [[VITEST, 'run']],
  'test:quick': [[VITEST, 'run', '--mode', 'quick']],
  check: [
    TYPED_LIBRARY,
    // This also writes .astro/types.d.ts, which the linter needs.
    [ASTRO, 'check', '--minimumFailingSeverity', 'warning'],
    ['node_modules/dependency-cruiser/bin/dependency-cruiser.mjs', 'src', 'integrations'],
    ['node_modules/prettier/bin/prettier.cjs', '--check', '**/*.{ts,js,mjs,css}'],
    ['node_modules/eslint/bin/eslint.js', '--max-warnings', '0'],
  ],
};

/**
 * @param {string} task
 * @param {string[]} args
 * @returns {Promise<number>} The exit code.
 */
async function launch(task, args) {
  if (!Object.hasOwn(TASKS, task)) {
    throw new SetupError(`Unknown task "${task}". The tasks are ${Object.keys(TASKS).join(', ')}.`);
  }
  const root = fileURLToPath(new URL('..', import.meta.url));
  process.chdir(root);
  const node = await ensureNode(root);
  if (node !== process.execPath) process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  process.env.ASTRO_TELEMETRY_DISABLED = '1';
  await ensureDependencies(root, node);
  if (task === 'test') {
    await ensureChromium();
    await ensureHeadlessShell();
    await ensurePostgres();
    await ensureOtherBrowsers();
    await ensureOutsideReaders();
  }

  const steps = TASKS[task];
  for (const step of steps.slice(0, -1)) {
    const code = await runStep(node, step, { setup: true });
    if (code !== 0) return code;
  }
  return runStep(node, [...steps.at(-1), ...args]);
}

try {
  process.exitCode = await launch(process.argv[2], process.argv.slice(3));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  notice(error.message);
  process.exitCode = 1;
}
