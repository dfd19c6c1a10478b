/** Opens exports with programs that share no code with Askwell. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { outsideReader } from '../../scripts/launcher/outside-readers.mjs';
import { temporaryDirectory, writeFiles } from './files.ts';
import { refuseIfQuick } from './kinds.ts';
import { run } from './process.ts';

/** A warning fails too: it is how these programs say that they mended a file. */
async function read(reader: string, args: string[], cwd: string) {
  refuseIfQuick(reader);
  const { code, stdout, output } = await run(outsideReader(reader), args, {
    cwd,
    env: { LC_ALL: 'C.UTF-8' },
  });
  if (code !== 0 || (reader === 'pspp' && /warning|error/.test(output)))
    throw new Error(`${reader}:\n${output}`);
  return stdout;
}

const rowsIn = (path: string): string[][] => parse(readFileSync(path), { relax_column_count: true });

/** Gives the folder that Info-ZIP unpacked it into, after checking each file's sum. */
export async function unzipped(bytes: Uint8Array) {
  const folder = temporaryDirectory();
  writeFiles(folder, { 'export.zip': bytes });
  await read('unzip', ['-q', 'export.zip', '-d', 'out'], folder);
  return join(folder, 'out');
}

/** Each sheet as LibreOffice Calc shows it, by name. */
export async function inLibreOffice(path: string) {
  const [out, profile] = [temporaryDirectory(), temporaryDirectory()];
  // Commas, quotes, UTF-8, cells as shown, and every sheet.
  const filter = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1';
  const args = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--headless', '--convert-to', filter];
  await read('soffice', [...args, '--outdir', out, path], dirname(path));
  const start = basename(path, '.xlsx').length + 1;
  return Object.fromEntries(
    readdirSync(out).map((name) => [name.slice(start, -'.csv'.length), rowsIn(join(out, name))]),
  );
}

/** What PSPP makes of an SPSS file: its variables, its rows with and without labels, and the output of `commands`. */
export async function inPspp(bytes: Uint8Array, commands = '') {
  const folder = temporaryDirectory();
  const save = (name: string, more: string) =>
    `SAVE TRANSLATE /OUTFILE='${name}.csv' /TYPE=CSV /FIELDNAMES ${more}.`;
  const syntax = [
    "GET FILE='export.sav'.",
    'DISPLAY DICTIONARY.',
    save('values', '/CELLS=VALUES'),
    save('labels', '/CELLS=LABELS'),
    save('valid', '/MISSING=RECODE'),
    commands,
  ];
  writeFiles(folder, { 'export.sav': bytes, 'read.sps': syntax.join('\n') });
  const output = await read('pspp', ['-O', 'format=csv', 'read.sps'], folder);
  const records = (text: string | Buffer): Record<string, string>[] => parse(text, { columns: true });
  const [values, labels, valid] = ['values', 'labels', 'valid'].map((name) =>
    records(readFileSync(join(folder, `${name}.csv`))),
  );
  const variables = records(/^Table: Variables\n(.*?)(\n\n|$(?!\n.))/ms.exec(output)![1]!);
  return {
    output,
    values,
    labels,
    valid,
    variables: Object.fromEntries(variables.map((each) => [each.Name, each])),
  };
}
