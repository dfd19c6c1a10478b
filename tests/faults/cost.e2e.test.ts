import { load } from 'cheerio';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../src/engine/limits.ts';
import { intake, postForm, postJson, problem } from '../api/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { submit } from './fixture.ts';

const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, i) => make(i));
const options = (count: number) => times(count, (index) => `option-${index}`);
const repeat = (key: string, ...fields: object[]) => ({ key, type: 'repeat', label: key, fields });
const who = { key: 'who', type: 'textarea', label: 'Who' };
const nested = (field: object, ...before: object[]) => [
  ...before,
  repeat('g', repeat('p', { key: 'c', label: 'C', ...field })),
];
const lead = { key: 'lead', type: 'select', label: 'Lead', options: options(200) };

/** In each, something other than the post's size sets the cost of an instance. */
const FORMS = {
  select: nested({ type: 'select', options: options(200) }),
  radios: nested({ type: 'multiselect', options: options(1000) }),
  ranking: nested({ type: 'ranking', options: options(50) }),
  matrix: nested({ type: 'matrix', required: true, rows: options(100), columns: options(10) }),
  logic: nested({ type: 'text', when: "lead == 'option-7'" }, lead),
  filtered: nested(
    { type: 'select', options: options(200).map((value) => ({ value, when: `lead == '${value}'` })) },
    lead,
  ),
  piped: nested({ type: 'text', required: true, label: 'For {{ who }}' }),
  copied: nested({ type: 'calculated', value: 'who' }),
  summed: nested(
    { type: 'calculated', value: 'sum(a.b.n)' },
    repeat('a', repeat('b', { key: 'n', type: 'number', label: 'N' })),
  ),
  party: [
    repeat(
      'guests',
      { key: 'country', type: 'select', label: 'Country', options: options(250) },
      ...times(10, (index) => ({
        key: `t${index}`,
        type: 'text',
        label: 'Text',
        when: index ? undefined : "country == 'option-1'",
      })),
    ),
  ],
};

/** What answers may add to a page, and room for the form itself and its escapes. */
const LARGEST_REPLY = 4_500_000;
const STORY = 'a'.repeat(50_000);

let server: TestServer;
beforeAll(async () => {
  const files = Object.entries(FORMS).map(([handle, fields]) => [
    `content/surveys/${handle}.json`,
    JSON.stringify({ name: handle, fields: [who, ...fields] }),
  ]);
  const site = await buildSite({ name: 'cost', files: Object.fromEntries(files) });
  const env = { NODE_OPTIONS: '--max-old-space-size=256', ASKWELL_RATE_LIMIT: 'off' };
  server = await startServer(site, { env });
});

afterEach(async () => {
  expect((await submit(server, 'select', { who: 'Next' })).status).toBe(201);
});

const paths = (outer: number) => times(outer * 100, (i) => `g[${Math.floor(i / 100)}].p[${i % 100}]`);
const instances = (outer: number, input: object) => times(outer, () => ({ p: times(100, () => input) }));

test.each(Object.keys(FORMS).filter((handle) => handle !== 'party'))(
  'with scripts off, the reply to the most instances of “%s” is bounded, and holds what was typed',
  async (handle) => {
    for (const outer of [9, 100]) {
      const body = [`who=${STORY}`, '_intent=add:g', ...paths(outer).map((path) => `${path}.c=`)].join('&');
      const response = await postForm(intake(server, handle), body);
      const html = await response.text();
      expect(html.length).toBeLessThan(LARGEST_REPLY);
      expect(html).toContain(STORY);
      expect(outer === 100 ? [413] : [200, 413]).toContain(response.status);
    }
  },
);

test.each([
  ['radios', { g: instances(100, { c: ['OPTION-999'] }) }],
  ['piped', { who: STORY, g: instances(100, {}) }],
  ['copied', { who: STORY, g: instances(100, {}) }],
  ['summed', { a: times(50, () => ({ b: times(100, () => ({ n: 1 })) })), g: instances(100, {}) }],
])('a short post that multiplies “%s” is refused by name', async (handle, answers) => {
  const { error } = await problem(postJson(intake(server, handle), answers), 413);
  expect(error).toContain(`${LIMITS.steps} steps`);
  expect(await server.submissions(handle)).toEqual([]);
});

test('a full body of options in another letter case is stored', async () => {
  const all = options(1000);
  const g = [{ p: times(75, () => ({ c: all.map((value) => value.toUpperCase()).reverse() })) }];
  const { status, id } = await submit(server, 'radios', { g });
  expect(status).toBe(201);
  const stored = (await server.submissions('radios')).find((submission) => submission.id === id);
  expect(stored?.answers).toEqual({ g: [{ p: times(75, () => ({ c: all })) }] });
});

test('a reply names no more fields than its limit', async () => {
  const { errors, error } = await problem(
    postJson(intake(server, 'select'), { g: instances(50, { c: 'x' }) }),
    400,
  );
  expect(errors).toHaveLength(LIMITS.namedFields);
  expect(error).toContain('4995 more');
  const response = await postJson(intake(server, 'logic'), { g: instances(100, { c: 'x' }) });
  expect((await response.json()).ignored).toHaveLength(LIMITS.namedFields);
});

test('a hundred guests, each with a list of countries, still fit a page', async () => {
  const body = ['_intent=back', ...times(100, (index) => `guests[${index}].t1=Guest ${index}`)].join('&');
  const response = await postForm(intake(server, 'party'), body);
  expect(response.status).toBe(200);
  expect(load(await response.text())('[name="guests[99].t1"]').val()).toBe('Guest 99');
});
