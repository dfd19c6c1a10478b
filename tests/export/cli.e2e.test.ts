import {
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from 'citty';
import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { checkArguments } from '../../src/cli/check-arguments.ts';
import command from '../../src/cli/export.ts';
import { openStore } from '../../src/store/open.ts';
import { afterFile } from '../support/files.ts';
import { startProcess } from '../support/process.ts';
import { CLI, runCli } from '../support/server.ts';
import { ensureLibrary } from '../support/site.ts';
import { connectBeside } from '../support/stored.ts';
import { definition, scratchFolder, submission } from '../store/fixtures.ts';

async function askwell(cwd, line) {
  const { code, stdout, stderr } = await runCli(line.split(' '), { cwd });
  return { code, stdout, stderr };
}

// One site for the file. Its store stays open, as under a running server.
const folder = mkdtempSync(join(tmpdir(), 'askwell-export-'));
const store = await openStore(`file:${folder}/data/askwell.db`);
afterFile(() => store.close().then(() => rmSync(folder, { recursive: true })));
const drink = { key: 'drink', type: 'select', options: [{ value: 't', label: 'Tea' }] };
await store.saveVersions([
  definition('v1', [{ key: 'n' }]),
  definition('v1', [{ key: 'n' }], 'long'),
  definition('v1', [drink], 'other'),
]);
await Promise.all(
  [
    { answers: { n: 0 } },
    { form: 'other', status: 'spam' },
    { form: 'other', channel: 'agent', answers: { drink: 't' } },
    ...Array.from({ length: 5000 }, (_, n) => ({ form: 'long', answers: { n } })),
  ].map((changes) => store.addSubmission(submission(changes))),
);
const database = connectBeside(`file:${join(folder, 'data/askwell.db')}`);
database.exec(`update submissions set answers = '{' where answers = '{"n":4900}'`);
database.close();

test('writes CSV by default, and JSONL when asked', async () => {
  const csv = await askwell(folder, 'export meetup');
  expect(csv).toEqual({ code: 0, stderr: '', stdout: expect.stringMatching(/status,n\r\n.*"new",0\r\n$/) });
  const jsonl = await askwell(folder, 'export --format JSONL meetup');
  expect(JSON.parse(jsonl.stdout)).toMatchObject({ form: 'meetup', answers: { n: 0 } });
});

test('--out replaces a file through its link, keeps it private, and picks the format', async () => {
  writeFileSync(join(folder, 'real'), 'earlier', { mode: 0o600 });
  symlinkSync('real', join(folder, 'out.jsonl'));
  expect(await askwell(folder, 'export meetup -o out.jsonl')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(JSON.parse(readFileSync(join(folder, 'real'), 'utf8')).answers).toEqual({ n: 0 });
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
  expect(lstatSync(join(folder, 'out.jsonl')).isSymbolicLink()).toBe(true);
});

test('holds spam too, unless a filter says otherwise', async () => {
  const [all, narrowed] = await Promise.all([
    askwell(folder, 'export other --missing'),
    askwell(folder, 'export other --channel agent --labels'),
  ]);
  expect(all.stdout).toMatch(/"spam","\[skipped]"\r\n.*"new","t"\r\n$/);
  expect(narrowed.stdout).toMatch(/,drink\r\n.*"new","Tea"\r\n$/);
});

test('warns of spam that the chosen columns hide, which --no-spam leaves out', async () => {
  const [all, clean] = await Promise.all([
    askwell(folder, 'export other --columns drink'),
    askwell(folder, 'export other --columns drink --no-spam'),
  ]);
  expect(all).toMatchObject({ code: 0, stderr: expect.stringContaining('Some submissions are spam') });
  expect(clean).toEqual({ code: 0, stderr: '', stdout: expect.stringMatching(/drink\r\n"t"\r\n$/) });
});

test('writes a workbook and a codebook', async () => {
  const [, codebook] = await Promise.all([
    askwell(folder, 'export other --no-missing -o book.xlsx'),
    askwell(folder, 'export other --codebook --format json'),
  ]);
  const [{ data }] = await readXlsxFile(join(folder, 'book.xlsx'));
  expect(data.map((row) => row[6])).toEqual(['drink', null, 't']);
  expect(JSON.parse(codebook.stdout).variables).toMatchObject([{ key: 'drink', options: drink.options }]);
});

test('a failure part of the way through leaves the earlier file and nothing else', async () => {
  writeFileSync(join(folder, 'kept.csv'), 'earlier');
  expect(await askwell(folder, 'export long --out kept.csv')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('askwell: The export is incomplete: '),
  });
  expect(readFileSync(join(folder, 'kept.csv'), 'utf8')).toBe('earlier');
  expect(readdirSync(folder).filter((name) => name.startsWith('kept'))).toEqual(['kept.csv']);
});

test('stops quietly when the reader goes away', async () => {
  await ensureLibrary();
  const { child, finished } = startProcess(process.execPath, [CLI, 'export', 'long'], { cwd: folder });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await finished).toMatchObject({ stderr: '', code: 0, signal: null });
});

