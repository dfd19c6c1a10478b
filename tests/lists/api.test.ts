import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { openApiText } from '../../src/discovery/openapi.ts';
import { createApp } from '../../src/http/app.ts';
import { readSettings } from '../../src/config/settings.ts';
import { defined, REGION, serve, town, TOWNS } from './support.ts';

const FORM = `origins: [https://host.example]
fields:
  - ${REGION}
  - ${town('other: true')}
  - ${town('max: 2, options: [{ value: none, label: Nowhere, exclusive: true }]', 'multiselect', 'visited')}
  - { key: size, type: calculated, value: town.population + 0 }
screenOut: [{ when: town.name_de == 'Tokio' }]`;

const labels = ({ options }: { options: { label: string }[] }) => options.map(({ label }) => label);

test('a search ignores case, accents and width, and puts the best first', async () => {
  const { search } = await serve(FORM);
  const found = async (text: string) =>
    labels(await search(`field=town&limit=3&q=${encodeURIComponent(text)}`)).slice(0, -1);
  expect(await found('ZURICH')).toEqual(['Zürich']);
  expect(await found('ｇｅｎ')).toEqual(['Geneva']);
  expect(await found('とうきょう')).toEqual(['トウキョウ']);
  expect(await found('etienne saint')).toEqual(['Saint-Étienne']);
  expect(await found('hamlet 12')).toEqual(['Hamlet 12', 'Hamlet 120', 'Hamlet 112']);
  expect(await found('010')).toEqual(['Zürich', 'Geneva', 'Springfield']);
  expect(await found('0102 Geneva')).toEqual(['Geneva']);
  expect(await found('spring 0201')).toEqual(['Springfield']);
  expect(await search('field=town&q=Genvea')).toMatchObject({
    approximate: true,
    options: [{ value: '0102' }, { value: 'other' }],
  });
  expect(await search('field=town&q=qqqq')).toMatchObject({
    total: 0,
    notice: 'No matches',
    options: [{ value: 'other' }],
  });
});

test('a search is narrowed, comes in portions, and gives only the cells that the page reads', async () => {
  const { search } = await serve(FORM);
  expect((await search('field=town&q=springfield&match.region=north')).exact).toEqual({
    value: '0103',
    label: 'Springfield',
    columns: { population: '900' },
  });
  const both = await search('field=visited&q=springfield&match.region=north&match.region=south');
  expect(both.exact).toBeUndefined();
  expect(both.options.map(({ text }: any) => text)).toEqual([
    'Springfield (0103)',
    'Springfield (0201)',
    undefined,
  ]);
  expect(await search('field=town&match.region=')).toMatchObject({
    total: 0,
    notice: 'Answer “Region” first',
  });
  expect(await search('field=town&match.region=south')).toMatchObject({ total: 124, nextOffset: 50 });
  const last = await search('field=town&match.region=south&offset=100');
  expect([last.options.length, last.nextOffset]).toEqual([24, undefined]);
});

test.each([
  ['field=area', '“field” must name a question with “optionsFrom”: one of “town”, “visited”.'],
  ['field=town&match.population=900', 'This list is not narrowed by “match.population”; use “match.region”.'],
  ['field=town&limit=501', '“limit” must be a whole number from 0 to 500.'],
])('%s is refused with its cause', async (query, error) => {
  expect(await (await serve(FORM)).search(query)).toMatchObject({ status: 400, error });
});

test('a reply is kept by the browser only for a named version, and only listed origins may read it', async () => {
  const { search, definition } = await serve(FORM);
  const header = async (query: string, name: string, origin = '') =>
    (await search(`field=town${query}`, { headers: { origin } })).headers.get(name);
  expect(await header(`&version=${definition.version}`, 'cache-control')).toBe('private, max-age=86400');
  expect(await header('', 'cache-control')).toBe('no-store');
  expect(await header('&version=000000000000', 'cache-control')).toBe('no-store');
  expect(await header('', 'access-control-allow-origin', 'https://host.example')).toBe(
    'https://host.example',
  );
  expect(await header('', 'access-control-allow-origin', 'https://else.example')).toBeNull();
});

