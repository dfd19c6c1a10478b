import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/samples/random.ts';
import { summaryLinks } from '../../src/studio/summary/links.ts';
import { ENGINES, sqliteUrl } from '../store/fixtures.ts';
import { numberAxis } from '../../src/results/summary/numbers/axis.ts';
import { MOST_VALUES } from '../../src/results/summary/numbers/room.ts';
import { ValueCounts } from '../../src/results/summary/numbers/value-counts.ts';
import { fieldsOf } from '../../src/engine/form.ts';
import { localise } from '../../src/i18n/localise.ts';
import { poll, storeOf, times } from './support.ts';

const SPEND = poll('key: spend, type: number, label: Spend');
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

function axisOf(values: number[], most = MOST_VALUES.whole) {
  const counts = new ValueCounts(most);
  for (const value of values) counts.add(value, 1);
  return numberAxis(fieldsOf(localise(SPEND).form), counts);
}

const labelsOf = (values: number[]) => axisOf(values).marks.map(({ label }) => label);

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('far-out amounts get a bar at either end, which a click and a split find again', async () => {
    const { add, summary } = await storeOf(await createUrl(), SPEND);
    await add([...upTo(200), 48_000, 9000, -7000].map((spend) => ({ spend })));
    const whole = await summary({ by: 'spend' });
    const [question] = whole.questions;
    expect(question.bars.map(({ label, count }: any) => [label, count])).toEqual([
      ['Under 0', 1],
      ...upTo(10).map((step) => [`${step * 20} to under ${step * 20 + 20}`, 20]),
      ['200 or more', 2],
    ]);
    const formUrl = (_path?: string, query?: any) => query.where as string;
    const links = summaryLinks({ formUrl }, [SPEND], {}, whole);
    for (const [place, bar] of question.bars.entries()) {
      const group = whole.split.groups[place];
      expect([group.label, group.total]).toEqual([bar.label, bar.count]);
      for (const where of [links.bar(question, 'spend', bar), group.filter.where])
        expect((await summary({}, { where })).total, where).toBe(bar.count);
    }
  });
});

test('ordinary numbers have no open range', () => {
  expect(labelsOf(upTo(200)).join()).not.toMatch(/Under|more/);
});

test('where most answers are zero, the ranges cover the others', () => {
  const labels = labelsOf([...times(900, 0), ...upTo(100), 48_000]);
  expect([labels[0], labels.at(-1)]).toEqual(['0 to under 10', '100 or more']);
});

test('every value is within the bounds of its bar, and a split has the same bars', () => {
  const random = seededRandom('far out');
  for (const size of [20, 300, 3000, 30_000])
    for (const scale of [1e-9, 1, -1, 1e12, 1e300]) {
      const values = upTo(size).map(() => (scale * (random() - 0.1)) / (random() + 1e-6));
      const { marks, placeOf } = axisOf(values);
      const misplaced = values.filter((value) => {
        const { from = -Infinity, below = Infinity } = marks[placeOf(value)]!;
        return value < Number(from) || value >= Number(below);
      });
      expect(misplaced).toEqual([]);
      expect(marks.length).toBeLessThanOrEqual(15);
      expect(axisOf(values, MOST_VALUES.group).marks).toEqual(marks);
    }
});

test('a number has the widest bounds of its versions', async () => {
  const spend = (bounds: string) => poll(`key: spend, type: number, label: Spend, ${bounds}`);
  const { summary } = await storeOf(sqliteUrl(), spend('min: 0'), spend('min: 5, max: 90'));
  expect((await summary()).questions[0].bounds).toEqual({ min: 0 });
});
