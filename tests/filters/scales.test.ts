import { expect, test } from 'vitest';
import { questionColumns } from '../../src/results/table/question-columns.ts';
import { mixedScales } from '../../src/results/where/mixed-scales.ts';
import { define } from '../parity/app.ts';

const version = (ease: string, columns = "'1', '2', '3'", inner = 5) =>
  define(
    'survey',
    `fields:
  - { key: ease, label: Ease, ${ease} }
  - { key: same, type: scale, label: Same }
  - { key: rate, type: matrix, label: Rate, rows: [food], columns: [${columns}] }
  - { key: days, type: repeat, label: Days, max: 3, fields: [{ key: mood, type: scale, label: Mood, max: ${inner} }] }`,
  );

const FIVE = version('type: scale, max: 5');
const SEVEN = version('type: scale, max: 7', "'1', '2', '3', '4'", 7);

test.each([
  [{ where: 'ease == 5 and same == 5' }, ['Ease']],
  [{ where: "rate.food == '2' or 5 in days.mood" }, ['Rate', 'Days: Mood']],
  [{ field: 'ease', value: '5' }, ['Ease']],
  [{ field: 'ease' }, []],
  [{ where: 'answered(ease) and count(days) > 1' }, []],
  [{ where: 'ease == 5', version: SEVEN.version }, []],
])('%j mixes the scales of %j', (filter, labels) => {
  expect(mixedScales([SEVEN, FIVE], filter).map(({ label }) => label)).toEqual(labels);
});

test('a change of type mixes scales only if the scale changed with it', () => {
  const [nps, eleven] = [version('type: nps'), version('type: scale, min: 0, max: 10')];
  expect(mixedScales([nps, eleven], { where: 'ease == 5' })).toEqual([]);
  expect(mixedScales([nps, eleven, FIVE], { where: 'ease == 5' })[0]!.scales).toMatchObject([
    { versions: [nps.version, eleven.version] },
    { words: '1 to 5', versions: [FIVE.version] },
  ]);
});

const ANSWERS = { ease: 5, same: 5, rate: { food: '2' }, days: [{ mood: 3 }] };

const cellsOf = (versions: (typeof FIVE)[], { version }: typeof FIVE) =>
  questionColumns(versions).flatMap((column) => column.linesOf({ version, answers: ANSWERS }));

test('a cell names its scale only where that changed', () => {
  expect(cellsOf([SEVEN, FIVE], SEVEN)).toEqual(['5 of 7', '5', '2 of 4', 'Mood: 3 of 7', '3 of 7']);
  expect(cellsOf([SEVEN, FIVE], FIVE)).toEqual(['5 of 5', '5', '2 of 3', 'Mood: 3 of 5', '3 of 5']);
  expect(cellsOf([FIVE], FIVE)).toEqual(['5', '5', '2', 'Mood: 3', '3']);
});

test('a scale that was turned round is named in full', () => {
  const up = version('type: scale, minLabel: Hard, maxLabel: Easy');
  const down = version('type: scale, minLabel: Easy, maxLabel: Hard');
  expect(cellsOf([down, up], up)[0]).toBe('5 on 1 (Hard) to 5 (Easy)');
});
