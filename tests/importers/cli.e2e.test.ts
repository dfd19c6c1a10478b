import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryDirectory } from '../support/files.ts';
import { run } from '../support/process.ts';
import { CLI } from '../support/server.ts';
import { ensureLibrary } from '../support/site.ts';
import { row, table, workbook } from './workbooks.ts';

test('`askwell import` writes a definition that passes `askwell check`, and replaces one only with --force', async () => {
  await ensureLibrary();
  const cwd = temporaryDirectory();
  const askwell = (...args: string[]) => run(process.execPath, [CLI, ...args], { cwd });
  const survey = table(
    row('integer', 'n'),
    row('text', 'why', { relevant: '${n} > 1', reviewer: 'Kept for the team' }),
  );
  writeFileSync(join(cwd, 'Trip.XLSX'), await workbook({ survey }));
  const out = 'content/surveys/trip.yaml';
  const args = ['import', 'Trip.XLSX', '--out', out];

  const first = await askwell(...args);
  expect(first.output).toMatch(/reviewer[^]*survey, row 3[^]*--all/);
  expect(first.output).toContain('Carried over 2 of 2 questions and 1 of 1 conditions.');
  expect((await askwell('check', out)).code).toBe(0);

  writeFileSync(join(cwd, out), 'edited');
  expect(await askwell(...args)).toMatchObject({ code: 1, output: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, out), 'utf8')).toBe('edited');
  const whole = await askwell(...args, '--force', '--all');
  expect(whole.output).toContain('survey, row 3');
  expect(whole.output).not.toContain('--all');
  expect(readFileSync(join(cwd, out), 'utf8')).toContain('when: n > 1');
});
