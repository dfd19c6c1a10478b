/** The builder's saver against the server's own handlers and store, with a line that can fail. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { noteTaken } from '../../src/editing/ancestors.ts';
import { readDocument } from '../../src/editing/document/index.ts';
import { saveSource } from '../../src/editing/save.ts';
import { revisionOf } from '../../src/editing/text.ts';
import { workingCopy } from '../../src/editing/working-copy.ts';
import { Refusal } from '../../src/errors/refusal.ts';
import { findDraft } from '../../src/store/drafts.ts';
import { openStore } from '../../src/store/open.ts';
import { liveText, savedState, syncDraft } from '../../src/studio/builder/saving/actions.ts';
import { Failure, type Post } from '../../src/studio/builder/saving/line.ts';
import type { LiveReply } from '../../src/studio/builder/saving/protocol.ts';
import { Saver } from '../../src/studio/builder/saving/saver.ts';
import { Shelf } from '../../src/studio/builder/saving/shelf.ts';
import { temporaryDirectory } from '../support/files.ts';

const FILE = 'trip.yaml';
const TEXT = 'name: Trip\nfields:\n  - key: a\n    type: text\n    label: First\n';

function memoryStorage(items = new Map<string, string>()) {
  return {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (name: string) => items.get(name) ?? null,
    setItem: (name: string, value: string) => void items.set(name, value),
    removeItem: (name: string) => void items.delete(name),
  } as Storage;
}

/** A site as under `astro dev`, so that a test can change the live text. */
async function stage() {
  const folder = temporaryDirectory();
  const path = join(folder, FILE);
  writeFileSync(path, TEXT);
  const store = await openStore(`file:${join(temporaryDirectory(), 'store.db')}`);
  onTestFinished(() => store.close());
  const catalogue = new Catalogue({ definitions: [], islands: {}, theme: '', styles: {} });
  const services: any = { site: { contentFolder: folder }, catalogue, store };
  const copy = () => workingCopy(services, 'default', 'trip');

  async function open(name: string, storage = memoryStorage()) {
    const tab = { text: (await copy()).current!.text, line: 'up', signedIn: name, posted: [] as string[] };
    const post: Post = async (action, body) => {
      if (tab.line === 'down') throw new Failure(0, 'No line');
      const json = JSON.stringify({ ...body, person: name, file: FILE });
      tab.posted.push(json);
      const person = { id: tab.signedIn, name: tab.signedIn };
      const visit: any = { services, db: store.db, workspace: 'default', params: { handle: 'trip' }, person };
      const response = await (action === 'live' ? liveText : syncDraft)({
        ...visit,
        json: JSON.parse(json),
      }).catch((error: unknown) => {
        throw error instanceof Refusal ? new Failure(error.status, error.message) : error;
      });
      if (tab.line === 'no reply') throw new Failure(0, 'No reply');
      return response.json();
    };
    const put = (text: string) => void (tab.text = text);
    const isReadable = (text: string) => !readDocument({ file: FILE, text }).fault;
    const desk = { text: () => tab.text, replace: put, takeIn: put, isReadable };
    const shelf = new Shelf(() => storage, { person: name, workspace: 'default', handle: 'trip' });
    const saver = new Saver({ ...savedState(await copy(), FILE), text: tab.text }, desk, post, shelf);
    saver.restore();
    function write(before: string, after: string) {
      tab.text = tab.text.replace(before, after);
      return saver.flush();
    }
    return Object.assign(tab, { saver, post, write });
  }
  const draft = () => findDraft(store.db, 'default', 'trip');
  return { open, draft, path, copy, services, db: store.db, saved: async () => (await draft())?.text };
}

test('faulty text is saved, as a small post, and never to the file; the live text needs no draft', async () => {
  const { open, saved, path } = await stage();
  const tab = await open('Owner');
  expect(await tab.write('First', '[😀')).toBe(true);
  expect(await saved()).toBe(TEXT.replace('First', '[😀'));
  expect(tab.posted.join()).not.toContain('fields');
  expect(readFileSync(path, 'utf8')).toBe(TEXT);
  await tab.write('[😀', 'First');
  expect([await saved(), tab.saver.saved.draft]).toEqual([undefined, undefined]);
});

test.each(['Third', 'First'])(
  'a save whose reply was lost does not clash with the next, %s',
  async (next) => {
    const { open, copy } = await stage();
    const tab = await open('Owner');
    tab.line = 'no reply';
    expect(await tab.write('First', 'Second')).toBe(false);
    tab.line = 'up';
    expect(await tab.write('Second', next)).toBe(true);
    expect((await copy()).current!.text).toBe(TEXT.replace('First', next));
    expect(tab.saver.news).toBeUndefined();
  },
);

