import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFolder } from '../../src/definition/folder.ts';
import { ROOT } from '../support/process.ts';

test('the examples have no error and no warning', () => {
  const { definitions, diagnostics } = readFolder(join(ROOT, 'content/surveys'));
  expect(diagnostics).toEqual([]);
  expect(definitions.map(({ handle }) => handle)).toEqual(
    expect.arrayContaining(['app-feedback', 'cabin', 'event', 'nps', 'study']),
  );
});
