import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { buildAssets } from '../../src/bundle/assets.ts';
import { changesSince } from '../../src/check/changes.ts';
import type { Site } from '../../src/config/site.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { differences } from '../../src/publishing/differences.ts';
import { closedDocument, formDocument, thanksDocument } from '../../src/render/document.ts';
import { embeddedForm } from '../../src/render/embed.ts';
import { filesIn } from '../../src/syntax/referred-files.ts';
import { siteOf } from '../parity/app.ts';
import { picture } from './pictures.ts';

const FILES = filesIn(
  new Map([
    ['logo.svg', Buffer.from(picture(40, 40))],
    ['cover.svg', Buffer.from(picture(1500, 500))],
  ]),
);

const read = (keys: string) =>
  readDefinition(
    `name: Fair\n${keys}\nfields: [{ key: a, type: text, label: A }]\n`,
    'fair.yaml',
    undefined,
    FILES,
  );
const define = (keys: string) => read(keys).definition!;

async function siteWith(keys: string, settings: Partial<Site> = {}) {
  const definition = define(keys);
  const assets = await buildAssets([definition]);
  return { definition, assets, context: siteOf([definition], settings, assets) };
}

describe('accent', () => {
  test.each(["'#0B6B4F'", '0b6b4f', 'rgb(11 107 79)'])('%s is one colour', (written) => {
    expect(read(`accent: ${written}`)).toMatchObject({ definition: { accent: '#0b6b4f' }, diagnostics: [] });
  });

  test.each(['greenish', "'#0b6b4f80'", 'transparent', "'red;}body{display:none'"])(
    '%s is refused',
    (written) => {
      expect(read(`accent: ${written}`).diagnostics).toMatchObject([{ severity: 'error', line: 2 }]);
    },
  );

  test('with no quotes it is a comment, and the author is told', () => {
    expect(read('accent: #0b6b4f').diagnostics).toMatchObject([{ fix: expect.stringContaining('#0b6b4f') }]);
  });

  test.each([
    ['accent: gold', /too pale .* 1\.4:1/],
    ['accent: navy\ntheme: night', /too dark/],
  ])('one that cannot be seen gets a warning with a colour that passes (%s)', (keys, message) => {
    const { diagnostics } = read(keys);
    expect(diagnostics).toMatchObject([
      { severity: 'warning', line: 2, message: expect.stringMatching(message) },
    ]);
    const [offered] = /#\w{6}/.exec(diagnostics[0]!.fix)!;
    expect(read(keys.replace(/gold|navy/, `'${offered}'`)).diagnostics).toEqual([]);
  });
});

test('the standard theme by name is the same version as none', () => {
  expect(define('theme: standard').version).toBe(define('').version);
  expect(read('theme: dark').diagnostics).toMatchObject([{ fix: expect.stringContaining('night') }]);
});

test('a change of look harms no answer, and is listed by its names', () => {
  const after = read('theme: bold\naccent: teal\nlogo: logo.svg\ncover: { image: cover.svg, alt: Stalls }');
  expect(changesSince(define(''), after)).toEqual([]);
  const [form] = differences(define(''), after.definition!, describeFormat());
  expect(form!.details.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['Theme', 'Accent colour', 'Logo', 'Cover']),
  );
  expect(form!.details.map(({ after }) => after)).toEqual(
    expect.arrayContaining(['The picture logo.svg', 'The picture cover.svg\nDescribed as Stalls']),
  );
});

test('every page of the form has its pictures, with their words in its language', async () => {
  const { context, definition } = await siteWith(
    'locales: [en, de]\nlogo: { image: logo.svg, alt: { en: Town hall, de: Rathaus } }\ncover: cover.svg',
    { base: '/acme' },
  );
  for (const html of [
    formDocument(context, definition, 'de'),
    thanksDocument(context, definition, 'de'),
    closedDocument(context, definition, 'de', 'Zu.'),
    embeddedForm(context, definition, { instance: 0, locale: 'de' }),
  ]) {
    const $ = load(html);
    expect($('.aw-logo').attr()).toMatchObject({
      alt: 'Rathaus',
      src: expect.stringMatching(/^\/acme\/_askwell/),
    });
    expect($('.aw-cover').attr()).toMatchObject({ alt: '', width: '1500', height: '500' });
  }
});

test('a page of an earlier version wears the live look', async () => {
  const { context } = await siteWith('theme: paper\nlogo: logo.svg');
  const $ = load(formDocument(context, define('theme: bold'), 'en'));
  expect([$('.aw-theme-paper .aw-logo').length, $('.aw-theme-bold').length]).toEqual([1, 0]);
  expect($('style').text()).toContain('Charter');
});

test.each([
  ['cover.svg', {}, undefined],
  [
    'cover.svg',
    { origin: 'https://example.org', base: '/acme' },
    /^https:\/\/example.org\/acme\/_askwell\/.+svg$/,
  ],
  ['https://example.com/a.png', {}, /^https:\/\/example.com\/a.png$/],
])(
  'the cover %s is the link’s preview where its whole address is known (%j)',
  async (cover, site, address) => {
    const { context, definition } = await siteWith(`cover: ${cover}\ndescription: Come **early**.`, site);
    const $ = load(formDocument(context, definition, 'en'));
    const tag = (name: string) => $(`[property="og:${name}"]`).attr('content');
    expect([tag('image'), tag('description')]).toEqual(
      address ? [expect.stringMatching(address), 'Come early.'] : [undefined, undefined],
    );
  },
);

test.each([
  ['', []],
  ['accent: teal', ['aw-colours']],
  ['logo: logo.svg', ['aw-logo']],
  ['theme: paper', ['aw-colours', 'Charter']],
  ['theme: night', ['aw-colours', 'radial-gradient']],
])('a form downloads only its own look (%s)', async (keys, traces) => {
  const { context, definition, assets } = await siteWith(keys);
  const pages = formDocument(context, definition, 'en') + embeddedForm(context, definition, { instance: 0 });
  const text = [
    pages,
    ...[...assets.files].flatMap(([name, body]) => (pages.includes(name) ? body : [])),
  ].join();
  const all = ['aw-colours', 'aw-logo', 'Charter', 'radial-gradient', '@font-face'];
  expect(all.filter((trace) => text.includes(trace))).toEqual(traces);
});

test('a logo’s words need no translation, and a cover’s do', () => {
  const warnings = (key: string) =>
    readDefinition(
      `name: { en: Camp, de: Platz }\nlocales: [en, de]\n${key}: { image: ${key}.svg, alt: Waldcamp }
fields: [{ key: q, type: text, label: { en: Town, de: Ort } }]`,
      'camp.yaml',
      undefined,
      FILES,
    ).diagnostics.map(({ message }) => message);
  expect([warnings('logo'), warnings('cover')]).toEqual([[], ['this text has no translation']]);
});
