import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import type { Definition, Field } from '../../src/engine/form.ts';
import { localise } from '../../src/i18n/localise.ts';
import { readBody } from '../../src/http/body/answers.ts';
import { encodingOf } from '../../src/http/body/bytes.ts';
import type { HttpPost } from '../../src/http/context.ts';
import type { Services } from '../../src/services/services.ts';
import { readSettings } from '../../src/config/settings.ts';
import type { FormId } from '../../src/store/forms/id.ts';
import { openStore } from '../../src/store/open.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import { siteOf } from '../parity/app.ts';
import { afterFile, temporaryDirectory } from '../support/files.ts';

export const PDF = Buffer.from('%PDF-1.7\n1 0 obj\n<<>>\nendobj\n%%EOF\n');
export const JPEG = Buffer.from('ffd8ffe000104a46494600010100000100010000ffd9', 'hex');
export const PROGRAM = Buffer.concat([Buffer.from('MZ'), Buffer.alloc(200)]);

const file = (key: string, more: Partial<Field> = {}): Field => ({
  key,
  type: 'file',
  label: key,
  maxSize: 100_000,
  ...more,
});

export const DEFINITION: Definition = {
  handle: 'apply',
  version: '000000000000',
  name: 'Apply',
  kind: 'survey',
  locales: ['en'],
  thanks: [],
  origins: ['https://partner.example'],
  workspace: 'default',
  pages: [
    {
      key: 'main',
      fields: [
        { key: 'note', type: 'text', label: 'Note' },
        file('cv', { accept: ['.pdf'] }),
        file('extras', { multiple: true, max: 2 }),
        { key: 'guests', type: 'repeat', label: 'Guests', min: 0, max: 3, fields: [file('photo')] },
      ],
    },
  ],
};

export function postOf(init: RequestInit, query = '', definition = DEFINITION): HttpPost {
  const all = { method: 'POST', duplex: 'half', ...init };
  const request = new Request(`http://localhost/${query}`, all);
  return {
    request,
    encoding: encodingOf(request),
    declared: {},
    current: definition,
    formId: definition.handle as FormId,
    definition,
    localised: localise(definition),
    storedFiles: [],
  };
}

export function multipart(...entries: [string, string | File][]) {
  const body = new FormData();
  for (const [name, value] of entries) body.append(name, value);
  return { body };
}

export const json = (value: unknown) => ({
  body: JSON.stringify(value),
  headers: { 'Content-Type': 'application/json' },
});

export async function setUp() {
  const dir = temporaryDirectory();
  const folder = join(dir, 'uploads');
  const store = await openStore(`file:${dir}/askwell.db`);
  afterFile(() => store.close());
  await store.saveVersions([DEFINITION]);
  const services: Services = {
    ...siteOf([DEFINITION]),
    store,
    files: folderStorage(folder),
    settings: readSettings({}),
    log: { info: vi.fn(), warn: vi.fn(), error: vi.fn() },
  };
  return {
    services,
    folder,
    read: async (init: RequestInit, definition?: Definition) => {
      const { input, faults } = await readBody(services, postOf(init, '', definition));
      return { input: JSON.parse(JSON.stringify(input)), faults: faults.map((f) => `${f.field} ${f.code}`) };
    },
    bytesOf: async (id: string) => Buffer.from(await new Response(await services.files.open(id)).bytes()),
    onDisk: () =>
      (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []).filter((n) => n !== 'unfinished'),
  };
}
