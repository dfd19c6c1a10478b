import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { claimsOf, placeRulesOf } from '../../src/engine/claims.ts';
import { linkInput, linkQuery } from '../../src/engine/opening.ts';
import { judgeOlderRow } from '../../src/engine/recall.ts';
import { tidy } from '../../src/engine/tidy.ts';
import { brokenFileRule, type FileField } from '../../src/fields/file/accept.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { outcome, question } from './helper.ts';

const POSTCODE = String.raw`text, pattern: '\d{3}-\d{4}'`;
const KATAKANA = `text, pattern: '[ァ-ヶー ]+'`;

const definitionOf = (fields: string) => readDefinition(`name: T\nfields: [${fields}]`, 't.yaml').definition!;

test.each([
  [POSTCODE, '１２３－４５６７', '123-4567'],
  [POSTCODE, '123ー4567\u200B', '123-4567'],
  [`${POSTCODE}, maxLength: 8`, '\u202A١٢٣–٤٥٦٧\u202C', '123-4567'],
  [KATAKANA, 'ヤマダ\u3000ユーコ', 'ヤマダ ユーコ'],
  ['tel', '０９０ー１２３４ー５６７８', '090-1234-5678'],
  ['tel', '＋８１（９０）１２３４ｰ５６７８', '+81(90)1234-5678'],
  ['tel', '\u202A+44\u00A020\u20117946\u202C\uFE0D', '+44 20-7946'],
  ['tel', 'tel:٠٥٠١٢٣٤٥٦٧', '0501234567'],
  ['tel', '\u200B', undefined],
  ['email', 'ａｎｎ＠ｅｘａｍｐｌｅーｓｉｔｅ。ｏｒｇ', 'ann@example-site.org'],
  ['email', '\u200Bann@example.org\uFE0D', 'ann@example.org'],
  ['email', 'MAILTO: ann@example.org', 'ann@example.org'],
  ['email', 'ann١@example.org', 'ann1@example.org'],
  ['email', 'राम१@उदाहरण.भारत\u200B', 'राम१@उदाहरण.भारत'],
  ['url', 'ｈｔｔｐｓ：／／ｅｘａｍｐｌｅ．ｏｒｇ／ａ', 'https://example.org/a'],
  ['url', '\u200Bｅｘａｍｐｌｅ．ｏｒｇ/a\u200B', 'https://example.org/a'],
  ['number', 'ー５。５', -5.5],
  ['number', '–５', -5],
  ['number', '１、０００\uFE0D', 1000],
  ['date', '２０３０ー３ー２７', '2030-03-27'],
  ['date', '2030年3月27日', '2030-03-27'],
  ['date, min: 0001-01-01', '0085-03-27', '0085-03-27'],
  ['time', '１４時３０分', '14:30'],
  ['time', '9h05', '09:05'],
  ['datetime', '٢٠٣٠/٣/٢٧\u3000٩：٠٥', '2030-03-27T09:05'],
])('%s reads %j as %j', (keys, typed, expected) => {
  expect(outcome(keys, typed)).toBe(expected);
});

test.each([
  ['text', '１２３－４５６７\u200B'],
  ['textarea', 'ａ\u3000–\u200D٢'],
  [KATAKANA, 'ユーコ'],
  [`text, pattern: '[０-９]+'`, '１２３'],
  [`text, pattern: '.+'`, '１２３－４'],
  ['hidden', '１２３'],
  ['email', 'ann@メール.example'],
  ['email', "o'neil+news@a-b.example.org"],
  ['url', 'https://example.org/1914–1918/コーヒー（飲料）/می\u200Cشود?n=１'],
  ['url', 'https://example.org/❤\uFE0F'],
])('%s keeps %j as it was typed', (keys, typed) => {
  expect(outcome(keys, typed)).toBe(typed);
});

