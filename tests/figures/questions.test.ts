import { load } from 'cheerio';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import { NumberCounts } from '../../src/results/summary/numbers/number-counts.ts';
import { ValueCounts } from '../../src/results/summary/numbers/value-counts.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { drawSummary } from '../../src/studio/summary/report.ts';
import { ENGINES, sqliteUrl } from '../store/fixtures.ts';
import { poll, storeOf, times } from './support.ts';

const drawn = (summary) => load(stringify([drawSummary(summary)]));

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('in a top three, what nine put first leads what only one ranked', async () => {
    const { add, summary } = await storeOf(
      await createUrl(),
      poll('key: top, type: ranking, label: Top, max: 3, options: [comfort, cost, speed, safety]'),
    );
    await add([...times(9, { top: ['cost', 'speed', 'safety'] }), { top: ['comfort', 'cost', 'speed'] }, {}]);
    expect((await summary()).questions[0]).toMatchObject({
      length: 3,
      options: [
        { value: 'cost', points: 2.9, offered: 10, places: [9, 1, 0], meanRank: 1.1 },
        { value: 'speed', points: 1.9 },
        { value: 'safety', points: 0.9 },
        { value: 'comfort', points: 0.3, ranked: 1, meanRank: 1 },
      ],
    });
  });

  test('an option that a later version added is ranked among those who were offered it', async () => {
    const top = (options: string) =>
      poll(`key: top, type: ranking, label: Top, max: 1, options: [${options}]`);
    const old = top('a, b');
    const { add, summary } = await storeOf(await createUrl(), old, top('a, b, c'));
    await add([...times(6, { top: ['a'] }), ...times(4, { top: ['b'] })], { version: old.version });
    await add(times(2, { top: ['c'] }));
    expect((await summary()).questions[0].options).toMatchObject([
      { value: 'c', offered: 2, points: 1 },
      { value: 'a', offered: 12, points: 0.5 },
      { value: 'b' },
    ]);
  });

  test('an option that only some versions had is a share of those who were offered it', async () => {
    const menu = (options: string) => poll(`key: menu, type: select, label: Menu, options: [${options}]`);
    const old = menu('fish, beef');
    const { add, summary } = await storeOf(await createUrl(), old, menu('fish, vegan'));
    await add([...times(12, { menu: 'fish' }), ...times(4, { menu: 'beef' })], { version: old.version });
    await add([...times(3, { menu: 'vegan' }), {}]);
    const shares = ({ bars }) => bars.map(({ value, percent, offered }) => [value, percent, offered]);
    const [question] = (await summary({ by: '@version' })).questions;
    expect(shares(question)).toEqual([
      ['fish', 60, undefined],
      ['vegan', 75, 4],
      ['beef', 25, 16],
    ]);
    expect(question.bars[1].interval).toEqual([30.1, 95.4]);
    expect(shares(question.groups[0])).toEqual([
      ['fish', 0, undefined],
      ['vegan', 75, undefined],
      ['beef', 0, 0],
    ]);

    const whole = drawn(await summary());
    expect(whole('.bars li').eq(1).text()).toBe('vegan 75% (3 of 4)');
    expect(whole('.question').text()).toContain('a share of those who were offered it');
    expect(whole('.question tbody tr').eq(0).text()).toContain('60% of 20');
    const split = drawn(await summary({ by: '@version' }));
    expect(split('.question .panel').eq(2).find('li').first().text()).toMatch(/ Not offered$/);
  });

  test('120 registrations with 121 guests have 1.01 each, from 0 to 2, and totals', async () => {
    const { add, summary } = await storeOf(
      await createUrl(),
      poll('key: guests, type: repeat, label: Guests, fields: [{ key: fee, type: number, label: Fee }]'),
    );
    const bringing = (guests: number) => ({ guests: times(guests, { fee: 0.1 }) });
    await add([...times(40, {}), ...times(39, bringing(1)), ...times(41, bringing(2))]);
    expect((await summary()).questions).toMatchObject([
      {
        shown: 120,
        answered: 80,
        bars: [{ label: '0', count: 40 }, { count: 39 }, { count: 41 }],
        statistics: { count: 120, sum: 121, mean: expect.closeTo(1.01), min: 0, max: 2 },
      },
      { key: 'guests.fee', shown: 121, statistics: { sum: 12.1, mean: 0.1, deviation: 0 } },
    ]);
  });

  test('a scale that went from 1–7 to 1–5 is shown apart, and a reworded one is not', async () => {
    const scale = (keys: string) => poll(`key: mood, type: scale, min: 1, ${keys}`);
    const versions = [
      scale('max: 7, label: Mood'),
      scale('max: 5, label: Mood'),
      scale('max: 5, label: How'),
    ];
    const [seven, five, reworded] = versions.map(({ version }) => version);
    const { add, summary } = await storeOf(await createUrl(), ...versions);
    await add(times(4, { mood: 7 }), { version: seven });
    await add(times(2, { mood: 3 }), { version: five });
    await add([{ mood: 3 }]);
    expect((await summary()).questions).toMatchObject([
      {
        label: 'How',
        apart: { scale: '1 to 5', versions: [reworded, five] },
        statistics: { mean: 3, count: 3 },
      },
      { retired: true, apart: { scale: '1 to 7', versions: [seven] }, statistics: { mean: 7, count: 4 } },
    ]);
    const { questions } = await summary({}, { version: five });
    expect(questions.map(({ apart }) => apart)).toEqual([undefined]);

    const { groups } = (await summary({ by: 'mood' })).split;
    expect(groups.map(({ key, total }) => `${key} ${total}`).join()).toBe('1 0,2 0,3 3,4 0,5 0,@earlier 4');
    for (const { filter, total } of groups) expect((await summary({}, filter)).total).toBe(total);
  });

  test('a matrix whose columns were turned round is shown apart', async () => {
    const grid = (one: string, two: string) =>
      poll(
        `key: grid, type: matrix, label: Grid, rows: [r], columns: [{ value: '1', label: ${one} }, { value: '2', label: ${two} }]`,
      );
    const old = grid('Good', 'Poor');
    const { add, summary } = await storeOf(await createUrl(), old, grid('Poor', 'Good'));
    await add([{ grid: { r: '1' } }], { version: old.version });
    await add([{ grid: { r: '2' } }]);
    expect((await summary()).questions).toMatchObject([
      { apart: { scale: '1 (Poor), 2 (Good)' }, rows: [{ statistics: { mean: 2 } }] },
      { apart: { scale: '1 (Good), 2 (Poor)' }, rows: [{ statistics: { mean: 1 } }] },
    ]);
  });

  test('numbers fall into round ranges, each of which a filter finds again', async () => {
    const { add, summary } = await storeOf(await createUrl(), poll('key: n, type: number, label: N'));
    await add(Array.from({ length: 41 }, (_, step) => ({ n: (step - 10) / 10 })));
    const { bars, statistics } = (await summary()).questions[0];
    expect(statistics).toMatchObject({ sum: 41, mean: 1, median: 1, min: -1, max: 3 });
    expect(bars[0]).toMatchObject({ from: -1, below: -0.5, count: 5 });
    for (const { from, below, count } of bars)
      expect((await summary({}, { where: `n >= ${from} and n < ${below}` })).total).toBe(count);
  });

  describe('free text', () => {
    const FEEDBACK = poll(
      'key: score, type: nps, label: Score',
      'key: ease, type: scale, label: Ease, min: 1, max: 5',
      'key: why, type: textarea, label: Why, when: score < 7',
      'key: more, type: textarea, label: More',
      'key: role, type: select, label: Role, options: [{ value: s, label: Staff }, guest]',
      'key: talks, type: repeat, label: Talks, fields: [{ key: stars, type: scale, label: Stars, min: 1, max: 3 }, { key: note, type: text, label: Note }]',
    );

    test('stands beside the score that led to it, an earlier one, or a chosen answer', async () => {
      const { add, summary, texts } = await storeOf(await createUrl(), FEEDBACK);
      const talks = [{ stars: 1, note: 'Dull' }, { stars: 2 }, { stars: 3, note: 'Fine' }];
      await add([{ score: 2, ease: 4, why: 'Slow', more: 'x'.repeat(400), role: 's', talks }]);
      const score = { key: 'score', label: 'Score', score: { value: 2, min: 0, max: 10 } };
      expect((await summary({ question: 'why' })).questions).toMatchObject([
        { latest: [{ text: 'Slow', beside: score }] },
      ]);
      expect((await texts({ question: 'more' })).texts).toMatchObject([
        { text: 'x'.repeat(400), beside: { key: 'score', score: { value: 2, max: 10 } } },
      ]);
      expect((await texts({ question: 'why', beside: 'role' })).texts[0]!.beside!.text).toBe('Staff');
      expect((await texts({ question: 'talks.note' })).texts).toMatchObject([
        { text: 'Dull', beside: { score: { value: 1 } } },
        { text: 'Fine', beside: { score: { value: 3 } } },
      ]);
      await expect(texts({ question: 'score' })).rejects.toThrow('are not text');
      await expect(texts({ question: 'why', beside: 'talks.stars' })).rejects.toThrow(
        'Use one of score, ease',
      );
      await expect(texts({ question: 'why', cursor: '3' })).rejects.toThrow('The cursor is not one');
    });

    test('is paged under a filter, and a new answer shifts no page', async () => {
      const { add, texts } = await storeOf(await createUrl(), FEEDBACK);
      for (const n of [1, 2, 3, 4, 5])
        await add([{ ease: 1, more: `${n}` }, { ease: 5, more: 'No' }, { ease: 1 }]);
      await add([{ ease: 1, more: 'Spam' }], { status: 'spam' });
      async function page(cursor?: string) {
        const found = await texts({ question: 'more', limit: 2, cursor }, { where: 'ease == 1' });
        return { ...found, words: found.texts.map(({ text }) => text).join() };
      }
      const first = await page();
      expect(first).toMatchObject({ words: '5,4', total: 5, before: 0 });
      await add([{ ease: 1, more: '6' }]);
      const second = await page(first.nextCursor);
      expect(second).toMatchObject({ words: '3,2', total: 6, before: 3 });
      expect((await page(second.previousCursor)).words).toBe('5,4');
      const last = await page(second.nextCursor);
      expect([last.words, last.nextCursor]).toEqual(['1', undefined]);
    });
  });
});

