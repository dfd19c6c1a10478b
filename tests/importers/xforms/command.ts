/** `npm run compare:xlsform -- form.xlsx`: what differs between ODK's engine and the import of any workbook. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findProgram } from '../../../scripts/launcher/programs.mjs';
import { filesBeside } from '../../../src/definition/files-on-disk.ts';
import { compareWithOdk } from './compare.ts';
import { installDom } from './engine.ts';

const {
  values: options,
  positionals: [file],
} = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '20' }, xform: { type: 'string' }, all: { type: 'boolean' } },
});

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function convert(workbook: string): string {
  const program =
    findProgram('xls2xform') ??
    refuse('Install pyxform (pip install pyxform), or give the XForm with --xform.');
  const folder = mkdtempSync(join(tmpdir(), 'askwell-xform-'));
  try {
    execFileSync(program, ['--skip_validate', workbook, join(folder, 'form.xml')], { stdio: 'pipe' });
    return readFileSync(join(folder, 'form.xml'), 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (!file || !(Number(options.runs) >= 1))
  refuse('Usage: npm run compare:xlsform -- form.xlsx [--runs 20] [--xform form.xml] [--all]');
const xform = options.xform ? readFileSync(options.xform, 'utf8') : convert(file);
installDom();
const seeds = Array.from({ length: Number(options.runs) }, (_, index) => index + 1);
const { compared, passedOver, differences } = await compareWithOdk({
  workbook: readFileSync(file),
  xform,
  files: filesBeside(file),
  seeds,
});
const silent = differences.filter(({ reported }) => !reported);
for (const { place, name, aspect, theirs, ours, seed, given, reported } of options.all
  ? differences
  : silent) {
  const results = `ODK ${JSON.stringify(theirs)}, here ${JSON.stringify(ours) ?? 'nothing'}`;
  console.log(`${place} (${name}), ${aspect}: ${results}, in run ${seed} with ${JSON.stringify(given)}`);
  console.log(`  ${reported ? `Reported: ${reported}` : 'NOT REPORTED'}`);
}
console.log(
  `${compared} comparisons, and ${passedOver} passed over after an earlier difference or a refused answer. ` +
    `Differences: ${differences.length - silent.length} reported, ${silent.length} not reported.`,
);
process.exitCode = silent.length > 0 ? 1 : 0;
