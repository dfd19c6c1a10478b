import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';

const form = (workspace: string, type = 'text') =>
  `name: Meetup\nworkspace: ${workspace}\nfields: [{ key: a, type: ${type}, label: A }]\n`;

function repository() {
  const cwd = temporaryDirectory();
  const folder = join(cwd, 'content/surveys');
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args: string[]) =>
    execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], { cwd, stdio: 'pipe' });
  git('init');
  return {
    write: (name: string, text: string) => writeFiles(folder, { [name]: text }),
    remove: (name: string) => rmSync(join(folder, name)),
    commit: () => [git('add', '--all'), git('commit', '-m', 'Edit')],
    findings: () => check([folder], 'HEAD').diagnostics,
  };
}

test('a changed workspace is a warning that names the command', () => {
  const { write, commit, findings } = repository();
  write('meetup.yaml', form('sales'));
  commit();
  expect(findings()).toEqual([]);
  write('meetup.yaml', form('events'));
  expect(findings()).toMatchObject([
    {
      severity: 'warning',
      line: 2,
      message: expect.stringContaining('from `sales` to `events`'),
      fix: expect.stringContaining('askwell move meetup --to events'),
    },
  ]);
  write('meetup.yaml', form('events', 'number').replace(/workspace.*\n/, ''));
  expect(findings()).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('from `sales` to `default`') },
    { severity: 'warning', message: expect.stringContaining('the type of `a` changed') },
  ]);
});

test('so is the handle of a form that was removed long before', () => {
  const { write, remove, commit, findings } = repository();
  for (const workspace of ['research', 'sales']) {
    write('café.yml', form(workspace));
    write('other.yaml', form(workspace));
    commit();
    remove('café.yml');
    commit();
  }
  write('new.yaml', form('events'));
  commit();
  write('newer.yaml', form('events'));
  write('café.yaml', form('events'));
  expect(findings()).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/`café` belonged .* `sales` .* stay there/) },
  ]);
  write('café.yaml', form('sales'));
  expect(findings()).toMatchObject([{ severity: 'warning', message: expect.stringContaining('takes over') }]);
});
