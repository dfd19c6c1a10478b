import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BLOCK_FORMAT } from '../../src/results/blocks/format.ts';
import { indexForm, startIndexing } from '../../src/results/blocks/indexer.ts';
import { scanBlocks } from '../../src/results/blocks/scan.ts';
import { countMatching } from '../../src/results/count.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { listBlocks } from '../../src/store/blocks/read.ts';
import { claimBlock, fillBlock } from '../../src/store/blocks/write.ts';
import { setStatus } from '../../src/store/submissions/status.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, readAll, submission } from '../store/fixtures.ts';

const OWNER = { id: 'owner', name: 'Owner' };
const FORM = define('meetup', 'fields: [{ key: name, type: text, label: Name }]');
const sizes = { mostRows: 10, mostBytes: 1e6, leastRows: 3 };

describe.each(ENGINES)('$name', ({ createUrl }) => {
  async function storeWith(rows, nameOf = (row) => `guest${row}x`) {
    const url = await createUrl();
    const store = await openForTest(url);
    await store.saveVersions([FORM]);
    let added = 0;
    const one = () => submission({ version: FORM.version, notShown: '', answers: { name: nameOf(added++) } });
    const add = (count) => Promise.all(Array.from({ length: count }, () => store.addSubmission(one())));
    await add(rows);
    const blocks = () => listBlocks(store.reports, 'meetup', BLOCK_FORMAT);
    return {
      url,
      store,
      add,
      blocks,
      index: () => indexForm(store, 'meetup', { sizes }),
      sizesStored: async () => (await blocks()).map(({ size }) => size),
      found: async (search) =>
        (await Array.fromAsync(scanSubmissions(store.reports, 'meetup', { search })))
          .flat()
          .map(({ submission }) => submission.answers.name),
    };
  }

  test('a short last block grows with the form, and a change drops only its own block', async () => {
    const { store, add, index, blocks, sizesStored } = await storeWith(24);
    await index();
    expect(await sizesStored()).toEqual([10, 10, 4]);
    await add(2);
    await index();
    expect(await sizesStored()).toEqual([10, 10, 4]);
    await add(1);
    await index();
    const [first, , last] = await blocks();
    expect(last.size).toBe(7);

    await setStatus(store.db, 'meetup', [(await readAll(store))[10].id], 'read', OWNER);
    expect(await blocks()).toEqual([first, last]);
    const parts = await store.db.selectFrom('block_parts').select('block').distinct().execute();
    expect(parts).toHaveLength(2);
  });

  test('what was read before a change is not stored', async () => {
    const { store, blocks } = await storeWith(5);
    const block = { format: BLOCK_FORMAT, size: 5, isFull: true, parts: [] };
    const claim = () => claimBlock(store.db, 'meetup', { after: 0, last: 5 });
    const overtaken = await claim();
    await setStatus(store.db, 'meetup', [(await readAll(store))[2].id], 'spam', OWNER);
    await fillBlock(store.db, overtaken, block);
    expect(await blocks()).toEqual([]);
    await fillBlock(store.db, await claim(), block);
    expect(await blocks()).toHaveLength(1);
  });

  test('a block that is dropped during a scan is read afresh, and progress reaches the total', async () => {
    // More blocks than are read ahead.
    const { store, index } = await storeWith(100);
    await index();
    const progress = [];
    let counted = 0;
    const onProgress = (done, total) => progress.push(`${done}/${total}`);
    for await (const { rows } of scanBlocks(store, 'meetup', {}, { onProgress })) {
      if (counted === 0) await setStatus(store.db, 'meetup', [(await readAll(store))[95].id], 'spam', OWNER);
      counted += rows.length;
    }
    expect(counted).toBe(99);
    expect(progress).toEqual(Array.from({ length: 10 }, (_, at) => `${at + 1}0/100`));
  });

  test('a search reads only the rows that its words lead to', async () => {
    const { store, index, found } = await storeWith(30);
    await index();
    const reads = vi.spyOn(JSON, 'parse');
    onTestFinished(() => reads.mockRestore());
    const rowsRead = () =>
      reads.mock.calls.filter(([text]) => String(text).startsWith('{"name":"guest')).length;
    expect(await found('nobody')).toEqual([]);
    expect(rowsRead()).toBe(0);
    expect(await found('ST17X')).toEqual(['guest17x']);
    expect(rowsRead()).toBe(1);
    expect(await found((await readAll(store))[3].id)).toEqual(['guest3x']);
  });

  test('the index finds wildcards, NUL and half a surrogate pair as the rows do', async () => {
    const names = [
      '100%',
      'a_b',
      'wow!',
      'nul\0inside',
      'after',
      'half\ud83d',
      'back\\slash',
      '𠮷野',
      'plain',
      'axb',
    ];
    const { index, found, sizesStored } = await storeWith(10, (row) => names[row]);
    const searches = ['%', '_', '!', 'inside', 'l\0i', 'after', 'half', '\\', '𠮷'];
    const unindexed = await Promise.all(searches.map(found));
    expect(unindexed.map(({ length }) => length)).toEqual(searches.map(() => 1));
    await index();
    expect(await sizesStored()).toEqual([10]);
    expect(await Promise.all(searches.map(found))).toEqual(unindexed);
  });

  test('blocks of another format are made again, and a store that cannot be written still answers', async () => {
    const { url, store, sizesStored } = await storeWith(300);
    const readOnly = await openForTest(url, { readOnly: true });
    expect(await countMatching(readOnly, 'meetup', {})).toBe(300);
    expect(await sizesStored()).toEqual([]);
    await countMatching(store, 'meetup', {});
    await store.db.updateTable('blocks').set({ format: 'other' }).execute();
    expect(await countMatching(store, 'meetup', { where: "name == 'guest299x'" })).toBe(1);
    expect(await store.db.selectFrom('blocks').select('format').execute()).toEqual([
      { format: BLOCK_FORMAT },
    ]);
  });

  test('a server indexes an existing store by itself', async () => {
    const { store, sizesStored } = await storeWith(300);
    onTestFinished(startIndexing({ store, log: console }, 10));
    await expect.poll(sizesStored, { timeout: 50_000 }).toEqual([300]);
    expect(await store.formsToIndex(BLOCK_FORMAT, 1)).toEqual([]);
  });
});
