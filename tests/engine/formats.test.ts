import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { buildAssets } from '../../src/bundle/assets.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { pipe } from '../../src/engine/pipe.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { formDocument } from '../../src/render/document.ts';
import { redirectUrl } from '../../src/render/ending.ts';
import { siteOf } from '../parity/app.ts';
import { localisedForm, outcome } from './helper.ts';

const fields = (format: string, value = 'typed') => `[
  { key: typed, type: number, label: N, format: ${format} },
  { key: total, type: calculated, label: Total, value: "${value}", format: ${format} }]`;
const read = (yaml: string) => readDefinition(`name: T\nfields: ${yaml}`, 't.yaml');

test.each([
  ['{ currency: EUR }', 'en', 12.3, '€12.30 €12.30'],
  ['{ currency: eur }', 'de', 1234.5, '1.234,50 € 1.234,50 €'],
  ['{ currency: JPY }', 'ja', 1234.5, '￥1,235 ￥1,235'],
  ['{ currency: USD, decimals: 0 }', 'en', -0.2, '$0 $0'],
  ['{ decimals: 2 }', 'en', 1.005, '1.01 1.01'],
  ['percent', 'en', 0.256, '0.26% 25.6%'],
  ['{ percent: true, decimals: 0 }', 'fr', 2, '2 % 200 %'],
])('%s in %s shows %d, and stores it as it is', (format, locale, value, shown) => {
  const verdict = judge(SERVER_ENGINE, localisedForm(fields(format), locale), { typed: value });
  expect(pipe('{{ typed }} {{ total }}', verdict).replace(/\s/g, ' ')).toBe(shown);
  expect(verdict.answers).toEqual({ typed: value, total: value });
  expect(redirectUrl('/pay?sum={{ total }}', verdict)).toBe(`/pay?sum=${value}`);
});

test.each([
  ['{ currency: EUR }', 'en', '€1,234.50', 1234.5],
  ['{ currency: EUR }', 'de', '12,30 €', 12.3],
  ['{ currency: EUR }', 'en', '-€5', -5],
  ['{ currency: EUR }', 'en', '5 eur', 5],
  ['{ currency: CAD }', 'en', 'CA$5', 5],
  ['{ currency: CAD }', 'en', '$5', 5],
  ['{ currency: JPY }', 'ja', '￥５００', 500],
  ['percent', 'ja', '２５％', 25],
  ['{ currency: EUR }', 'en', '$5', { fault: 'invalid' }],
  ['{ currency: EUR }', 'en', '€', { fault: 'invalid' }],
  ['{ decimals: 1 }', 'en', '5%', { fault: 'invalid' }],
])('a number with %s in %s reads %s', (format, locale, typed, value) => {
  expect(outcome(`number, format: ${format}`, typed, locale)).toEqual(value);
});

test.each([
  [fields('{ currency: € }'), 'did you mean `EUR`?'],
  [fields('{ currency: XYZ }'), 'unknown currency'],
  [fields('money'), '`{ currency: EUR }`'],
  [fields('{ currency: EUR, percent: true }'), 'both money and a percentage'],
  [fields('percent', 'typed > 1'), '`format` is for a number'],
  [`${fields('{ currency: EUR }')}\nthanks: Pay €{{ total }}.`, 'remove the `€` beside it'],
])('the build names the fault in %s', (yaml, words) => {
  expect(JSON.stringify(read(yaml).diagnostics)).toContain(words);
});

test('a sign beside a pipe is right where the format has none', () => {
  expect(read(`${fields('{ decimals: 2 }')}\nthanks: Pay €{{ total }}.`).diagnostics).toEqual([]);
});

async function pageOf(yaml: string, locale = 'en') {
  const definition = read(`${yaml}\nlocales: [${locale}]`).definition!;
  const assets = await buildAssets([definition]);
  const html = formDocument(siteOf([definition], {}, assets), definition, locale);
  const linked = [...assets.files].filter(([name]) => html.includes(name));
  return { $: load(html), downloads: [html, ...linked.map(([, content]) => content)].join() };
}

test.each([
  ['en', '.aw-sign + input'],
  ['de', 'input + .aw-sign'],
])('in %s the sign stands at its side of the box, and describes it', async (locale, order) => {
  const { $ } = await pageOf(fields('{ currency: EUR }'), locale);
  expect($(order)).toHaveLength(1);
  expect($(`#${$('[name=typed]').attr('aria-describedby')!.split(' ')[0]}`).text()).toBe('€');
});

test('a page downloads only the functions and formats that it uses', async () => {
  const TRACES = {
    format: /narrowSymbol/,
    sign: /aw-amount/,
    matches: /uy/,
    days: /864e5/,
    upper: /toUpperCase/,
  };
  const tracesOf = async (yaml: string) => {
    const { downloads } = await pageOf(yaml);
    return Object.entries(TRACES).flatMap(([name, trace]) => (trace.test(downloads) ? name : []));
  };
  expect(
    await tracesOf('[{ key: n, type: number, label: N }, { key: c, type: calculated, value: n + 1 }]'),
  ).toEqual([]);
  const all = "if(matches(upper(typed), 'a'), days('2027-01-01', '2027-01-02'))";
  expect(await tracesOf(fields('percent', all))).toEqual(Object.keys(TRACES));
});
