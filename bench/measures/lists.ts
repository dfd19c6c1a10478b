import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { searchList } from '../../src/intake/lists/search.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';
import type { Result } from '../support/result.ts';

const ROWS = 100_000;
const REGIONS = 100;
const ROUNDS = 51;
const SYLLABLES = 'an ber cas dor é fen gar hol in jü kel lan mar nor ø pil ros san tor ul ven wil'.split(
  ' ',
);

const SOURCE = `name: Towns
fields:
  - { key: area, type: text, label: Region }
  - key: town
    type: select
    label: Town
    optionsFrom: { file: towns.csv, value: code, label: name, match: { region: area } }`;

function madeUpNames(): string[] {
  const random = seededRandom('towns');
  const syllable = (): string => SYLLABLES[Math.floor(random() * SYLLABLES.length)]!;
  return Array.from({ length: ROWS }, () => Array.from({ length: 4 }, syllable).join(''));
}

/** In milliseconds. */
function timeOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function medianOf(work: (round: number) => unknown): number {
  const times = Array.from({ length: ROUNDS }, (_, round) => timeOf(() => work(round)));
  return times.sort((a, b) => a - b)[ROUNDS >> 1]!;
}

export default async function measureLists(): Promise<Result> {
  const names = madeUpNames();
  const csv = ['code,name,region', ...names.map((name, row) => `${row},${name},r${row % REGIONS}`)].join(
    '\n',
  );
  const files = filesIn(new Map([['towns.csv', Buffer.from(csv)]]));
  const start = performance.now();
  const localised = localise(readDefinition(SOURCE, 'towns.yaml', undefined, files).definition!);
  const reading = performance.now() - start;
  const search = (q: string, more = {}): unknown =>
    searchList(localised, new URLSearchParams({ field: 'town', q, ...more }));
  const answer = (row: number): unknown =>
    judge(SERVER_ENGINE, localised, { area: `r${row}`, town: `${row}` });
  return {
    description: `A list of ${ROWS.toLocaleString('en')} rows in ${REGIONS} regions, in this process. Times are in ms.`,
    rows: [
      { name: 'Reading and checking it', value: reading },
      { name: 'The first search, which makes the indexes', value: timeOf(() => search('mar')) },
      { name: 'A search for one letter', value: medianOf((round) => search(names[round]!.slice(0, 1))) },
      { name: 'A search for five letters', value: medianOf((round) => search(names[round]!.slice(0, 5))) },
      { name: 'A search with a slip in it', value: medianOf((round) => search(`${names[round]!}x`)) },
      {
        name: 'A search in one region',
        value: medianOf((round) => search('an', { 'match.region': `r${round}` })),
      },
      { name: 'Judging an answer', value: medianOf(answer) },
    ],
  };
}
