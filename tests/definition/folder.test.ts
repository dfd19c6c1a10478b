import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { readFolder, type FolderCache } from '../../src/definition/folder.ts';
import { temporaryDirectory, writeFiles, type Files } from '../support/files.ts';
import { question } from './support.ts';

const GOOD = question('text', '');

function project(files: Files) {
  const root = temporaryDirectory();
  writeFiles(join(root, 'forms'), files);
  return root;
}

function read(root: string) {
  const { definitions, diagnostics } = readFolder('forms', { root });
  return { handles: definitions.map(({ handle }) => handle), said: diagnostics.map(formatDiagnostic) };
}

test('reads definitions, and skips drafts and other files', () => {
  const skipped = { '_draft.yaml': '[', '.a.yaml': '[', 'README.md': '# Forms', 'logo.png': '' };
  const root = project({ 'b.yml': GOOD, 'a.md': `\uFEFF---\n${GOOD}---\n`, ...skipped });
  expect(read(root)).toEqual({ handles: ['a', 'b'], said: [] });
});

test('reports the faults of every file', () => {
  const root = project({
    'Poll.yaml': GOOD,
    'poll.yml': GOOD,
    'bad.yaml': question('emial', ''),
    'latin.yaml': Buffer.from(GOOD.replace('Test', 'Café'), 'latin1'),
    'old/a.yaml': GOOD,
    'saved.yaml.txt': GOOD,
  });
  symlinkSync('nowhere', join(root, 'forms/link.yaml'));
  expect(read(root)).toEqual({
    handles: ['Poll'],
    said: [
      'forms/bad.yaml:4:11: error: unknown type `emial`; did you mean `email`?',
      'forms/latin.yaml:1:1: error: the file is not UTF-8 text; save it again with the encoding UTF-8',
      'forms/link.yaml:1:1: error: the file cannot be read (ENOENT); check that it exists, and its permissions',
      'forms/old:1:1: warning: subfolders are not read; move its definitions up, or start its name with `_`',
      'forms/poll.yml:1:1: error: the handle `poll` is already taken by `Poll.yaml`; rename or remove one of the two files',
      'forms/saved.yaml.txt:1:1: warning: this file is not read; end its name in `.yaml`, `.yml`, `.json` or `.md`, or start it with `_`',
    ],
  });
});

test('a missing folder gives advice', () => {
  expect(read(temporaryDirectory()).said).toEqual([
    'forms:1:1: warning: there is no such folder, so the site has no forms; create it, and add a definition such as `forms/feedback.yaml`',
  ]);
});

test('with a cache, only a changed file is parsed again', () => {
  const root = project({ 'a.yaml': GOOD, 'b.yaml': GOOD });
  const cache: FolderCache = new Map();
  const [before] = readFolder('forms', { root, cache }).definitions;
  writeFiles(root, { 'forms/b.yaml': GOOD.replace('Test', 'Next') });
  const [a, b] = readFolder('forms', { root, cache }).definitions;
  expect(a).toBe(before);
  expect(b!.name).toBe('Next');
});