test.each([
  ...['ann..lee@example.org', 'ann.@example.org', '.ann@example.org', 'ann@-.-', 'ann@a-.org', 'ann@a.-b.org']
    .concat('mailto:', 'to:ann@example.org', 'mailto:ann@example.org?subject=Hi')
    .map((typed) => ['email', typed, 'invalid']),
  ...['½', '2²', '1½', '①', '〜5', '5\uFE0F\u20E3', '二'].map((typed) => ['number', typed, 'invalid']),
  [String.raw`text, pattern: '\d+'`, '2²', 'pattern'],
  ['date', '0085-03-27', 'invalid'],
  ['date, max: 2030-01-01', '0985-03-27', 'invalid'],
  ['datetime', '0025-03-27T10:00', 'invalid'],
])('%s refuses %j', (keys, typed, fault) => {
  expect(outcome(keys, typed)).toEqual({ fault });
});

test('the digits of every numbering system keep their value', () => {
  const spellings = Intl.supportedValuesOf('numberingSystem')
    .map((numberingSystem) => (9876543210).toLocaleString('en', { numberingSystem, useGrouping: false }))
    .filter((digits) => /^\p{Nd}+$/u.test(digits));
  expect(spellings.length).toBeGreaterThan(60);
  expect(new Set(spellings.map(tidy))).toEqual(new Set(['9876543210']));
});

test.each([
  ['ar', '٢,٥', 2.5],
  ['ar', '٢،٥', 2.5],
  ['ar', '٢.٥', 2.5],
  ['ar', '١,٢٣٤', 1234],
  ['ar-MA', '2,5', 2.5],
  ['en', '٢,٥', { fault: 'invalid' }],
])('in %s, %j is %j', (locale, typed, expected) => {
  expect(outcome('number', typed, locale)).toEqual(expected);
});

test('steps are exact, whatever the size of the numbers', () => {
  for (let cents = 1; cents < 1e14; cents = Math.ceil(cents * 1.37)) {
    const amount = Number(`${cents}e-2`);
    expect(outcome('number, step: 0.01', amount)).toBe(amount);
    expect(outcome('number, step: 0.02, min: 0.01', amount)).toEqual(cents % 2 ? amount : { fault: 'step' });
  }
  expect(outcome('number, step: 2', 9007199254740991)).toEqual({ fault: 'step' });
  expect(outcome('number, step: 0.01, min: -1000000', 0.0700000001)).toEqual({ fault: 'step' });
  expect(outcome('number, step: 1', 5e-324)).toEqual({ fault: 'step' });
});

const SEEDS = {
  [POSTCODE]: '123-4567',
  [KATAKANA]: 'ユーコ',
  tel: '+81 90-1234',
  email: 'ann-1@example.org',
  url: 'https://example.org/a-1',
  number: '-1,234.5',
  date: '2030-03-27',
  time: '14:30',
  datetime: '2030-03-27 14:30',
};
const STRAYS = [...'\u200B\uFE0D\u202A\u3000\u00A0\u200Cーｰ–−。、／：？メｶﾞ٢२²½ .', 'mailto:', 'tel:'];

test.each(Object.entries(SEEDS))(
  '%s: tidying twice is tidying once, and page and server agree',
  (keys, plain) => {
    const random = seededRandom(keys);
    const stray = () => (random() < 0.08 ? STRAYS[Math.floor(random() * STRAYS.length)]! : '');
    const widened = (mark: string) =>
      random() < 0.2 && /[!-~]/.test(mark) ? String.fromCharCode(mark.charCodeAt(0) + 0xfee0) : mark;
    const { onServer, onIsland } = question(keys);
    let taken = 0;
    for (let run = 0; run < 1500; run++) {
      const q = Array.from(plain, (mark) => stray() + widened(mark)).join('') + stray() + stray();
      expect(tidy(tidy(q))).toBe(tidy(q));
      const onPage = onIsland({ q });
      expect(onPage).toEqual(onServer({ q }));
      if (onPage.faults.length > 0) continue;
      taken++;
      // The page posts its answers, which the server reads again.
      expect(onServer(onPage.answers), JSON.stringify(q)).toEqual(onPage);
    }
    expect(taken).toBeGreaterThan(300);
  },
);

