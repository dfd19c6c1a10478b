import { expect, test } from 'vitest';
import { answerChangesSince } from '../../src/check/changes.ts';
import { harmOfVersion } from '../../src/check/harm.ts';
import { heldLists } from '../../src/fields/list/option-list.ts';
import { exportCodebookCsv } from '../../src/results/export/codebook.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportJsonl } from '../../src/results/export/jsonl.ts';
import { compileSearch, wordsOf } from '../../src/results/search/search.ts';
import { computeShared } from '../../src/results/sharing/compute.ts';
import { questionColumns } from '../../src/results/table/question-columns.ts';
import { compileWhere } from '../../src/results/where/compile.ts';
import { writeCondition } from '../../src/results/where/menus.ts';
import { comparisonsFor } from '../../src/results/where/comparisons.ts';
import { questionsOf } from '../../src/results/where/questions.ts';
import { filterInWords } from '../../src/results/where/words.ts';
import { createAnswerer } from '../../src/samples/answers.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { storeOf, times } from '../figures/support.ts';
import { sqliteUrl } from '../store/fixtures.ts';
import { defined, read, REGION, town, TOWNS } from './support.ts';
import { BUILT_IN_TYPES } from '../../src/fields/custom/site-types.ts';
import { exampleFor } from '../../src/samples/example.ts';

const FORM = `fields: [${REGION}, ${town()}, ${town('', 'multiselect', 'visited')}, { key: size, type: calculated, value: town.population + 0 }]`;
const LATER = TOWNS.replace('0102,Geneva,Genf,north,200000\n', '').replace('0101,Zürich', '0101,Zurich City');

const text = async (chunks: AsyncIterable<string>) => (await Array.fromAsync(chunks)).join('');

/** Answers to two versions, as a process finds them that has read neither definition's text. */
async function stored(yaml = FORM, first = TOWNS) {
  const [old, live] = [first, LATER].map((csv) => defined(yaml, { 'towns.csv': csv }));
  const { store, form, add, summary } = await storeOf(sqliteUrl(), old!.definition, live!.definition);
  for (const { definition, contents } of [old!, live!]) await store.saveVersions([definition], contents);
  heldLists.clear();
  const addOld = (all: object[]) => add(all as never, { version: old!.definition.version });
  const job = (more: object) => ({ store, form: form.id, filter: {}, ...more }) as never;
  return { store, form, add, addOld, summary, job, versions: () => store.listVersions(form.id) };
}

test('an export has each answer’s own label, and no column or entry for each option', async () => {
  const { add, addOld, job } = await stored();
  await addOld([{ area: 'north', town: '0102', visited: ['0101', '0102'] }]);
  await add([{ area: 'north', town: '0101' }]);
  const [header, ...rows] = (await text(exportCsv(job({ labels: true, wide: true })))).trim().split('\r\n');
  expect(header).toMatch(/,area,town,visited,size$/);
  expect(rows).toEqual([
    expect.stringContaining('"Geneva","Zürich; Geneva"'),
    expect.stringContaining('"Zurich City"'),
  ]);
  expect(await text(exportCsv(job({})))).toContain('0102');
  const codebook = await text(exportCodebookCsv(job({})));
  expect(codebook).toContain('the column code of towns.csv');
  expect(codebook).not.toContain('Hamlet');
});

test('one code under two parents is exported with the label that was chosen, in a repeat too', async () => {
  const yaml = `fields: [{ key: legs, type: repeat, label: Legs, fields: [${REGION}, ${town()}] }]`;
  const { addOld, job } = await stored(yaml, 'code,name,region\n01,Aby,north\n01,Bex,south');
  await addOld([{ legs: ['south', 'north'].map((area) => ({ area, town: '01' })) }]);
  const { answers } = JSON.parse(await text(exportJsonl(job({ labels: true }))));
  expect(answers.legs.map(({ town }: any) => town)).toEqual(['Bex', 'Aby']);
});

test('the table gives such a code the label that was chosen, and the summary each of its labels', async () => {
  const yaml = `fields: [${REGION}, ${town()}, { key: legs, type: repeat, label: Legs, fields: [${town('', 'select', 'stop')}] }]`;
  const { addOld, versions, summary } = await stored(yaml, 'code,name,region\n01,Aby,north\n01,Bex,south');
  const answers = { area: 'south', town: '01', legs: [{ stop: '01' }] };
  const all = await versions();
  const row = { version: all[1]!.version, submittedAt: '2030-01-01T00:00:00Z', answers } as never;
  expect(questionColumns(all).flatMap((column) => column.linesOf(row))).toEqual([
    'south',
    'Bex',
    'Town: Bex',
    'Bex',
  ]);
  await addOld([answers, { area: 'north', town: '01' }]);
  expect((await summary()).questions[1].bars).toMatchObject([{ label: 'Aby / Bex (01)', count: 2 }]);
});

