import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { defineCommand } from 'citty';
import { filesBeside } from '../definition/files-on-disk.ts';
import { importFile } from '../importers/import-file.ts';
import { carriedLine, groupByCause, reportLines } from '../importers/report.ts';
import { localDigest, writeReferredFile } from '../editing/files/write.ts';
import { counted } from '../i18n/counted.ts';
import { digestOf } from '../syntax/referred-files.ts';

/** Another form may refer to a file that is there already, so it is replaced only when asked. */
function writeFilesBeside(out: string, files: Map<string, Uint8Array>, force: boolean): void {
  const folder = dirname(out);
  const due = [...files].filter(([name, bytes]) => localDigest(folder, name) !== digestOf(bytes));
  const rival = due.map(([name]) => join(folder, name)).find(existsSync);
  if (rival && !force) throw new Error(`${rival} exists, and differs. Pass --force to replace it.`);
  for (const [name, bytes] of due) writeReferredFile(folder, name, bytes);
  if (due.length > 0) console.error(`Wrote ${counted(due.length, 'file')} beside ${out}.`);
}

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
    force: { type: 'boolean', description: 'Replace --out, and the files that it refers to, if they exist' },
    all: { type: 'boolean', description: 'Report every place that changed, with its details' },
  },
  async run({ args: { file, out, force, all } }) {
    if (out && !/\.ya?ml$/i.test(out))
      throw new Error('--out must end in .yaml, because JSON cannot hold the comments on what was left out.');
    if (out && !force && existsSync(out)) throw new Error(`${out} exists. Pass --force to replace it.`);
    const imported = await importFile(await readFile(file), file, filesBeside(file));
    const { text, files, source, carried } = (await import('../importers/write.ts')).writeDefinition(
      imported,
    );
    if (out) {
      await mkdir(dirname(out), { recursive: true });
      writeFilesBeside(out, files, !!force);
      await writeFile(out, text);
    } else {
      process.stdout.write(text);
      if (files.size > 0)
        console.error(`warning: the form refers to ${counted(files.size, 'file')}, which only --out writes.`);
    }
    const report = reportLines(groupByCause(imported.ledger.losses), all);
    console.error([...report, carriedLine(carried, source)].join('\n'));
  },
});
