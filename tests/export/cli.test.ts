import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { definition, openForTest, scratchFolder, submission } from '../store/fixtures.ts';

const MAIN = join(import.meta.dirname, '../../src/cli/main.ts');
const start = (cwd, args) => spawn(process.execPath, [MAIN, ...args], { cwd, env: {} });

async function askwell(cwd, line) {
  const child = start(cwd, line.split(' '));
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { code, stdout, stderr };
}

/** A site's folder whose store stays open, as under a running server. */
async function liveSite(count = 1) {
  const folder = scratchFolder();
  const store = await openForTest(`file:${folder}/data/askwell.db`);
  await store.saveVersions([definition('v1', [{ key: 'n' }]), definition('v1', [], 'other')]);
  await Promise.all(
    Array.from({ length: count }, (_, n) => store.addSubmission(submission({ answers: { n } }))),
  );
  return folder;
}

test('writes CSV by default, and JSONL when asked', async () => {
  const folder = await liveSite();
  const csv = await askwell(folder, 'export meetup');
  expect(csv).toEqual({ code: 0, stderr: '', stdout: expect.stringMatching(/status,n\r\n.*"new",0\r\n$/) });
  const jsonl = await askwell(folder, 'export --format JSONL meetup');
  expect(JSON.parse(jsonl.stdout)).toMatchObject({ form: 'meetup', answers: { n: 0 } });
});

test('--out replaces a file through its link, keeps it private, and picks the format', async () => {
  const folder = await liveSite();
  writeFileSync(join(folder, 'real'), 'earlier', { mode: 0o600 });
  symlinkSync('real', join(folder, 'out.jsonl'));
  expect(await askwell(folder, 'export meetup -o out.jsonl')).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(JSON.parse(readFileSync(join(folder, 'real'), 'utf8')).answers).toEqual({ n: 0 });
  expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
  expect(lstatSync(join(folder, 'out.jsonl')).isSymbolicLink()).toBe(true);
});

test('a failure part of the way through leaves the earlier file and nothing else', async () => {
  const folder = await liveSite(1000);
  const database = new DatabaseSync(join(folder, 'data/askwell.db'));
  database.exec(`update submissions set answers = '{' where seq = 900`);
  database.close();
  writeFileSync(join(folder, 'out.csv'), 'earlier');
  expect(await askwell(folder, 'export meetup --out out.csv')).toMatchObject({ code: 1 });
  expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toBe('earlier');
  expect(readdirSync(folder).sort()).toEqual(['data', 'out.csv']);
});

test('stops quietly when the reader goes away', async () => {
  const child = start(await liveSite(10_000), ['export', 'meetup']);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test('a missing database is reported, not made', async () => {
  const folder = scratchFolder();
  const { code, stderr } = await askwell(folder, 'export meetup');
  expect([code, stderr]).toEqual([1, expect.stringContaining('askwell.db: it does not exist')]);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['export meetp', 'Unknown form "meetp". The forms are: meetup, other.'],
  ['export', 'Missing required positional argument: HANDLE'],
  ['export meetup --format pdf', 'Unknown format "pdf". The formats are: csv, jsonl.'],
  ['export meetup --fromat=jsonl', 'Unknown option --fromat. See "askwell export --help".'],
  ['export meetup jsonl', 'Unexpected argument "jsonl". See "askwell export --help".'],
  ['export meetup --out --format=csv', '--out needs a value. See "askwell export --help".'],
  ['export meetup --out none/a.csv', 'Cannot write none/a.csv: no such file or directory.'],
  ['export meetup --out data/askwell.db', 'data/askwell.db is the database itself. Give --out another file.'],
  ['exprot', 'Unknown command "exprot". The commands are: serve, export, doctor.'],
])('askwell %s fails in one line', async (line, message) => {
  expect(await askwell(await liveSite(), line)).toEqual({
    code: 1,
    stdout: '',
    stderr: `askwell: ${message}\n`,
  });
});

test('explains itself', async () => {
  expect((await askwell(scratchFolder(), 'export --help')).stdout).toContain('--format=<csv|jsonl>');
  expect((await askwell(scratchFolder(), '--version')).stdout).toMatch(/^\d+\.\d+\.\d+/);
});
