import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { importSiteTypes } from '../../src/fields/custom/site-types.ts';
import { engineFor } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { listSubmissions } from '../../src/results/inbox.ts';
import { seedSamples } from '../../src/samples/seed.ts';
import { readAll } from '../store/fixtures.ts';
import { add, field, jobWith, store, text } from './support.ts';
import { summarise } from '../../src/results/summary/summarise.ts';

const BOOKS = `name: Books
fields:
  - { key: book, type: isbn, label: Book }
  - { key: why, type: text, label: Why, when: answered(book) }
`;

const withIsbn = (check) =>
  importSiteTypes(`export default { isbn: { extends: 'text', description: 'An ISBN.', check: ${check} } }`);

const linesOf = async (job) =>
  (await text(exportJsonl(job)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('what was shown stays as recorded when a site’s own type changes its check', async () => {
  const types = await withIsbn('() => true');
  const { definition } = readDefinition(BOOKS, 'books.yaml', types);
  await store.saveVersions([definition]);
  const job = { store, form: 'books', filter: {}, missing: true };
  const verdict = judge(engineFor(types), localise(definition), { book: '123' });
  const row = { version: definition.version, answers: verdict.answers };
  await add(job, { ...row, notShown: recordNotShown(verdict) });
  await add(job, row);
  const [recorded, older] = await linesOf(job);
  expect([recorded.missing, older.missing]).toEqual([{ why: 'skipped' }, { why: 'skipped' }]);

  // Two sites' types can judge one definition in one process, and neither reaches an export.
  const strict = await withIsbn('(value) => value.length === 13');
  const faultsBy = (each) => judge(engineFor(each), localise(definition), { book: '123' }).faults.length;
  expect([strict, types].map(faultsBy)).toEqual([1, 0]);
  expect(await linesOf(job)).toEqual([recorded, older]);
  const form = { id: 'books', definition: await store.getVersion('books', definition.version) };
  expect((await summarise(store, form, {})).questions[1]).toMatchObject({ key: 'why', shown: 2 });
});

test('neither an export nor a list holds the record or the seed', async () => {
  const job = await jobWith([[field('a'), field('b')]]);
  await add(job, { answers: { a: 'A' }, notShown: 'b', seed: 'abc' });
  const keys = ['id', 'form', 'version', 'submittedAt', 'channel', 'locale', 'status', 'outcome', 'answers'];
  const { submissions } = await listSubmissions(store, job.form, {}, { limit: 1 });
  for (const [given] of [await linesOf(job), await linesOf({ ...job, labels: true }), submissions])
    expect(Object.keys(JSON.parse(JSON.stringify(given)))).toEqual(keys);
});

test('samples answer a site’s own type, and are stored with their record', async () => {
  const types = await withIsbn('(value) => value.startsWith("Sample")');
  const { definition } = readDefinition(BOOKS, 'samples.yaml', types);
  await store.saveVersions([definition]);
  await Array.fromAsync(seedSamples({ store }, 'samples', definition, { count: 60, seed: '1', types }));
  const seen = (await readAll(store, 'samples')).map(({ answers, notShown }) =>
    [!!answers.book, notShown].join(),
  );
  expect(new Set(seen)).toEqual(new Set(['true,', 'false,why']));
});
