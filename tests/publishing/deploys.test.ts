/** The table of deploys in docs/publishing.md. Each `deploy` is a server's start on one store. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { catchUp } from '../../src/catalogue/follow.ts';
import { recordVersions } from '../../src/catalogue/versions.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { withSiteMessages } from '../../src/definition/site-messages.ts';
import { keepDraft } from '../../src/editing/save.ts';
import { hasDiverged, workingCopy } from '../../src/editing/working-copy.ts';
import { BUILT_IN_TYPES, importSiteTypes } from '../../src/fields/custom/site-types.ts';
import { settleDeploy } from '../../src/publishing/deploy.ts';
import { changeStanding, publish } from '../../src/publishing/publish.ts';
import { publisherOf } from '../../src/publishing/publisher.ts';
import { publishedToPull, pullDraft, pullPublished } from '../../src/publishing/pull.ts';
import { review } from '../../src/publishing/review.ts';
import { planRollback } from '../../src/publishing/rollback.ts';
import { isDisplaced } from '../../src/publishing/versions.ts';
import { findDraft } from '../../src/store/drafts.ts';
import { openStore } from '../../src/store/open.ts';
import { afterFile, temporaryDirectory, writeFiles } from '../support/files.ts';

const FILE = 'poll.yaml';
const NAME = { workspace: 'default', handle: 'poll' };
const named = (name: string, more = '') =>
  `name: ${name}\n${more}fields: [{ key: a, type: text, label: A }]\n`;

async function newSite() {
  const store = await openStore(`file:${join(temporaryDirectory(), 'askwell.db')}`);
  afterFile(() => store.close());
  const folder = temporaryDirectory();

  async function deploy(text?: string, options: object & { messages?: any; fieldTypes?: string } = {}) {
    const dir = temporaryDirectory();
    writeFiles(dir, { 'sources.json': JSON.stringify(text ? [{ file: FILE, text }] : []) });
    const definitions = text
      ? [withSiteMessages(readDefinition(text, FILE).definition!, options.messages)]
      : [];
    const catalogue = new Catalogue({ definitions, islands: {}, theme: '', styles: {} });
    catalogue.types = await importSiteTypes(options.fieldTypes);
    const warnings: string[] = [];
    const log = { info() {}, error() {}, warn: (_: object, message: string) => warnings.push(message) };
    const site = {
      base: '',
      trailingSlash: 'ignore',
      agents: 'off',
      sourcesFile: join(dir, 'sources.json'),
      ...options,
    };
    const services: any = { site, catalogue, store, log };
    await recordVersions(services, definitions);
    await settleDeploy(services);
    await catchUp(services);
    const publisher = publisherOf(services);
    return {
      services,
      warnings,
      live: () => catalogue.find('poll')?.name,
      async publish(edited: string) {
        const { definition, source, live } = await review(publisher, { file: FILE, text: edited });
        await publish(publisher, {
          definition: definition!,
          source,
          origin: 'cli',
          actor: 'tester',
          replaces: live?.seq ?? 0,
        });
        await catchUp(services);
      },
      async rollBack(earlier: string) {
        const plan = await planRollback(
          publisher,
          store.formIdOf(NAME),
          readDefinition(earlier, FILE).definition!.version,
        );
        await publish(publisher, { ...plan, origin: 'rollback', actor: 'tester' });
        await catchUp(services);
      },
    };
  }

  async function pull(force = false) {
    for (const live of await publishedToPull(store.db, folder))
      await pullPublished(store.db, live, { folder, force, types: BUILT_IN_TYPES });
    return existsSync(join(folder, FILE)) ? readFileSync(join(folder, FILE), 'utf8') : undefined;
  }

  const draft = async () => (await findDraft(store.db, 'default', 'poll'))?.text;
  return { store, folder, deploy, pull, draft };
}

test.each([
  ['as it was', named('File')],
  ['as it was but for its line ends', `\uFEFF${named('File').replaceAll('\n', '\r\n')}`],
])('with the file %s, the published version stays live', async (_, text) => {
  const { deploy, draft } = await newSite();
  await (await deploy(named('File'))).publish(named('Published'));
  const next = await deploy(text);
  expect([next.live(), await draft(), next.warnings]).toEqual(['Published', undefined, []]);
});

test('with no file, then or now, the published version stays live', async () => {
  const { deploy } = await newSite();
  await (await deploy()).publish(named('Published'));
  expect((await deploy()).live()).toBe('Published');
});

test('with the pulled file nothing changes, nothing is left to pull, and files decide from then on', async () => {
  const { store, folder, deploy, pull, draft } = await newSite();
  const old = await deploy(named('File'));
  writeFiles(folder, { [FILE]: named('File') });
  await old.publish(named('Published'));
  const next = await deploy(await pull());
  await catchUp(old.services);
  expect([next.live(), old.live(), await draft(), next.warnings]).toEqual([
    'Published',
    'Published',
    undefined,
    [],
  ]);
  expect(await publishedToPull(store.db, folder)).toEqual([]);
  const reverted = await deploy(named('File'));
  expect([reverted.live(), await draft(), reverted.warnings]).toEqual(['File', undefined, []]);
});

test.each([
  ['changed', named('File'), named('Other'), 'Other', 'has changed'],
  ['added', undefined, named('Other'), 'Other', 'has changed'],
  ['removed', named('File'), undefined, undefined, 'was removed'],
])(
  'a file that is %s wins, and the published text is kept as a draft',
  async (_, before, after, live, reason) => {
    const { store, deploy, draft } = await newSite();
    await (await deploy(before)).publish(named('Published'));
    const next = await deploy(after);
    expect([next.live(), await draft()]).toEqual([live, named('Published')]);
    expect(next.warnings).toEqual([expect.stringMatching(`${reason}. Its text is kept in a draft`)]);
    expect(hasDiverged(await workingCopy(next.services, 'default', 'poll'))).toBe(true);
    expect(await isDisplaced(store.db, NAME)).toBe(!!after);
    const restarted = await deploy(after);
    expect([restarted.live(), restarted.warnings]).toEqual([live, []]);
  },
);

test('pull does not offer to undo a file with the published text that it replaced', async () => {
  const { store, folder, deploy, pull } = await newSite();
  await (await deploy()).publish(named('Published'));
  await pull();
  writeFiles(folder, { [FILE]: named('Edited') });
  await deploy(named('Edited'));
  const draft = await findDraft(store.db, 'default', 'poll');
  expect(await pullDraft(store.db, draft!, { folder, force: false, types: BUILT_IN_TYPES })).toContain(
    'left alone',
  );
  expect(readFileSync(join(folder, FILE), 'utf8')).toBe(named('Edited'));
});

test('a later draft is not overwritten by the published text', async () => {
  const { store, deploy, draft } = await newSite();
  const first = await deploy(named('File'));
  await first.publish(named('Published'));
  // The deployed text again, which is now an edit like any other.
  const copy = await workingCopy(first.services, 'default', 'poll');
  await keepDraft(store.db, copy, { file: FILE, text: named('File') }, { id: '1', name: 'tester' });
  await deploy(named('File'));
  expect((await deploy(named('Other'))).warnings).toEqual([expect.stringContaining('kept in the history')]);
  expect(await draft()).toBe(named('File'));
});

test('a file that was pulled before the edit was published leaves it live', async () => {
  const { deploy, pull } = await newSite();
  const first = await deploy();
  await first.publish(named('One'));
  const pulled = await pull();
  await first.publish(named('Two'));
  expect((await deploy(pulled)).live()).toBe('Two');
  expect(await pull()).toBe(named('Two'));
});

test('after a rollback to the file, pull undoes an earlier pull, and a new file leaves no draft', async () => {
  const { folder, deploy, pull, draft } = await newSite();
  const first = await deploy(named('File'));
  writeFiles(folder, { [FILE]: named('File') });
  await first.publish(named('Published'));
  await pull();
  await first.rollBack(named('File'));
  expect([first.live(), await pull()]).toEqual(['File', named('File')]);
  const next = await deploy(named('Other'));
  expect([next.live(), await draft(), next.warnings]).toEqual(['Other', undefined, []]);
});

test('pull leaves a file with changes of its own alone', async () => {
  const { folder, deploy, pull } = await newSite();
  await (await deploy(named('File'))).publish(named('Published'));
  writeFiles(folder, { [FILE]: named('Local') });
  await expect(pull()).rejects.toThrow('Pass --force');
  expect(await pull(true)).toBe(named('Published'));
});

test('pull does not write a half-finished draft, which would stop the build', async () => {
  const { store, folder, deploy } = await newSite();
  const copy = await workingCopy((await deploy()).services, 'default', 'poll');
  await keepDraft(
    store.db,
    copy,
    { file: FILE, text: 'name: Half\nfields: []\n' },
    { id: '1', name: 'tester' },
  );
  const draft = await findDraft(store.db, 'default', 'poll');
  await expect(pullDraft(store.db, draft!, { folder, force: false, types: BUILT_IN_TYPES })).rejects.toThrow(
    'poll.yaml:2:',
  );
  expect(existsSync(join(folder, FILE))).toBe(false);
});

test('a closed form stays closed through a deploy, but not for another workspace', async () => {
  const { store, deploy } = await newSite();
  await deploy(named('File'));
  await changeStanding(store.db, store.formIdOf(NAME), 'closed', 'tester');
  const stateAfter = async (text: string) => (await deploy(text)).services.catalogue.stateOf('poll');
  expect(await stateAfter(named('Other'))).toBe('closed');
  expect(await stateAfter(named('Other', 'workspace: theirs\n'))).toBeUndefined();
});

test('with publish: false, the file is live and nothing can be published', async () => {
  const { deploy, draft } = await newSite();
  await (await deploy(named('File'))).publish(named('Published'));
  const next = await deploy(named('File'), { publish: false });
  expect([next.live(), await draft()]).toEqual(['File', named('Published')]);
  await expect(next.publish(named('Again'))).rejects.toThrow('only files go live');
});

test('a published form follows the site’s messages and types as a file does', async () => {
  const { deploy, draft } = await newSite();
  const fieldTypes = `export default { code: { extends: 'text', description: 'A code.' } }`;
  const text = named('Published').replace('type: text', 'type: code');
  await (await deploy(undefined, { fieldTypes })).publish(text);
  const reworded = await deploy(undefined, { fieldTypes, messages: { en: { submit: 'Send' } } });
  expect(reworded.services.catalogue.find('poll').wording).toEqual({ en: { submit: 'Send' } });
  const without = await deploy();
  expect([without.live(), await draft()]).toEqual([undefined, text]);
  expect(without.warnings).toEqual([expect.stringContaining('field types')]);
});

test('of two publishes that were checked against one version, the second is refused', async () => {
  const { deploy } = await newSite();
  const site = await deploy(named('File'));
  const publisher = publisherOf(site.services);
  const { definition, source, live } = await review(publisher, { file: FILE, text: named('Slow') });
  await site.publish(named('Quick'));
  const slow = publish(publisher, {
    definition: definition!,
    source,
    origin: 'cli',
    actor: 'tester',
    replaces: live!.seq,
  });
  await expect(slow).rejects.toMatchObject({ status: 409 });
  expect(site.live()).toBe('Quick');
});
