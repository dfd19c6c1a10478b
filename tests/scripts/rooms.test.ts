import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, run } from '../support/process.ts';

const CRUISER = join(ROOT, 'node_modules/dependency-cruiser/bin/dependency-cruiser.mjs');

test('an import that goes up, round or from no room fails the check, and one that goes down does not', async () => {
  const cwd = temporaryDirectory();
  const empty = 'export type A = 1;';
  writeFiles(cwd, {
    'integrations/a.ts': "import '../src/http/a.ts';",
    'src/engine/a.ts': empty,
    'src/store/a.ts': empty,
    'src/http/a.ts': "import '../store/a.ts'; import '../engine/a.ts'; export type A = 1;",
    'src/engine/value.ts': "import '../store/a.ts';",
    'src/render/type.ts': "import type { A } from '../http/a.ts'; export type B = A;",
    'src/render/query.ts': "export type B = typeof import('../http/a.ts');",
    'src/intake/lazy.ts': "await import('../http/a.ts');",
    'src/cli/way-in.ts': "import '../../integrations/a.ts';",
    'src/results/one.ts': "import type { A } from './other.ts'; export type B = A;",
    'src/results/other.ts': "import './one.ts'; export type A = 1;",
    'src/loose.ts': "import './engine/a.ts';",
  });
  const args = [CRUISER, '--config', join(ROOT, '.dependency-cruiser.mjs'), 'src', 'integrations'];
  const { code, output } = await run(process.execPath, args, { cwd });

  expect(code).not.toBe(0);
  expect(Array.from(output.matchAll(/error (\S+: \S+)/g), ([, found]) => found).sort()).toEqual([
    'cli-imports-only-from-below: src/cli/way-in.ts',
    'engine-imports-only-from-below: src/engine/value.ts',
    'every-file-is-in-a-room: src/loose.ts',
    'intake-imports-only-from-below: src/intake/lazy.ts',
    'no-cycle: src/results/one.ts',
    'render-imports-only-from-below: src/render/query.ts',
    'render-imports-only-from-below: src/render/type.ts',
  ]);
});