test('a summary lists only what was chosen, and shares only what enough people chose', async () => {
  const { store, form, add, addOld, summary } = await stored();
  await addOld(times(2, { area: 'north', town: '0102' }));
  await add(times(6, { area: 'north', town: '0101' }));
  await add(Array.from({ length: 60 }, (_, place) => ({ area: 'south', town: `9${100 + place}` })));
  const { bars, omitted } = (await summary()).questions[1];
  expect(bars.slice(0, 2)).toMatchObject([
    { label: 'Zurich City', count: 6 },
    { label: 'Geneva', count: 2, offered: 2 },
  ]);
  expect([bars.length, omitted]).toEqual([50, 12]);
  expect((await summary({ by: 'town' })).split.groups[0]).toMatchObject({ label: 'Zurich City', total: 6 });
  const view = { filter: {}, show: [], omit: [], version: form.definition.version };
  const shared: any = (await computeShared(store, form, view)).summary!.questions[1];
  expect(shared.bars.map(({ label }: any) => label)).toEqual(['Zurich City']);
});

test('a search and a filter go by labels of the version that was answered', async () => {
  const versions = await (await stored()).versions();
  const row = { id: 'x', version: versions[1]!.version, answers: { town: '0102', size: 200000 }, notes: [] };
  const search = compileSearch(versions, 'geneva');
  expect(search.hits(row)).toMatchObject([{ text: 'Geneva', path: ['town'] }]);
  expect(search.sieve[0]).toEqual(expect.arrayContaining([wordsOf(row)[0]]));
  expect(compileSearch(versions, 'zurich').matches(row)).toBe(false);

  const passes = (where: string) => compileWhere(versions, where).test({ ...row, outcome: 'complete' });
  expect(["town == '0102'", "label(town) == 'Geneva'", 'size > 5', "town == '0101'"].map(passes)).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(() => passes('town.population > 5')).toThrow('has no part `population`');
  const question = questionsOf(versions).get('town')!;
  expect(question.choices).toBeUndefined();
  const where = writeCondition({ question, comparison: comparisonsFor(question)[0]!, values: ['geneva'] });
  expect(filterInWords(versions, { where })).toEqual(['“Town” is exactly Geneva']);
});

test('sample answers follow the cascade', () => {
  const answer = createAnswerer(defined(FORM).definition);
  const samples = Array.from({ length: 40 }, (_, number) =>
    answer({ random: seededRandom(`${number}`), number, mood: 0.5 } as never, 0),
  ).filter(({ town }) => town);
  expect(new Set(samples.map(({ town }) => town)).size).toBeGreaterThan(5);
  for (const { area, town } of samples)
    expect(TOWNS).toMatch(new RegExp(`^${town as string},.*,${area as string},`, 'm'));
});

test('the example that the Studio gives for the API has an option of the list', async () => {
  const { definition } = defined(`fields: [${REGION}, ${town('required: true')}]`);
  expect(await exampleFor(definition, BUILT_IN_TYPES)).toMatchObject({
    answers: { town: expect.stringMatching(/^\d{4}$/) },
  });
});

test('against an earlier version, a lost row is a warning and a changed code an error', async () => {
  const yaml = `fields: [${REGION}, ${town()}]`;
  const earlier = defined(yaml).definition;
  const since = (csv: string) => answerChangesSince(earlier, read(yaml, { 'towns.csv': csv }));
  expect(since(`${TOWNS}\n7,New,Neu,north,1`)).toEqual([]);
  expect(since(LATER)).toMatchObject([
    { severity: 'warning', message: 'the options of `town` no longer have `0102`' },
  ]);
  const stripped = TOWNS.replaceAll('\n0', '\n');
  const recoded = [{ severity: 'error', message: expect.stringContaining('`0101` became `101`') }];
  expect(since(stripped)).toMatchObject(recoded);
  expect(since(stripped)[0]!.message).toContain('`0103` became `103`');
  // As a rollback asks, in another thread.
  const { definition } = defined(yaml, { 'towns.csv': stripped });
  expect(await harmOfVersion(definition, { versions: [earlier] })).toMatchObject(recoded);
});
