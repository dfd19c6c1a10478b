import { join } from 'node:path';
import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { readDefinition } from '../../src/definition/read.ts';
import type { Definition } from '../../src/engine/form.ts';
import { formDocument } from '../../src/render/document.ts';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { createApp } from '../../src/http/app.ts';
import { createLog } from '../../src/errors/log.ts';
import { readSettings } from '../../src/config/settings.ts';
import type { Site } from '../../src/config/site.ts';
import { openStore } from '../../src/store/open.ts';
import { folderStorage } from '../../src/store/files/folder-storage.ts';
import { afterFile, temporaryDirectory } from '../support/files.ts';

export function define(handle: string, yaml: string) {
  const { definition, diagnostics } = readDefinition(`name: Test\n${yaml}`, `${handle}.yaml`);
  if (!definition) throw new Error(diagnostics.map(formatDiagnostic).join('\n'));
  return definition;
}

const NO_ASSETS = { islands: {}, theme: 'none', styles: { none: '' } };

export function siteOf(definitions: Definition[], settings: Partial<Site> = {}, assets: object = NO_ASSETS) {
  const site: Site = { base: '', trailingSlash: 'ignore', agents: 'basic', ...settings };
  return { site, catalogue: new Catalogue({ ...NO_ASSETS, ...assets, definitions }) };
}

export type TestApp = Awaited<ReturnType<typeof startApp>>;

/** The real app and SQLite in this process, with no build. Each request gets a new app, so none keeps state. */
export async function startApp(definitions: Definition[], databaseUrl?: string) {
  const dir = temporaryDirectory();
  const store = await openStore(databaseUrl ?? `file:${join(dir, 'askwell.db')}`);
  afterFile(() => store.close());
  await store.saveVersions(definitions);
  const site = siteOf(definitions);
  const files = folderStorage(join(dir, 'uploads'));
  const services = { ...site, store, files, settings: readSettings({}), log: createLog() };
  const send = async (path: string, init?: RequestInit) =>
    createApp(services).fetch(new Request(`http://localhost${path}`, init), { address: '127.0.0.1' });
  return {
    dir,
    services,
    send,
    staticPage: (form: Definition) => formDocument(site, form, form.locales[0]!),
    postJson: (handle: string, answers: unknown, headers = {}) =>
      send(`/api/v1/f/${handle}/page`, {
        method: 'POST',
        body: JSON.stringify(answers),
        headers: { 'Content-Type': 'application/json', ...headers },
      }),
    answersOf: async (id: string) => (await store.getSubmission(id))?.answers,
  };
}