test('a form that needs a key keeps its list from those without one', async () => {
  const reply = await (await serve(`access: key\n${FORM}`)).search('field=town');
  expect([reply.status, reply.options]).toEqual([401, undefined]);
});

test('searches have a rate limit of their own', async () => {
  const { services } = await serve(FORM);
  const app = createApp({
    ...services,
    settings: { ...readSettings({}), rateLimit: { points: 1, seconds: 60 } },
  });
  const send = async (path: string, init?: RequestInit) =>
    (await app.fetch(new Request(`http://localhost/api/v1/f/trip/${path}`, init), { address: '127.0.0.1' }))
      .status;
  for (let count = 0; count < 600; count++) expect(await send('options?field=town&limit=0')).toBe(200);
  expect(await send('options?field=town')).toBe(429);
  const post = { method: 'POST', body: '{}', headers: { 'Content-Type': 'application/json' } };
  expect(await send('page', post)).toBeLessThan(300);
});

test('an answer is checked against the cascade, and may be a label', async () => {
  const { submit } = await serve(FORM);
  expect(await submit({ area: 'north', town: '0102' })).toEqual({
    area: 'north',
    town: '0102',
    size: 200000,
  });
  expect(await submit({ area: 'south', town: ' springfield ' })).toMatchObject({ town: '0201', size: 1200 });
  expect(await submit({ area: 'south', town: 'Washington, D.C.' })).toEqual({ area: 'south', town: '0203' });
  expect(await submit({ town: 'other', town_other: 'Atlantis' })).toEqual({
    town: 'other',
    town_other: 'Atlantis',
  });
  expect(await submit({ area: 'north', visited: ['Geneva', '0101', 'geneva'] })).toMatchObject({
    visited: ['0101', '0102'],
  });
  const codes = async (answers: object) => (await submit(answers)).map(({ code }: any) => code);
  expect(await codes({ area: 'south', town: '0102' })).toEqual(['option']);
  expect(await codes({ town: '0102' })).toEqual(['option']);
  expect(await codes({ area: 'north', town: 102 })).toEqual(['option']);
  expect(await codes({ area: 'north', town: ['0102'], visited: [{}] })).toEqual(['invalid', 'invalid']);
  expect(await codes({ area: 'north', visited: ['0101', '0102', '0103'] })).toEqual(['max']);
  expect(await codes({ area: 'north', visited: ['0101', 'none'] })).toEqual(['exclusive']);
});

test('a wrong answer gets the options that come nearest', async () => {
  const [fault] = await (await serve(FORM)).submit({ area: 'north', visited: ['0101', 'Genva'] });
  expect(fault.suggestions[0]).toEqual({ value: '0102', label: 'Geneva' });
});

test('match takes several columns, from lists, text, hidden fields, columns and the same instance', async () => {
  const csv =
    'code,name,kind,size,shop\n1,Tee,shirt,S,a\n1,Tee,shirt,M,a\n2,Cap,hat,M,a\n3,Fez,hat,M,b\n4,Gift,,,a';
  const { submit } = await serve(
    `fields:
  - { key: shop, type: hidden }
  - { key: kinds, type: multiselect, label: Kinds, options: [shirt, hat] }
  - key: lines
    type: repeat
    label: Lines
    fields:
      - { key: size, type: text, label: Size }
      - { key: item, type: select, label: Item, optionsFrom: { file: i.csv, value: code, label: name, match: { kind: kinds, size: size, shop: shop } } }
      - { key: like, type: select, label: Like, optionsFrom: { file: i.csv, value: code, label: name, match: { kind: item.kind } } }`,
    { 'i.csv': csv },
  );
  const lines = [
    { size: 'm', item: 'Cap', like: 'Fez' },
    { size: 'S', item: '1' },
  ];
  expect(await submit({ shop: 'a', kinds: ['shirt', 'hat'], lines })).toMatchObject({
    lines: [{ item: '2', like: '3' }, { item: '1' }],
  });
  expect(await submit({ shop: 'b', kinds: ['shirt', 'hat'], lines: lines.slice(1) })).toMatchObject([
    { field: 'lines[0].item' },
  ]);
  expect(await submit({ shop: 'a', lines: [{ item: '4' }] })).toMatchObject({ lines: [{ item: '4' }] });
});