test.each([
  ['email=ann+news@example.org', { email: 'ann+news@example.org' }],
  ['email=ann+news%40example.org', { email: 'ann+news@example.org' }],
  ['email=ann%2Bnews%40example.org', { email: 'ann+news@example.org' }],
  ['tel=+44+20+7946+0958', { tel: '+44 20 7946 0958' }],
  ['tel=020+7946+0958', { tel: '020 7946 0958' }],
  ['ref=ann+news@example.org', { ref: 'ann+news@example.org' }],
  ['ref=+442079460958', { ref: '+442079460958' }],
  [
    'ref=write+to+ann%40example.org&email=a@example.org',
    { ref: 'write to ann@example.org', email: 'a@example.org' },
  ],
])('the link ?%s gives %j, also once it is written out again', (query, expected) => {
  const fields = ['email', 'tel'].map((type) => `{ key: ${type}, type: ${type}, label: Q }`);
  const localised = localise(definitionOf(`${fields.join()}, { key: ref, type: hidden }`));
  expect(linkInput(SERVER_ENGINE, localised, query)).toEqual(expected);
  expect(linkInput(SERVER_ENGINE, localised, linkQuery(query).toString())).toEqual(expected);
});

test('a default keeps the spelling that its version was made of, and a locked one still passes', () => {
  const keys = 'tel, locked: true, default: 555–0100';
  expect(definitionOf(`{ key: q, label: Q, type: ${keys} }`).pages[0]!.fields[0]!.default).toBe('555–0100');
  for (const sent of [undefined, '555–0100', '555-0100']) expect(outcome(keys, sent)).toBe('555-0100');
  expect(outcome(keys, '555-0101')).toEqual({ fault: 'locked' });
});

test.each([
  ['ｅｘａｍｐｌｅ.org', 'https://ｅｘａｍｐｌｅ.org'],
  ['https://ｅｘａｍｐｌｅ.org', 'https://ｅｘａｍｐｌｅ.org'],
])('the default address %s is kept as %s, and tidied in the answer', (written, kept) => {
  const keys = `url, locked: true, default: '${written}'`;
  expect(definitionOf(`{ key: q, label: Q, type: ${keys} }`).pages[0]!.fields[0]!.default).toBe(kept);
  expect(outcome(keys, undefined)).toBe('https://example.org');
});

test('an answer that was stored as typed still holds its `unique` place', () => {
  const { claims } = placeRulesOf(definitionOf('{ key: q, type: tel, label: Q, unique: true }'))!;
  const claimOf = (q: string) => claimsOf(claims, { q }, 0)[1]!.value;
  expect(claimOf('٠٥٠ ١٢٣ ٤٥٦٧')).toBe(claimOf('050-123-4567'));
});

test('what an older row was shown follows its answers as they are stored', () => {
  const localised = localise(
    definitionOf(`{ key: born, type: date, label: Q }, { key: tel, type: tel, label: Q },
      { key: more, type: text, label: Q, when: "answered(born) and tel == '０９０'" }`),
  );
  const row = { answers: { born: '0085-03-27', tel: '０９０' }, submittedAt: '2030-01-01T00:00:00Z' };
  expect(judgeOlderRow(SERVER_ENGINE, localised, row)).toBe('');
});

test.each([
  ['.jpg', 'image.jpeg', true],
  ['.JPEG', 'IMAGE.JPG', true],
  ['.jpg', 'image.jfif', true],
  ['image/jpeg', 'image.jfif', true],
  ['.tiff', 'scan.TIF', true],
  ['.jpg', 'image.png', false],
  ['.doc', 'letter.docx', false],
])('`accept: %s` and %s: %s', (rule, name, isTaken) => {
  const field = definitionOf(`{ key: q, type: file, label: Q, accept: ['${rule}'] }`).pages[0]!.fields[0];
  expect(!brokenFileRule(field as FileField, { name, type: '', size: 1 })).toBe(isTaken);
});
