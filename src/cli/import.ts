import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { defineCommand } from 'citty';
import { importFile } from '../importers/import-file.ts';
import { carriedLine, groupByCause, reportLines } from '../importers/report.ts';

export default defineCommand({
  meta: { name: 'import', description: 'Turn SurveyJS JSON or an XLSForm workbook into a definition' },
  args: {
    file: { type: 'positional', required: true, description: 'A .json or .xlsx file' },
    out: {
      type: 'string',
      alias: 'o',
      valueHint: 'file',
      description: 'A .yaml file. Default: standard output',
    },
    force: { type: 'boolean', description: 'Replace --out if it exists' },
    all: { type: 'boolean', description: 'Report every place that changed, with its details' },
  },
  async run({ args: { file, out, force, all } }) {
    if (out && !/\.ya?ml$/i.test(out))
      throw new Error('--out must end in .yaml, because JSON cannot hold the comments on what was left out.');
    if (out && !force && existsSync(out)) throw new Error(`${out} exists. Pass --force to replace it.`);
    const imported = await importFile(await readFile(file), file);
    const { text, source, carried } = (await import('../importers/write.ts')).writeDefinition(imported);
    if (out) {
      await mkdir(dirname(out), { recursive: true });
      await writeFile(out, text);
    } else process.stdout.write(text);
    const report = reportLines(groupByCause(imported.ledger.losses), all);
    console.error([...report, carriedLine(carried, source)].join('\n'));
  },
});