test('someone who began on an earlier version searches and answers by its list', async () => {
  const app = await serve(FORM);
  const { version } = app.definition;
  const { definition, contents } = defined(FORM, {
    'towns.csv': TOWNS.replace('0102,Geneva', '0109,Genève'),
  });
  await app.services.store.saveVersions([definition], contents);
  app.services.catalogue.put({ definitions: [definition], islands: {}, styles: {} });
  expect(await app.search('field=town&q=gen')).toMatchObject({ options: [{ value: '0109' }, {}] });
  expect(await app.search(`field=town&q=gen&version=${version}`)).toMatchObject({
    options: [{ value: '0102' }, {}],
  });
});

test('the form’s description says what narrows a list, and has no row', async () => {
  const { send } = await serve(FORM);
  const { fields, schema } = (await (
    await send('/api/v1/form', { headers: { 'X-Forma-Key': 'trip' } })
  ).json()) as any;
  expect(fields[1]).toMatchObject({
    dependsOn: ['area'],
    optionsFrom: { match: [{ column: 'region', equals: 'area' }] },
  });
  expect(schema.properties.town).toEqual({ type: 'string', description: 'Town' });
  expect(JSON.stringify(fields)).not.toMatch(/Geneva|towns\.csv/);
});

test('the client and OpenAPI have the search', async () => {
  const { send, services } = await serve(FORM);
  const fetch = (address: unknown, init?: RequestInit) =>
    send(String(address).replace('http://localhost', ''), init);
  const client = createClient({ url: 'http://localhost', key: 'trip', fetch });
  expect(
    (await client.options('town', { query: 'spring', match: { region: ['south'] } })).options[0]!.value,
  ).toBe('0201');
  expect((await client.options('town', { match: { region: null } })).total).toBe(0);
  expect((await client.options('town', { limit: 0 })).total).toBe(127);
  const { parameters } = JSON.parse(openApiText(services)).paths['/api/v1/f/trip/options'].get;
  expect(parameters.slice(0, 3)).toMatchObject([
    { schema: { enum: ['town', 'visited'] } },
    { name: 'q' },
    { name: 'match.region' },
  ]);
});

test('a row is not taken for one of the field’s own options that differs only in case', async () => {
  const from =
    'optionsFrom: { file: c.csv, value: code, label: name }, options: [{ value: na, label: None }, zz]';
  const { submit } = await serve(
    `fields: [{ key: one, type: select, label: One, ${from} }, { key: all, type: multiselect, label: All, ${from} }]`,
    { 'c.csv': 'code,name\nNA,Namibia\nNO,Norway' },
  );
  expect(await submit({ one: 'Namibia', all: ['NA'] })).toEqual({ one: 'NA', all: ['NA'] });
  expect(await submit({ one: 'none', all: ['ZZ', 'na', 'NO'] })).toEqual({
    one: 'na',
    all: ['NO', 'na', 'zz'],
  });
});

test('a question is required only while it has something to choose', async () => {
  const form = (more: string) => `fields: [{ key: area, type: text, label: Region }, ${town(more)}]`;
  const { submit, staticPage, definition } = await serve(form('required: true'));
  expect(await submit({ area: 'east' })).toEqual({ area: 'east' });
  expect(await submit({ area: 'east', town: '0101' })).toMatchObject([{ field: 'town', code: 'option' }]);
  expect(await submit({ area: 'NORTH' })).toMatchObject([{ field: 'town', code: 'required' }]);
  expect(staticPage(definition)).not.toMatch(/<input[^>]* required/);
  const withOther = await serve(form('required: true, other: true'));
  expect(await withOther.submit({ area: 'east' })).toMatchObject([{ field: 'town', code: 'required' }]);
});
