import { readDefinition } from '../../src/definition/read.ts';
import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';
import { startApp } from '../parity/app.ts';

export type Files = Record<string, string | Uint8Array>;

const FILLERS = Array.from(
  { length: 120 },
  (_, place) => `9${100 + place},Hamlet ${place + 1},Weiler ${place + 1},south,5`,
);

/** Two towns share a name, and the south has too many to show whole. */
export const TOWNS = [
  'code,name,name_de,region,population',
  '0101,Zürich,Zürich,north,420000',
  '0102,Geneva,Genf,north,200000',
  '0103,Springfield,Springfield,north,900',
  '0201,Springfield,Springfield,south,1200',
  '0202,Saint-Étienne,Saint-Étienne,south,170000',
  '0203,"Washington, D.C.",Washington,south,',
  '0204,トウキョウ,Tokio,south,14000000',
  ...FILLERS,
].join('\n');

export const REGION = '{ key: area, type: select, label: Region, options: [north, south] }';

export function town(more = '', type = 'select', key = 'town') {
  return `{ key: ${key}, type: ${type}, label: Town, optionsFrom: { file: towns.csv, value: code, label: name, match: { region: area } }, ${more} }`;
}

export function read(yaml: string, files: Files = { 'towns.csv': TOWNS }, handle = 'trip') {
  const bytes = new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));
  return readDefinition(`name: Trip\n${yaml}`, `${handle}.yaml`, undefined, filesIn(bytes));
}

export function problemsOf(yaml: string, files?: Files) {
  return read(yaml, files).diagnostics.map(({ severity, message, fix }) => `${severity}: ${message}; ${fix}`);
}

export function defined(yaml: string, files?: Files, handle?: string) {
  const { definition, contents, diagnostics } = read(yaml, files, handle);
  if (!definition) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return { definition, contents: contents! };
}

/** The app in this process, serving one form. */
export async function serve(yaml: string, files?: Files) {
  const { definition, contents } = defined(yaml, files);
  const app = await startApp([definition]);
  await app.services.store.saveVersions([definition], contents);
  return {
    ...app,
    definition,
    async search(query: string, init?: RequestInit) {
      const response = await app.send(`/api/v1/f/trip/options?${query}`, init);
      return { status: response.status, headers: response.headers, ...((await response.json()) as any) };
    },
    /** What is stored, or else the faults. */
    async submit(answers: object) {
      const { id, errors } = (await (await app.postJson('trip', answers)).json()) as any;
      return id ? app.answersOf(id) : errors;
    },
  };
}
