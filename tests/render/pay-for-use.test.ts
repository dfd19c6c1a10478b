import { expect, test } from 'vitest';
import { buildAssets } from '../../src/bundle/assets.ts';
import { formDocument } from '../../src/render/document.ts';
import { embeddedForm } from '../../src/render/embed.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { siteOf } from '../parity/app.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';

/** Words that a minifier keeps: properties, messages, parameters and classes. */
const TRACES = {
  places: /capacity|waitlist|placesLeft|\.places\b|aw-places|aw-left/,
  starts: /isBalanced|assigned|askwell:start|notStarted|aw-start/,
  turns: /\.turns\b|partials/,
  search: /combobox|aw-search|typeToSearch/,
  lists: /lookUp|search_options|searchFailed/,
  funnel: /prerendering/,
  signature: /askwell:signature|aw-pad|undoStroke|"signed"/,
  location: /geolocation|aw-locate|location\.invalid/,
  links: /_edit|_resume\b|editUrl|finishLater|finish_later|aw-link|aw-stop/,
  pictures: /aw-picture|aw-card/,
};

const FILES = filesIn(new Map([['towns.csv', Buffer.from('name\nAarau')]]));
const NAME = '{ key: who, type: text, label: Name, required: true }';
const choice = (option = 'Tea') => `{ key: drink, type: select, label: Drink, options: [${option}, Coffee] }`;
const paged = (...pages: string[]) => `pages: [${pages.map((fields) => `{ fields: [${fields}] }`).join()}]`;

/** All that the form's own page, and `<Survey>`, download. */
async function downloadsOf(yaml: string) {
  const definition = readDefinition(`name: Sample\n${yaml}`, 'sample.yaml', undefined, FILES).definition!;
  const assets = await buildAssets([definition]);
  const context = siteOf([definition], {}, assets);
  const pages = [formDocument(context, definition, 'en'), embeddedForm(context, definition, { instance: 0 })];
  const linked = [...assets.files].filter(([name]) => pages.join().includes(name));
  expect(linked.map(([name]) => name.split('.')[0])).toEqual(
    expect.arrayContaining(['form', 'tools', 'theme']),
  );
  return [...pages, ...linked.map(([, content]) => content)].join();
}

/** The features that leave a trace in it. */
async function tracesOf(yaml: string) {
  const text = await downloadsOf(yaml);
  return Object.entries(TRACES).flatMap(([feature, trace]) => (trace.test(text) ? feature : []));
}

test.each([
  ['one page', `fields: [${NAME}, ${choice()}]`],
  ['pages', paged(NAME, choice())],
])(
  'a plain form of %s downloads nothing of places, starts, turns or links that lead back',
  async (_, yaml) => {
    expect(await tracesOf(yaml)).toEqual([]);
  },
);

test('a form that uses them all has each of those traces', async () => {
  const pages = paged(
    `${NAME}, { key: arm, type: assign, options: [a, b] }`,
    choice('{ value: Tea, capacity: 2, image: /tea.png }'),
    '{ key: sign, type: signature, label: Sign }, { key: place, type: location, label: Place }',
    '{ key: town, type: select, label: Town, optionsFrom: { file: towns.csv, value: name } }',
  );
  const yaml = `editable: true\nresume: true\nfunnel: true\npartials: true\n${pages}`;
  expect(await tracesOf(yaml)).toEqual(Object.keys(TRACES));
});

test.each([
  [/BigInt/, 'fields: [{ key: a, type: number, label: A, step: 0.5 }]'],
  [/additionalProperties/, 'fields: [{ key: a, type: matrix, label: A, rows: [x], columns: [y, z] }]'],
  [
    /\.exclusive/,
    'fields: [{ key: a, type: multiselect, label: A, options: [x, { value: y, exclusive: true }] }]',
  ],
  [/aw-incomplete/, `fields: [${NAME}, { key: order, type: hidden, required: true }]`],
  [/plural/, paged(NAME, choice())],
  [/formaction/, `locales: [en, de]\nfields: [${NAME}]`],
  [/sessionStorage/, `drafts: false\nfields: [${NAME}]`],
  [/turnToFaults/, paged(NAME, choice())],
  [/askwell:leave/, `thanks: [{ redirect: /done }]\nfields: [${NAME}]`],
])('%s is only in the script of a form that can reach it', async (trace, yaml) => {
  async function scriptOf(keys: string) {
    const definition = readDefinition(`name: Sample\n${keys}`, 'sample.yaml').definition!;
    const { files, islands } = await buildAssets([definition]);
    return files.get(islands.sample!.script);
  }
  expect(await scriptOf(yaml)).toMatch(trace);
  const plain = `${NAME}, { key: n, type: number, label: N }, { key: m, type: multiselect, label: M, options: [x, y] }`;
  expect(await scriptOf(`fields: [${plain}]`)).not.toMatch(trace);
});

const CONTROLS = {
  stars: [/aw-stars/, 'fields: [{ key: q, type: scale, label: Q, display: stars }]'],
  slider: [/aw-slider|valuetext/, 'fields: [{ key: q, type: scale, label: Q, display: slider }]'],
  grid: [
    /aw-grid/,
    'fields: [{ key: q, type: matrix, label: Q, rows: [A], columns: [B, C], display: grid }]',
  ],
  layout: [/toScreens|keyshortcuts|aw-next-screen|press Enter/, `layout: one-at-a-time\nfields: [${NAME}]`],
} as const;

test('stars, a slider, a grid and the one-at-a-time layout reach only the forms that have them', async () => {
  const [scale, matrix] = ['type: scale, label: Q', 'type: matrix, label: Q, rows: [A], columns: [B, C]'];
  const plain = await downloadsOf(paged(`{ key: a, ${scale} }`, `{ key: b, ${matrix} }`));
  for (const [trace, yaml] of Object.values(CONTROLS)) {
    expect(trace.test(plain), String(trace)).toBe(false);
    expect(trace.test(await downloadsOf(yaml)), String(trace)).toBe(true);
  }
});
