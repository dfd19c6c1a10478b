import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import type { Answers } from '../../src/engine/submission.ts';
import { fold, WORDS_FORMAT } from '../../src/engine/fold.ts';
import { compileSearch, wordsOf, type Searchable } from '../../src/results/search/search.ts';
import { parseTerms } from '../../src/results/search/terms.ts';

const dinner = (glutenFree: string) =>
  readDefinition(
    `name: Dinner
locales: [en, de]
fields:
  - { key: story, type: textarea, label: Story }
  - { key: more, type: textarea, label: More }
  - key: diet
    type: multiselect
    label: Diet
    options: [{ value: gf, label: ${glutenFree} }, { value: all of it, label: Anything }, plain]
  - key: rating
    type: matrix
    label: Rating
    rows: [{ value: soup, label: The soup }]
    columns: [{ value: a, label: { en: Superb, de: Großartig } }, b]
  - { key: pace, type: scale, label: Pace, min: 1, max: 5, minLabel: Sluggish }
  - { key: photo, type: file, label: Photo }
  - key: guests
    type: repeat
    label: Guest
    max: 3
    fields:
      - { key: name, type: text, label: Name }
      - { key: seat, type: select, label: Seat, options: [{ value: w, label: By the window }, x] }
`,
    'dinner.yaml',
  ).definition!;

const live = dinner('{ en: No gluten, de: Ohne Weizen }');
const earlier = dinner('Coeliac');
const versions = [live, earlier];
const ID = '0199aaaa-bbbb-7ccc-8ddd-eeeeffff0000';

const row = (answers: Answers, rest: Partial<Searchable> = {}): Searchable => ({
  id: ID,
  version: live.version,
  answers,
  notes: [],
  ...rest,
});

function passesSieve(sieve: string[][], searched: Searchable): boolean {
  const words = wordsOf(searched);
  return sieve.every((entry) => entry.some((part) => words.some((word) => word.includes(part))));
}

function finds(text: string, searched: Searchable): boolean {
  const search = compileSearch(versions, text);
  return search.matches(searched) && passesSieve(search.sieve, searched);
}

function why(text: string, searched: Searchable): string[] {
  return compileSearch(versions, text)
    .hits(searched)
    .map(({ label, text, ranges }) => {
      const mark = (marked: string, [from, to]: number[]) =>
        `${marked.slice(0, from)}[${marked.slice(from, to)}]${marked.slice(to)}`;
      return `${label}: ${ranges.reduceRight(mark, text)}`;
    });
}

describe('letters', () => {
  test.each([
    ['María Zúñiga', 'maria zuniga'],
    ['Mari\u0301a', 'MARÍA'],
    ['Straße', 'STRASSE'],
    ['GROẞ', 'groß'],
    ['Søren Łódź Đặng Æsa', 'soren lodz dang aesa'],
    ['Diyarbakır İzmir', 'DIYARBAKIR izmir'],
    ['ΟΔΌΣ', 'οδος'],
    ['Пётр', 'петр'],
    ['ＡＢＣ１２３', 'abc123'],
    ['ｶﾞｲﾄﾞ', 'ガイド'],
    ['カ\u3099', 'ガ'],
    ['한국'.normalize('NFD'), '한국'],
    ['مُحَمَّد أحمد ١٢٣', 'محمد احمد 123'],
    ['שָׁלוֹם', 'שלום'],
    ['didn’t', "didn't"],
    ['didn´t', 'didn`t'],
    ['well–made', 'well-made'],
    ['soft\u00ADware', 'software'],
    ['07700-900123', '07700900123'],
    ['たなか', 'タナカ'],
    ['すずき', 'ｽｽﾞｷ'],
    ['山田太郎', '山田　太郎'],
    ['홍길동', '홍 길동'],
    ['ジョン・スミス', 'ジョンスミス'],
    ['O’Brien', 'obrien'],
    ['Anne-Marie', 'anne marie'],
    ['Wi-Fi', 'wifi'],
    ['COVID-19', 'covid19'],
  ])('%s and %s find each other', (one, other) => {
    expect(finds(one, row({ story: other }))).toBe(true);
    expect(finds(other, row({ story: one }))).toBe(true);
  });

  test.each([
    ['ガス', 'カス'],
    ['パン', 'ハン'],
    ['दिन', 'दान'],
    ['कुल', 'कल'],
    ['ดี', 'ดู'],
    ['мой', 'мои'],
    ['한', '하'],
    ['ビール', 'ビ-ル'],
    ['≠', '='],
  ])('%s and %s stay apart', (one, other) => {
    expect(finds(one, row({ story: other }))).toBe(false);
    expect(finds(other, row({ story: one }))).toBe(false);
  });

  test('one character is found in a script with no spaces', () => {
    expect(why('茶', row({ story: '我喜欢喝茶和咖啡' }))).toEqual(['Story: 我喜欢喝[茶]和咖啡']);
    expect(finds('酒', row({ story: '我喜欢喝茶和咖啡' }))).toBe(false);
  });

  test('WORDS_FORMAT names this folding, so raise it with any change here', () => {
    const answers = { a: 'ÀßØıЙёガｶﾞ한कि “x”—１٣ ﬁ 山 田', b: [1.5, true, { c: '020 7946' }] };
    expect({ WORDS_FORMAT, words: wordsOf({ answers, notes: ['A\nnote'] }).join(' ') }).toEqual({
      WORDS_FORMAT: 3,
      words: "assoiйеがが한कि x13 fi 山田 ' '- 1.5 true 020 7946 0207946 a note",
    });
  });
});