test('a missing database is reported, not made', async () => {
  const folder = scratchFolder();
  const { code, stderr } = await askwell(folder, 'export meetup');
  expect([code, stderr]).toEqual([1, expect.stringContaining('askwell.db: it does not exist')]);
  expect(readdirSync(folder)).toEqual([]);
});

// These fail before anything is opened, so they need no process.
test.each([
  ['', 'Missing required positional argument: HANDLE'],
  ['meetup --format pdf', 'Unknown format "pdf". The formats are: csv, xlsx, jsonl, zip, sav.'],
  ['meetup --fromat=jsonl', 'Unknown option --fromat. See "askwell export --help".'],
  ['meetup jsonl', 'Unexpected argument "jsonl". See "askwell export --help".'],
  ['meetup --out --format=csv', '--out needs a value. See "askwell export --help".'],
  ['meetup --from monday', 'The filter “from” must be a date such as 2030-03-27.'],
  ['meetup --format jsonl --sheet guests', '--sheet is only for submissions as CSV or SPSS.'],
  ['meetup --locale de', '--locale needs --labels, --headings labels or --codebook.'],
  ['meetup --headings questions', 'The headings must be keys or labels, not "questions".'],
  ['meetup --format jsonl --wide', '--wide is for a table.'],
  ['meetup --no-spam --status all', 'Give --no-spam or --status, not both.'],
  ['meetup --partials --meta', '--meta is only for submissions'],
  ['meetup --codebook -o book.xlsx', 'Unknown format "xlsx". The formats are: csv, json.'],
])('the arguments "%s" are refused', async (line, message) => {
  const rawArgs = line.split(' ').filter(Boolean);
  const run = checkArguments(command, rawArgs, 'askwell export').then(() => runCommand(command, { rawArgs }));
  await expect(run).rejects.toThrow(message);
});

test.concurrent.each([
  ['export meetp', 'Unknown form "meetp". The forms are: long, meetup, other.'],
  ['export meetup --out none/a.csv', 'Cannot write none/a.csv: no such file or directory.'],
  ['export meetup --out data/askwell.db', 'data/askwell.db is the database itself. Give --out another file.'],
])('askwell %s fails in one line', async (line, message) => {
  expect(await askwell(folder, line)).toEqual({
    code: 1,
    stdout: '',
    stderr: `askwell: ${message}\n`,
  });
});

test('an unknown command lists the known ones', async () => {
  const { code, stderr } = await askwell(scratchFolder(), 'exprot');
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /^askwell: Unknown command "exprot". The commands are: serve, export, [a-z, ]+\.\n$/,
  );
});

test('explains itself', async () => {
  expect((await askwell(scratchFolder(), 'export --help')).stdout).toContain(
    '--format=<csv|xlsx|jsonl|zip|sav>',
  );
  expect((await askwell(scratchFolder(), '--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
});
