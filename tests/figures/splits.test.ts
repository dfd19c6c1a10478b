import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { splitChoices } from '../../src/results/summary/split/choices.ts';
import { Commonest } from '../../src/results/summary/split/commonest.ts';
import { createAnswerer } from '../../src/samples/answers.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { ENGINES } from '../store/fixtures.ts';
import { STUDIO_SURVEYS } from '../studio/support.ts';
import { poll, storeOf, times } from './support.ts';

const SOURCE = `locales: [en, pt]\n${STUDIO_SURVEYS['content/surveys/everything.yaml']}`;
const EVERYTHING = readDefinition(SOURCE, 'poll.yaml').definition!;
const SMALL_BLOCKS = { mostRows: 7, mostBytes: 1e6, leastRows: 1 };

const totals = ({ split }) => split.groups.map(({ label, total }) => `${label}: ${total}`);

/** What does not depend on the bars and the order that a group takes from everyone. */
function essence({
  shown,
  answered,
  small,
  statistics,
  nps,
  kind,
  bars,
  rows,
  options,
  files,
  earliest,
}: any) {
  const chosen = kind === 'choices' ? bars.filter(({ count }) => count > 0) : [];
  const byValue = (items: any[] = []) => Object.fromEntries(items.map((item) => [item.value, item]));
  const parts = { chosen: byValue(chosen), options: byValue(options), rows, files, earliest };
  return { shown, answered, small, statistics, nps, ...parts };
}