describe('terms', () => {
  test('all must be there, in any answer or note', () => {
    const searched = row({ story: 'Cold soup', more: 'Late' }, { notes: ['Refunded'] });
    expect(why('late refund soup', searched)).toEqual([
      'Story: Cold [soup]',
      'More: [Late]',
      'Note: [Refund]ed',
    ]);
    expect(finds('late refund soup', searched)).toBe(true);
    expect(finds('late bread', searched)).toBe(false);
  });

  test.each(['"%"', '“%”', '„%“', '« % »', '»%«', "'%'", '‘%’', '「%」'])('%s makes a phrase', (quotes) => {
    const phrase = quotes.replace('%', 'didn’t  come');
    expect(why(phrase, row({ story: "It DIDN'T\ncome." }))).toEqual(["Story: It [DIDN'T\ncome]."]);
    expect(finds(`it ${phrase}`, row({ story: "It DIDN'T\ncome." }))).toBe(true);
    expect(finds(phrase, row({ story: "Come? It didn't." }))).toBe(false);
    expect(finds(phrase, row({ story: "It didn't", more: 'come' }))).toBe(false);
  });

  test('apostrophes, inches and a quote with no partner make none', () => {
    expect(finds("didn't won't", row({ story: 'won’t and didn’t' }))).toBe(true);
    expect(finds('27" 32"', row({ story: '32” or 27”' }))).toBe(true);
    expect(finds('"open', row({ story: 'It said “open' }))).toBe(true);
    expect(finds('""', row({ story: 'nothing' }))).toBe(false);
  });

  test('an id finds its row, in any letter case', () => {
    expect(compileSearch(versions, ID.toUpperCase()).matches(row({}))).toBe(true);
    expect(why(ID, row({}))).toEqual([`Id: [${ID}]`]);
    expect(compileSearch(versions, ID).matches(row({}, { id: 'another' }))).toBe(false);
  });
});

describe('punctuation', () => {
  test.each([
    ['Lee, Ann', '[Ann] [Lee]'],
    ['Lee,Ann', '[Ann] [Lee]'],
    ['(Ann) - Lee?', '[Ann] [Lee]'],
    ['<hanna@example.org>', '[hanna@example.org]'],
    ['hanna@example.org.', '[hanna@example.org]'],
    ['hanna@example.org,', 'To <[hanna@example.org]>'],
    ['Host Hanna <hanna@example.org>', '[hanna@example.org]'],
    ['"Host, Hanna" <hanna@example.org>;', '[hanna@example.org]'],
    ['山田太郎', '私は[山田 太郎]です'],
    ['"山田 太郎"', '[山田太郎]'],
    ['たなか', '[ﾀﾅｶ]さん'],
    ['obrien', 'Ms [O’Brien]'],
    ['cant come', '[Can’t] [come]'],
    ['"wheelchair access please"', '[Wheelchair access, please]!'],
    ['"access - please!"', 'Wheelchair [access please]'],
    ['"wheelchair acc', '[Wheelchair] [acc]ess'],
    ['7700900123', 'Ring +44 [7700 900123] after 5'],
    ['07700 900123.', 'Ring +44 ([7700) 900-123].'],
    ['0044-7700-900123', '+[44 7700 900123]'],
    ['?', 'Why[?]'],
    ["'", 'Can[’]t'],
    ['--', 'a[--]b'],
    ['+1', '[+1] from me'],
    ['C++,', '[C++] and C'],
    [':)', 'Fine [:)]'],
    ['"fine, :-)"', '[Fine, :-)]'],
    ['👍', 'Yes [👍]'],
  ])('%s finds %s', (typed, marked) => {
    const text = marked.replace(/[[\]]/g, '');
    expect(why(typed, row({ story: text }))).toEqual([`Story: ${marked}`]);
    expect(finds(typed, row({ story: text }))).toBe(true);
    expect(finds(typed, row({}, { notes: [text] }))).toBe(true);
  });

  test.each([
    ['1.5', '15'],
    ['15', '1.5 1,5 1-5 1 5'],
    ['1,5', '1 or 5, 15'],
    ['.5', '5'],
    ['-5', '5'],
    ['<3', '3'],
    ['+1', '1'],
    ['C++', 'C'],
    ['C#', 'C'],
    [';p', 'p'],
    ['?', 'Why'],
    ['fine :)', 'Fine'],
    ['👍', '👎'],
    ['123456', 'It costs 1234.56'],
    ['20300301', 'On 2030-03-01'],
    ['annlee@example.org', 'ann-lee@example.org ann.lee@example.org'],
    ['therapist', 'the rapist'],
    ['京都', '東京。都会'],
  ])('%s does not find %s', (typed, story) => {
    expect(compileSearch(versions, typed).matches(row({ story }))).toBe(false);
  });

  test('a plain word is sought whole in the index', () => {
    expect(compileSearch([], 'Samples, 茶').sieve).toEqual([['samples'], ['茶']]);
  });
});

