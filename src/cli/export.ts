import { existsSync, realpathSync } from 'node:fs';
import { extname } from 'node:path';
import { defineCommand } from 'citty';
import { EXPORTERS, isExportFormat, type ExportFormat } from '../server/export/formats.ts';
import { readSettings } from '../server/settings.ts';
import { openStore } from '../server/store/open.ts';
import { sqlitePath } from '../server/store/sqlite/path.ts';
import { writeOutput } from './output.ts';

const FORMATS = Object.keys(EXPORTERS);

export default defineCommand({
  meta: { name: 'export', description: 'Write out the submissions of a form' },
  args: {
    handle: {
      type: 'positional',
      required: true,
      description: 'The name of the form’s file, without its extension',
    },
    format: {
      type: 'string',
      valueHint: FORMATS.join('|'),
      description: 'Default: the extension of --out, or else csv',
    },
    out: { type: 'string', alias: 'o', valueHint: 'file', description: 'Default: standard output' },
  },
  async run({ args: { handle, format, out } }) {
    const exporter = EXPORTERS[chooseFormat(format, out)];
    const { databaseUrl } = readSettings();
    const store = await openStore(databaseUrl, { create: false });
    try {
      if (out !== undefined) refuseDatabase(out, databaseUrl);
      checkHandle(handle, await store.listHandles());
      await writeOutput(exporter(store, handle), out);
    } finally {
      await store.close();
    }
  },
});

function chooseFormat(format: string | undefined, out = ''): ExportFormat {
  const name = (format ?? extname(out).slice(1)).toLowerCase();
  if (isExportFormat(name)) return name;
  if (format === undefined) return 'csv';
  throw new Error(`Unknown format "${format}". The formats are: ${FORMATS.join(', ')}.`);
}

function checkHandle(handle: string, known: string[]): void {
  if (known.includes(handle)) return;
  const advice =
    known.length > 0
      ? `The forms are: ${known.join(', ')}.`
      : 'The database has none until the site has been served.';
  throw new Error(`Unknown form "${handle}". ${advice}`);
}

function refuseDatabase(out: string, databaseUrl: string): void {
  const database = sqlitePath(databaseUrl);
  if (!database || !existsSync(out)) return;
  if (realpathSync(out).replace(/-(wal|shm)$/, '') === realpathSync(database)) {
    throw new Error(`${out} is the database itself. Give --out another file.`);
  }
}