test('another’s save is taken over, merged, or held until the person chooses', async () => {
  const { open, saved } = await stage();
  const [one, two] = [await open('One'), await open('Two')];
  await one.write('Trip', 'Tour');
  await two.saver.sync();
  expect([two.text, two.saver.news?.kind]).toEqual([one.text, 'taken']);

  await one.write('Tour', 'Walk');
  expect(await two.write('First', 'Second')).toBe(true);
  expect([await saved(), two.saver.news?.kind]).toEqual([one.text.replace('First', 'Second'), 'merged']);

  expect(await one.write('First', 'Other')).toBe(false);
  await one.saver.sync();
  expect(await saved()).toBe(two.text);
  expect(one.saver.conflict?.theirs.draft?.savedBy).toBe('Two');
  one.saver.resolve(['mine']);
  expect(await one.saver.flush()).toBe(true);
  expect(await saved()).toBe(two.text.replace('Second', 'Other'));
});

test('changes that would break the text between them are not merged', async () => {
  const { open } = await stage();
  const [one, two] = [await open('One'), await open('Two')];
  await one.write('key: a\n', 'key: a\n    hint: One\n');
  expect(await two.write('First\n', 'First\n    hint: Two\n')).toBe(false);
  expect(two.saver.conflict).toBeDefined();
});

test('what two closed tabs could not save comes back, for that person alone, and is merged', async () => {
  const { open, saved } = await stage();
  const storage = memoryStorage();
  const [one, two] = [await open('Owner', storage), await open('Owner', storage)];
  one.line = two.line = 'down';
  await one.write('Trip', 'Tour');
  await two.write('First', 'Second');
  const other = await open('Other', storage);
  expect(other.text).toBe(TEXT);
  await other.write('text', 'email');

  const again = await open('Owner', storage);
  expect(await again.saver.flush()).toBe(true);
  expect(await saved()).toBe(other.text.replace('Trip', 'Tour').replace('First', 'Second'));
  expect(storage.length).toBe(0);
});

test('a tab does not save in the name of whoever signs in next', async () => {
  const { open, saved } = await stage();
  const tab = await open('Owner');
  tab.signedIn = 'Other';
  expect(await tab.write('Trip', 'Tour')).toBe(false);
  expect([tab.saver.failure?.status, await saved()]).toEqual([401, undefined]);
  tab.signedIn = 'Owner';
  expect(await tab.saver.flush()).toBe(true);
});

test.each([
  ['x'.repeat(2 * 1024 * 1024), 'over the limit of 2 MiB'],
  ['\0', 'null character'],
])('a text that cannot be kept is refused once, with the cause (%#)', async (bad, cause) => {
  const { open } = await stage();
  const tab = await open('Owner');
  await tab.write('Trip', bad);
  await tab.saver.sync();
  expect(tab.saver.failure?.message).toContain(cause);
  expect(tab.posted.filter((json) => json.includes('"change"'))).toHaveLength(1);
  tab.text = TEXT;
  expect(await tab.write('Trip', 'Tour')).toBe(true);
});

test('a discard does not take a save that the person has not seen', async () => {
  const { open, saved } = await stage();
  const [one, two] = [await open('One'), await open('Two')];
  await one.write('Trip', 'Tour');
  expect([await two.saver.discard(), await saved()]).toEqual([false, one.text]);
  expect([await two.saver.discard(), await saved(), two.text]).toEqual([true, undefined, TEXT]);
});

test('a change to the file is noticed, is not written over, and can be brought in', async () => {
  const { open, path, copy, services, saved } = await stage();
  const tab = await open('Owner');
  await tab.write('Trip', 'Tour');
  const byHand = TEXT.replace('First', 'By hand');
  writeFileSync(path, byHand);
  await tab.write('Tour', 'Walk');
  expect(tab.saver.saved.hasDiverged).toBe(true);
  const edit = { file: FILE, text: tab.text, revision: revisionOf(tab.text) };
  await expect(saveSource(services, await copy(), edit, { id: '', name: '' })).rejects.toThrow('has changed');
  expect(readFileSync(path, 'utf8')).toBe(byHand);

  const live = await tab.post<LiveReply>('live', { revision: '' });
  tab.saver.acceptLive(live.revision, tab.saver.join(live.base, live.text));
  await tab.saver.flush();
  await tab.saver.sync();
  expect([await saved(), tab.saver.saved.hasDiverged]).toEqual([byHand.replace('Trip', 'Walk'), false]);
});

test('a text that was pulled is still known after more saves than are remembered', async () => {
  const { open, draft, db, path } = await stage();
  const tab = await open('Owner');
  await tab.write('Trip', 'Trip 0');
  const pulled = (await draft())!;
  await noteTaken(db, pulled);
  for (let count = 0; count < 110; count++) await tab.write(`Trip ${count}`, `Trip ${count + 1}`);
  expect((await draft())!.ancestors.length).toBeLessThan(105);
  writeFileSync(path, pulled.text);
  await tab.saver.sync();
  expect(tab.saver.saved.hasDiverged).toBe(false);
});
