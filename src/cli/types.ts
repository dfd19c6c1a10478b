import { defineCommand } from 'citty';
import { answerTypes } from '../definition/typescript-types.ts';
import { formatDiagnostic, isError } from '../syntax/diagnostic.ts';
import { readFolder } from '../definition/folder.ts';
import { writeFile } from 'node:fs/promises';
import { loadFieldTypes } from '../bundle/field-types.ts';
import { CONTENT_FOLDER } from './content-folder.ts';

export default defineCommand({
  meta: {
    name: 'types',
    description: 'Write the TypeScript type of each form’s answers, for askwell/client',
  },
  args: {
    dir: { type: 'string', default: CONTENT_FOLDER, description: 'The folder of definitions' },
    out: { type: 'string', alias: 'o', valueHint: 'file', description: 'Default: standard output' },
  },
  async run({ args: { dir, out } }) {
    const { definitions, diagnostics } = readFolder(dir, { types: await loadFieldTypes() });
    if (diagnostics.some(isError) || definitions.length === 0) {
      throw new Error(['No types were written.', ...diagnostics.map(formatDiagnostic)].join('\n'));
    }
    if (out) await writeFile(out, answerTypes(definitions));
    else process.stdout.write(answerTypes(definitions));
  },
});
