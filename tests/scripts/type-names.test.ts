import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/process.ts';

// These files exist only as text, so there are no types for them.
const eslint = new ESLint({ cwd: ROOT, overrideConfig: typescript.configs.disableTypeChecked });

async function refusals(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result!.fatalErrorCount).toBe(0);
  return result!.messages.filter(({ ruleId }) => ruleId === 'askwell/no-type-names');
}

test.each([
  "field.type === 'text'",
  "'consent' !== slot?.field.type",
  "fields.some(({ type }) => type === 'hidden')",
  "switch (question.type) { case 'matrix': }",
  "['nps', 'other'].includes(field.type)",
  "types.has('file')",
])('only src/fields/ may say %s', async (code) => {
  for (const file of ['src/results/a.ts', 'src/importers/a.ts', 'integrations/askwell/a.ts'])
    expect(await refusals(file, code)).toHaveLength(1);
  expect(await refusals('src/fields/text/a.ts', code)).toEqual([]);
});

test.each(["node.type === 'text'", "shape.kind === 'matrix'", "const field = { type: 'select' }"])(
  'any room may say %s',
  async (code) => {
    expect(await refusals('src/results/a.ts', code)).toEqual([]);
  },
);