describe.each(ENGINES)('$name', ({ createUrl }) => {
  async function everything() {
    const made = await storeOf(await createUrl(), EVERYTHING);
    const [answer, random] = [createAnswerer(EVERYTHING), seededRandom('splits')];
    const fileFor = () => ({ id: 'id', name: 'sample.txt', type: 'text/plain', size: 3 });
    const some = () =>
      Array.from({ length: 15 }, (_, number) => answer({ random, number, mood: random(), fileFor }, 2e12));
    await made.add(some(), { at: '2030-03-01T02:00:00.000Z' });
    await made.add(some(), { at: '2030-03-04T12:00:00.000Z', channel: 'page', locale: 'pt' });
    await made.add(some(), { at: '2030-04-02T23:50:00.000Z', channel: 'agent' });
    await made.add(some(), { status: 'spam' });
    return made;
  }

  test(
    'for every split, a group has the figures that its own filter gives',
    { timeout: 120_000 },
    async () => {
      const { summary } = await everything();
      const outer = { where: 'not (score == 8)', timezone: 'America/Los_Angeles' };
      const plain = await summary({ sizes: { ...SMALL_BLOCKS, mostRows: 30 } }, outer);
      for (const { by } of splitChoices(EVERYTHING)) {
        const { split, questions, ...rest } = await summary({ by }, outer);
        expect({ ...rest, questions: questions.map(({ groups, ...whole }) => whole) }).toEqual(plain);
        const sum = split.groups.reduce((all, { total }) => all + total, 0);
        if (!split.overlapping) expect(sum, by).toBe(plain.total);
        const filled = split.groups.filter(({ total }) => total > 0);
        for (const group of new Set<any>([filled[0], filled[filled.length >> 1], filled.at(-1)])) {
          const what = `${by}: ${group.label}`;
          expect(group.filter, what).toBeDefined();
          const alone = await summary({}, { ...outer, ...group.filter });
          expect(alone.total, what).toBe(group.total);
          for (const [at, { groups, key, kind }] of questions.entries())
            if (alone.questions[at].kind === kind)
              expect(essence(groups[split.groups.indexOf(group)]), `${what}, ${key}`).toEqual(
                essence(alone.questions[at]),
              );
        }
      }
    },
  );

  test('no figure depends on how rows fall into blocks', async () => {
    const { summary } = await everything();
    const inOne = await summary({ by: 'drinks' });
    expect(await summary({ by: 'drinks', sizes: SMALL_BLOCKS })).toEqual(inOne);
    expect(await summary({ by: 'drinks' })).toEqual(inOne);
  });

  test('each group is the base of its own percentages, and one under 30 is small', async () => {
    const { add, summary } = await storeOf(
      await createUrl(),
      poll(
        'key: role, type: select, label: Role, options: [{ value: s, label: Staff }, Guest, Nobody]',
        'key: paid, type: boolean, label: Paid, when: answered(role)',
      ),
    );
    await add([...times(24, { role: 's', paid: true }), ...times(6, { role: 's' })]);
    await add([...times(29, { role: 'Guest', paid: false }), {}]);
    const result = await summary({ by: ' ROLE ' });
    expect(totals(result)).toEqual(['Staff: 30', 'Guest: 29', 'Nobody: 0', 'No answer: 1']);
    expect(result.split.groups.map(({ small }) => small)).toEqual([undefined, true, undefined, true]);
    expect(result.questions[1].groups).toMatchObject([
      { group: 's', shown: 30, answered: 24, small: true, bars: [{ percent: 80 }, { percent: 0 }] },
      { group: 'Guest', shown: 29, bars: [{ percent: 0 }, { percent: 100 }] },
      { shown: 0 },
      { shown: 0 },
    ]);
  });

  test('periods are those of the time zone, with the empty ones, and at most the latest 62', async () => {
    const { add, summary } = await storeOf(await createUrl(), poll('key: a, type: boolean, label: A'));
    // In Los Angeles the clocks go forward on 10 March 2030.
    for (const at of ['2030-03-10T07:59', '2030-03-10T08:00', '2030-03-11T06:59', '2030-03-12T18:15'])
      await add([{}], { at: `${at}:00.000Z` });
    const days = async (timezone?: string) => totals(await summary({ by: '@day' }, { timezone })).join();
    expect(await days()).toBe('10 Mar 2030: 2,11 Mar 2030: 1,12 Mar 2030: 1');
    expect(await days('America/Los_Angeles')).toBe(
      '9 Mar 2030: 1,10 Mar 2030: 2,11 Mar 2030: 0,12 Mar 2030: 1',
    );
    expect(await days('Asia/Kathmandu')).toBe('10 Mar 2030: 2,11 Mar 2030: 1,12 Mar 2030: 0,13 Mar 2030: 1');
    expect(totals(await summary({ by: 'week' }))).toEqual([
      'Week of 4 Mar 2030: 2',
      'Week of 11 Mar 2030: 2',
    ]);

    await add([{}], { at: '2030-09-01T00:00:00.000Z' });
    const { split } = await summary({ by: '@day' });
    expect([split.groups.length, split.omitted]).toEqual([62, { groups: 3, submissions: 4 }]);
    const fitted = (await summary({ by: '@time' })).split;
    expect([fitted.unit, fitted.omitted]).toEqual(['week', undefined]);
  });

  test('a question named as a built-in split keeps its name', async () => {
    const old = poll('key: channel, type: text, label: Old');
    const now = poll('key: channel, type: select, label: Heard on, options: [Radio]');
    const { add, summary } = await storeOf(await createUrl(), old, now);
    await add([{}], { version: old.version, locale: 'pt-BR' });
    await add(times(2, { channel: 'Radio' }), { channel: 'agent' });
    expect(totals(await summary({ by: 'channel' }))).toEqual(['Radio: 2', 'No answer: 1']);
    expect(totals(await summary({ by: '@channel' }))).toEqual(['By an agent: 2', 'By API: 1']);
    expect(totals(await summary({ by: 'language' }))).toEqual(['English: 2', 'Brazilian Portuguese: 1']);
    expect(totals(await summary({ by: 'version' }))).toEqual([
      `${now.version} (latest): 2`,
      `${old.version}: 1`,
    ]);
  });

  test('past 24 values the rarer share a group, and no answer can pass for that group', async () => {
    const { add, summary } = await storeOf(await createUrl(), poll('key: city, type: text, label: City'));
    const cities = Array.from({ length: 30 }, (_, n) => ({ city: `City ${n}` }));
    await add([...cities, ...times(3, { city: '@other' }), ...times(2, { city: `It's "__proto__"` })]);
    const { groups, omitted } = (await summary({ by: 'city' })).split;
    expect([groups.length, omitted]).toEqual([25, { groups: 8, submissions: 8 }]);
    const some = [groups[0], groups[1], groups[24]];
    expect(some).toMatchObject([{ label: '@other', total: 3 }, { total: 2 }, { rest: 'other', total: 8 }]);
    for (const { filter, total } of some) expect((await summary({}, filter)).total).toBe(total);
  });

  test('what cannot make groups is refused with the cause, and a form with no answers is not', async () => {
    const { summary } = await storeOf(await createUrl(), EVERYTHING);
    const causes = {
      nope: 'no such question. Use one of name',
      '@hour': 'no such question',
      ratings: 'name one of its rows, as in ratings.Food',
      topics: 'it is a ranking',
      comment: 'nearly everyone answers it differently',
      'guests.vegan': 'each entry of a repeat',
    };
    for (const [by, cause] of Object.entries(causes)) await expect(summary({ by })).rejects.toThrow(cause);
    for (const { by } of splitChoices(EVERYTHING)) expect((await summary({ by })).total).toBe(0);
  });
});

test('the commonest of very many values are counted exactly, in bounded room', async () => {
  const pass = async (visit: (value: string, times: number) => void) => {
    for (let n = 0; n < 60_000; n++) visit(n % 100 === 0 ? 'common' : `rare ${n}`, 1);
  };
  const commonest = new Commonest();
  await pass((value, count) => commonest.add(value, count));
  expect(commonest.counts.size).toBeLessThanOrEqual(20_000);
  await commonest.recount(pass);
  expect([...commonest.counts]).toEqual([['common', 600]]);
});
