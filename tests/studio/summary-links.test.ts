/** Every link of the summary must lead to just the responses that its shape counts. */
import { join } from 'node:path';
import { load } from 'cheerio';
import { h } from 'hastscript';
import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { stringify } from '../../src/markup/stringify.ts';
import { countMatching } from '../../src/results/count.ts';
import { parseFilter, type Filter } from '../../src/results/filter.ts';
import { summarise } from '../../src/results/summary/summarise.ts';
import type { FormId } from '../../src/store/forms/id.ts';
import { openStore } from '../../src/store/open.ts';
import type { Query } from '../../src/studio/route.ts';
import { summaryLinks } from '../../src/studio/summary/links.ts';
import { drawSummary, summaryCards } from '../../src/studio/summary/report.ts';
import { afterFile, temporaryDirectory } from '../support/files.ts';
import { answerReport, reportVersion } from './report-form.ts';

const [older, live] = [reportVersion(7), reportVersion(5)];
const store = await openStore(`file:${join(temporaryDirectory(), 'askwell.db')}`);
afterFile(() => store.close());
await store.saveVersions([older, live]);
await answerReport(store, older.version, live.version);
const id = store.formIdOf(live);
const form = { id, handle: 'report', name: 'Report', workspace: 'default', definition: live, isLive: true };

const formUrl = (path = '', query: Query = {}) =>
  `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value) as string[][])}`;

async function drawn(filter: Filter, by?: string) {
  const summary = await summarise(store, form, filter, { by });
  const links = summaryLinks({ formUrl }, [live, older], filter, summary);
  return load(stringify([h('div', ...summaryCards(summary, links))]));
}

const counts = new Map<string, number>();

async function found(href: string, formId: FormId) {
  const filter = parseFilter(Object.fromEntries(new URLSearchParams(href.split('?')[1])));
  if (!counts.has(formId + href)) counts.set(formId + href, await countMatching(store, formId, filter));
  return counts.get(formId + href);
}

/** The count is in brackets, in the link or its row; or it is the link or the next cell. */
async function checkLinks($: ReturnType<typeof load>, selector: string, formId = id) {
  const links = $(selector).filter('[href^="/summary?"]').toArray();
  for (const link of links.map((each) => $(each))) {
    const words = link.closest('a:has(title), td, dd, li, tr').text();
    const count =
      /\((?:first for )?(\d+)( of \d+)?\)/.exec(words)?.[1] ??
      (link.closest('th').next().text() || /(\d+)$/.exec(words)![1]);
    expect(await found(link.attr('href')!, formId), `${words} ${link.attr('href')}`).toBe(Number(count));
  }
  return links.length;
}

test('a bar, a range, a cell, a band, a channel and a period each find their own count', async () => {
  // The days cut two weeks short, and the `or` must stay in brackets.
  const filter = { where: "role == 'staff' or score > 7", from: '2026-01-07', to: '2026-05-20' };
  const $ = await drawn({ ...filter, timezone: 'Pacific/Auckland' });
  for (const key of [
    'score',
    'role',
    'talks',
    'drinks',
    'spent',
    'parts',
    'again',
    'quote',
    'booked',
    'arrival',
    'topics',
  ])
    expect(await checkLinks($, `[data-key=${key}] a`), key).toBeGreaterThan(0);
  expect(await checkLinks($, '[data-key=guests] a')).toBe(3);
  expect(await checkLinks($, '[data-key=score] .key a')).toBe(3);
  expect(await checkLinks($, '.overview a')).toBeGreaterThan(20);
});

test.each(['role', 'drinks', '@month', '@channel', '@version'])('so do the groups of %s', async (by) => {
  const $ = await drawn({ where: 'spent > 10' }, by);
  expect(await checkLinks($, '.groups a')).toBeGreaterThan(1);
  expect(await checkLinks($, '[data-key=again] :is(td, .bars) a, [data-key=talks] td a')).toBeGreaterThan(9);
  expect($('.groups').text().includes('These groups overlap')).toBe(by === 'drinks');
});

test('“none” and “not ticked” are no links where some never met the question', async () => {
  const fields = `name: Asked of some
fields:
  - { key: coming, type: boolean, label: Coming? }
  - { key: agree, type: consent, label: Agreed, when: coming }
  - { key: news, type: consent, label: News }
  - { key: diet, type: select, label: Diet, other: true, options: [Vegan, 'It''s "complicated"', '01'] }
  - { key: guests, type: repeat, label: Guests, when: coming, fields: [{ key: guest, type: text, label: Name }] }
`;
  const definition = readDefinition(fields, 'some.yaml').definition!;
  await store.saveVersions([definition]);
  const some = { ...form, id: store.formIdOf(definition), handle: 'some', definition };
  for (const answers of [
    { coming: false, news: false, diet: 'Fish' },
    { coming: true, agree: false, news: true, diet: 'It\'s "complicated"' },
    { coming: true, agree: true, news: false, diet: '01', guests: [{ guest: 'A' }] },
  ] as Answers[]) {
    const facts = { version: definition.version, channel: 'api', locale: 'en', status: 'new' } as const;
    await store.addSubmission({ form: some.id, ...facts, answers });
  }
  const summary = await summarise(store, some, {});
  const links = summaryLinks({ formUrl }, [definition], {}, summary);
  const $ = load(stringify([h('div', ...summaryCards(summary, links))]));
  await checkLinks($, '.questions a', some.id);
  const linkedIn = (key: string) =>
    $(`[data-key=${key}] .bars a`)
      .toArray()
      .map((each) => $(each).text());
  expect(['agree', 'news', 'guests'].map(linkedIn)).toEqual([['Yes'], ['Yes', 'No'], ['1']]);
  expect(linkedIn('diet')).toEqual(expect.arrayContaining(['It\'s "complicated"', '01']));
});

test('a month with no answers is a gap in the line, and a row that says so', async () => {
  const chart = (await drawn({}, '@month'))('[data-key=score]');
  expect([chart.find('circle').length, chart.find('line.trend').length]).toEqual([4, 2]);
  expect(chart.find('tbody tr').eq(2).text()).toMatch(/^Mar.*2026No answers$/);
});

test('a changed scale has two cards, and a small group is marked beside its base', async () => {
  const $ = await drawn({}, 'role');
  expect(
    $('[data-key=talks] .apart bdi')
      .toArray()
      .map((each) => $(each).text()),
  ).toEqual([expect.stringMatching(/1.*5/), expect.stringMatching(/1.*7/)]);
  const marked = $('[data-key=score] .dots li[data-small]');
  expect(marked.text()).toMatch(/^ضيف من الخارج small \S+ \(8 answers\)$/);
});

test('a shared summary has no link, and a group that was taken out is not drawn as zero', async () => {
  const { channels, outcomes, overTime, samples, ...summary } = await summarise(
    store,
    form,
    {},
    { by: 'role' },
  );
  const hidden = summary.split!.groups.find(({ small }) => small)!;
  for (const question of summary.questions)
    question.groups = question.groups?.filter(({ group }) => group !== hidden.key);
  const $ = load(stringify([drawSummary(summary)]));
  expect($('a, form')).toHaveLength(0);
  const row = $('[data-key=score] .dots li').filter((_, each) => $(each).text().includes(hidden.label));
  expect([row.text(), row.find('svg').length]).toEqual([`${hidden.label} Too few to show`, 0]);
});