describe('labels', () => {
  test('of the row’s version and the live one count, in every language', () => {
    const old = row({ diet: ['gf'] }, { version: earlier.version });
    for (const text of ['No gluten', '"ohne weizen"', 'coeliac', 'gf'])
      expect(finds(text, old), text).toBe(true);
    expect(finds('coeliac', row({ diet: ['gf'] }))).toBe(false);
    expect(finds('No gluten', row({ diet: ['plain'], story: 'gf' }))).toBe(false);
  });

  test('of a scale’s ends find those who chose that end', () => {
    expect(why('sluggish', row({ pace: 1 }))).toEqual(['Pace: [Sluggish]']);
    expect([1, 2].map((pace) => finds('sluggish', row({ pace })))).toEqual([true, false]);
  });

  test('a file is found by its name alone', () => {
    const file = { id: '7ada0', name: 'Menu.png', type: 'image/png', size: 345 };
    const found = ['menu', 'ada', 'image', '345'].filter((text) => finds(text, row({ photo: file })));
    expect(found).toEqual(['menu']);
    expect(finds('ada', row({ guests: [file] }))).toBe(true);
  });

  test('a hit names the question, and marks the text as it was written', () => {
    const searched = row({
      story: '😀 Großes Cafe\u0301',
      diet: ['gf'],
      rating: { soup: 'a' },
      photo: { id: 'f1', name: 'Menü.png', type: 'image/png', size: 3 },
      guests: [{ name: 'First' }, { name: 'Second', seat: 'w' }],
    });
    expect(why('gros cafe gluten menu window', searched)).toEqual([
      'Story: 😀 [Groß]es [Cafe\u0301]',
      'Diet: No [gluten]',
      'Rating › The soup: [Groß]artig',
      'Photo: [Menü].png',
      'Guest 2 › Seat: By the [window]',
    ]);
    expect(compileSearch(versions, 'second').hits(searched)[0]!.path).toEqual(['guests', 1, 'name']);
  });
});

describe('any row', () => {
  const pieces = [
    ...'aAsßİıΣςéйガカ한茶कि1-– \n"\'“’.,<>@・(ﬁ\u0301\u200B😀',
    'no',
    'gluten',
    'the',
    'window',
    '555 01',
    'superb',
  ];
  const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });
  const rows = fc
    .record({
      story: text(12),
      diet: fc.subarray(['gf', 'all of it', 'plain']),
      rating: fc.record({ soup: fc.constantFrom('a', 'b') }),
      guests: fc.array(fc.record({ name: text(5), seat: fc.constantFrom('w', 'x') }), { maxLength: 2 }),
      notes: fc.array(text(6), { maxLength: 2 }),
      version: fc.constantFrom(live.version, earlier.version, 'unknown'),
    })
    .map(({ notes, version, ...answers }) => row(answers, { notes, version }));
  const terms = fc.oneof(
    text(2),
    text(3).map((words) => `"${words}"`),
    fc.constantFrom('"no gluten"', 'anything', 'coeliac', '"the window"', '555-0155', 'artig'),
  );

  test('that matches passes the sieve, and says why', async () => {
    let matched = 0;
    const property = fc.property(rows, fc.array(terms, { minLength: 1, maxLength: 2 }), (searched, typed) => {
      const search = compileSearch(versions, typed.join(' '));
      if (parseTerms(typed.join(' ')).length === 0 || !search.matches(searched)) return;
      matched++;
      expect(passesSieve(search.sieve, searched)).toBe(true);
      const hits = search.hits(searched);
      expect(hits).not.toEqual([]);
      for (const { text, ranges } of hits)
        for (const [from, to] of ranges) expect(fold(text.slice(from, to))).not.toBe('');
    });
    await fc.assert(property, { seed: 15, numRuns: 4000 });
    expect(matched).toBeGreaterThan(500);
  });

  test('is found by any part of an answer, in lower case', async () => {
    const anyText = fc.oneof(text(12), fc.string({ unit: 'grapheme', maxLength: 8 }));
    const property = fc.property(anyText, fc.nat(12), fc.nat(6), (story, from, length) => {
      const part = [...story.normalize().toLowerCase()].slice(from, from + length).join('');
      for (const word of part.split(/\s+/)) expect(finds(word, row({ story })), word).toBe(true);
    });
    await fc.assert(property, { seed: 15, numRuns: 4000 });
  });
});

test.each([
  ['０９０ー１２３４ー５６７８', '090-1234-5678'],
  ['ＡＢー１２', 'AB-12'],
  ['123ー4567', '123ー4567'],
  ['९८७६५ ४३२१०', '98765-43210'],
  ['センター', 'センター1'],
])('%s finds %s', (typed, story) => {
  expect(finds(typed, row({ story }))).toBe(true);
});
