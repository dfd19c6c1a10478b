import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/process.ts';

// These files exist only as text, so there are no types for them.
const eslint = new ESLint({ cwd: ROOT, overrideConfig: typescript.configs.disableTypeChecked });

async function refusals(filePath, code) {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result.fatalErrorCount).toBe(0);
  return result.messages.filter(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
}

test.each([
  ['src/engine/a.ts', "import 'jsep';"],
  ['src/engine/expression/a.ts', "import type { A } from 'hast';"],
  ['src/fields/text/answer.ts', "import './render.ts';"],
  ['src/fields/text/answer.ts', "import 'hastscript';"],
  ['src/island/a.ts', "import 'node:fs';"],
  ['src/island/a.ts', "await import('../config/a.ts');"],
  ['src/tools/a.ts', "export { a } from '../markup/a.ts';"],
  ['src/http/a.ts', "import type { A } from 'astro';"],
  ['src/cli/a.ts', "await import('astro:content');"],
  ['src/render/a.ts', "import '../../integrations/askwell/index.ts';"],
  ['src/site/a.ts', "import '../render/a.ts';"],
  ['src/results/a.ts', "import type { Kysely } from 'kysely';"],
  ['src/island/a.ts', "import type { Kysely } from 'kysely';"],
  ['src/cli/a.ts', "await import('node:sqlite');"],
  ['src/accounts/a.ts', "import { Migrator } from 'kysely/migration';"],
  ['integrations/askwell/a.ts', "import pg from 'pg';"],
  ['src/studio/a.ts', "store.db.selectFrom('users');"],
  ['src/delivery/a.ts', 'db.transaction();'],
  ['src/store/a.ts', "import 'astro';"],
])('%s may not %s', async (file, code) => {
  expect(await refusals(file, code)).toHaveLength(1);
});

test.each([
  ['src/engine/a.ts', "import './form.ts';"],
  ['src/engine/expression/a.ts', "import '../form.ts';"],
  ['src/fields/text/render.ts', "import 'hastscript';"],
  ['src/island/a.ts', "import type { A } from '../config/a.ts';"],
  ['src/island/a.ts', "await import('../tools/a.ts');"],
  ['src/site/a.ts', "import 'askwell/loader';"],
  ['integrations/askwell/a.ts', "import 'astro';"],
  ['src/store/accounts/a.ts', "import 'kysely'; db.selectFrom('users');"],
])('%s may %s', async (file, code) => {
  expect(await refusals(file, code)).toEqual([]);
});