describe('more different numbers than are kept', () => {
  const random = seededRandom('many');
  const values = Array.from({ length: 5001 }, () => (random() - 0.3) * 1e6);

  function counted(later: number[]) {
    const numbers = new NumberCounts(100);
    for (const value of values) numbers.values.add(value, 1);
    for (let again = numbers.recount(); again; again = numbers.recount())
      for (const value of later) again(value, 1);
    return numbers;
  }

  test('take no more room, and have an exact median and sum', () => {
    const numbers = counted(values);
    expect(numbers.values.counts.size).toBeLessThanOrEqual(100);
    const { median, sum, approximate } = numbers.read().statistics!;
    expect([median, approximate]).toEqual([values.toSorted((a, b) => a - b)[2500], undefined]);
    expect(sum).toBeCloseTo(
      values.reduce((a, b) => a + b),
      3,
    );
  });

  test('share one bound among 100 questions in 62 periods, and stay exact', async () => {
    const keys = Array.from({ length: 100 }, (_, place) => `n${place}`);
    const form = poll(...keys.map((key) => `key: ${key}, type: number, label: N`));
    const { add, summary } = await storeOf(sqliteUrl(), form);
    const rows = values.slice(0, 101).map((value) => Object.fromEntries(keys.map((key) => [key, value])));
    await add([{}], { at: '2026-01-01T12:00:00.000Z' });
    await add(rows, { at: '2026-03-03T12:00:00.000Z' });
    const counting = vi.spyOn(ValueCounts.prototype, 'locate');
    onTestFinished(() => counting.mockRestore());
    const { questions, split } = await summary({ by: '@day' });
    const cut = (counting.mock.contexts as ValueCounts[]).filter(({ cutBits }) => cutBits > 0);
    expect([split.groups.length, cut.length]).toEqual([62, 100]);
    expect(cut[0]!.most * 62 * 100).toBeLessThan(500_000);
    for (const { statistics, groups } of questions) expect(groups[61].statistics).toEqual(statistics);
  });

  test('are marked approximate if one went between the passes', () => {
    expect(counted(values.slice(1)).read().statistics).toMatchObject({ count: 5001, approximate: true });
  });
});

test('a closing comment stands beside the Net Promoter Score, and a follow-up beside its own scale', async () => {
  const definition = poll(
    'key: score, type: nps, label: Score',
    'key: ease, type: scale, label: Ease, min: 1, max: 5',
    'key: why, type: textarea, label: Why',
    'key: comment, type: textarea, label: Anything else',
  );
  const { add, summary } = await storeOf(sqliteUrl(), definition);
  await add([{ score: 9, ease: 2, why: 'Slow', comment: 'Thanks' }]);
  const texts = (await summary()).questions.slice(2);
  expect(texts.map(({ latest }: any) => latest[0].beside.key)).toEqual(['ease', 'score']);
});

test('a summary names the zone of its days', async () => {
  const { summary } = await storeOf(sqliteUrl(), poll('key: score, type: nps, label: Score'));
  expect((await summary()).timezone).toBe('UTC');
  expect((await summary({ by: 'week' }, { timezone: 'Asia/Tokyo' })).timezone).toBe('Asia/Tokyo');
});
