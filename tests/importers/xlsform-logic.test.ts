import { expect, test } from 'vitest';
import type { Input } from '../../src/engine/input.ts';
import { convert, list, row, table } from './workbooks.ts';

const choices = table(...list('pets', 'cat', 'dog', 'catfish'), ...list('sizes', 1, 2, 10));
const ASKED = [
  row('integer', 'n'),
  row('decimal', 'm'),
  row('text', 't'),
  row('select_one pets or_other', 'pet'),
  row('select_multiple pets', 'pets'),
  row('select_one sizes', 'size'),
  row('select_multiple sizes', 'sizes'),
  row('date', 'day'),
  row('acknowledge', 'ok'),
  row('range', 'stars'),
  row('select_one sizes or_other', 'often'),
  { type: 'calculate', name: 'adult', calculation: '${n} >= 18' },
  { type: 'calculate', name: 'score', calculation: "if(${pet} = 'cat', '2', '0')" },
];

/** A close translation is reported too, and has tests of its own. */
const leftOut = (losses: string[]) => losses.filter((loss) => /left out|cannot work|never/.test(loss));

const CONDITIONS: [relevant: string, shows: Input[], hides: Input[]][] = [
  ["${pet} = 'cat'", [{ pet: 'cat' }], [{}, { pet: 'dog' }]],
  ['${pet} != ‘cat’', [{}, { pet: 'dog' }], [{ pet: 'cat' }]],
  ["${pet} != 'Cat'", [{}, { pet: 'cat' }], []],
  ["${pet} = 'other' and ${pet_other} = “yak”", [{ pet: 'other', pet_other: 'yak' }], [{ pet: 'cat' }]],
  ["${t} = ''", [{}], [{ t: 'a' }]],
  ["${n} != ''", [{ n: 0 }], [{}]],
  ['string-length(${t}) > 0', [{ t: 'a' }], [{}]],
  ['${n} < 5', [{ n: 0 }], [{}, { n: 5 }]],
  ['not(${n} < 5)', [{}, { n: 5 }], [{ n: 4 }]],
  ["${n} > '9'", [{ n: 10 }], [{}, { n: 9 }]],
  ["${n} = '5'", [{ n: 5 }], [{}, { n: 6 }]],
  ['${n} = ${m}', [{}, { n: 1, m: 1 }], [{ n: 1 }, { n: 1, m: 2 }]],
  ['${n} != ${m}', [{ n: 1 }, { n: 1, m: 2 }], [{}, { n: 1, m: 1 }]],
  ['${n} + 1 = ${m}', [{ n: 1, m: 2 }], [{}, { m: 1 }]],
  ['${n} - 1', [{ n: 0 }, { n: 2 }], [{}, { n: 1 }]],
  ['${n} - (${m} - 1) * 2 = -${m} div 2', [{ n: 1, m: 2 }], [{ n: 2, m: 2 }]],
  ['coalesce(${n}, 0) + coalesce(${m}, 0) < 2', [{}, { n: 1 }], [{ n: 1, m: 1 }]],
  ['${n} = 1 or ${n} = 2 and ${m} = 3', [{ n: 1 }, { n: 2, m: 3 }], [{}, { n: 2 }]],
  ['${size} = 1.0', [{ size: '1' }], [{}, { size: '10' }]],
  ['${size} > 2', [{ size: '10' }], [{}, { size: '2' }]],
  ['${size} = ${n}', [{}, { size: '2', n: 2 }], [{ size: '2' }, { size: '2', n: 1 }]],
  ["selected(${pets}, 'cat')", [{ pets: ['cat', 'dog'] }], [{}, { pets: ['catfish'] }]],
  ["not(selected(${pets}, 'cat'))", [{}, { pets: ['dog'] }], [{ pets: ['cat'] }]],
  ['selected(${sizes}, 1)', [{ sizes: ['1'] }], [{}, { sizes: ['10'] }]],
  ['selected(${pets}, ${pet})', [{ pet: 'cat', pets: ['cat'] }], [{}, { pet: 'dog', pets: ['cat'] }]],
  ["selected('cat dog', ${pet})", [{ pet: 'dog' }], [{}, { pet: 'catfish' }]],
  ["contains(${pets}, 'cat')", [{ pets: ['catfish'] }], [{}, { pets: ['dog'] }]],
  ["${pets} = 'cat'", [{ pets: ['cat'] }], [{}, { pets: ['cat', 'dog'] }]],
  ['count-selected(${pets}) < 2', [{}, { pets: ['cat'] }], [{ pets: ['cat', 'dog'] }]],
  ['count-selected(${pet}) = 0', [{}], [{ pet: 'cat' }]],
  ["${day} > date('2020-01-31')", [{ day: '2020-02-01' }], [{}, { day: '2020-01-31' }]],
  ['${day} <= today()', [{ day: '2020-02-01' }], [{}, { day: '2999-01-01' }]],
  ["${ok} = 'OK'", [{ ok: true }], [{}]],
  ["selected(${stars}, '3')", [{ stars: 3 }], [{}, { stars: 4 }]],
  ["${adult} = 'false'", [{}, { n: 17 }], [{ n: 18 }]],
  ['${score} + 1 > 2', [{ pet: 'cat' }], [{}]],
  ['${n} mod 2 = 0', [{ n: 0 }, { n: -4 }], [{}, { n: 3 }]],
  ['${n} mod 3 = -1', [{ n: -4 }], [{ n: 2 }, { n: -2 }]],
  ['int(${m}) = 2', [{ m: 2 }, { m: 2.9 }], [{}, { m: 1.9 }, { m: 3 }]],
  ['not(${n} mod 2 = 0)', [{}, { n: 3 }], [{ n: 4 }]],
  ['int(${m}) = 0', [{ m: 0 }, { m: 0.5 }, { m: -0.9 }], [{}, { m: 1 }, { m: -1 }]],
  ['int(${n}) = int(${m})', [{ n: 1, m: 1.5 }], [{}, { n: 2, m: 1.5 }]],
  ['${often} > 1', [{ often: '2' }, { often: '10' }], [{}, { often: '1' }, { often: 'other' }]],
  ['not(2 > ${often})', [{}, { often: '2' }, { often: 'other' }], [{ often: '1' }]],
  ['not(${often} >= 2)', [{}, { often: '1' }], [{ often: '2' }]],
  ["if(${n} > 1, 'big', 0) = 'big'", [{ n: 2 }], [{}, { n: 1 }]],
  ['coalesce(${often}, 0) = 0', [{}], [{ often: 'other' }]],
  ['not(${n} != 1)', [{ n: 1 }], [{}, { n: 2 }]],
  ['int(${m}) = -2', [{ m: -2.5 }, { m: -2.9 }], [{ m: -1.5 }]],
  ['abs(${n} - 5) < 2', [{ n: 4 }, { n: 6 }], [{}, { n: 3 }]],
  ['18 div pow(${m}, 2) = 2', [{ m: 3 }], [{}, { m: 9 }]],
  ["starts-with(${pet}, 'cat')", [{ pet: 'catfish' }], [{}, { pet: 'dog' }]],
  ['../n = 1 and /data/m = 2', [{ n: 1, m: 2 }], [{ n: 1 }]],
  ['yes', [{}], []],
  ["de-duplicate(',', ${t}) = 'a,b'", [{ t: 'a,b,a' }], [{}, { t: 'a,a' }]],
  ["${n} > 1 = 'false'", [{ n: 2 }], [{}, { n: 1 }]],
  ["format-date(${day}, '%a') = 'Sun'", [{ day: '2026-06-14' }], [{}, { day: '2026-06-15' }]],
  ['${t} = 5', [{ t: '05' }], [{}, { t: 'five' }]],
  ["difference-in-months(${day}, '2021-03-15') = 13", [{ day: '2020-02-15' }], [{}, { day: '2020-02-16' }]],
  ["cht:difference-in-years(${day}, '2021-03-15') = 1", [{ day: '2020-03-15' }], [{ day: '2020-03-16' }]],
  [
    "add-date(${day}, 1, 1, 2) = '2021-03-02'",
    [{ day: '2020-01-28' }, { day: '2020-01-31' }],
    [{ day: '2020-01-27' }],
  ],
  ["item-at(',', ${t}, 1) = 'b' and count-items(',', ${t}) = 2", [{ t: 'a,b' }], [{}, { t: 'a,b,c' }]],
  ['coalesce(${n}, ${m}, 3) = 3', [{}, { m: 3 }], [{ n: 1, m: 3 }]],
  ["empty(${t}) or lower(trim(${t})) = 'a'", [{}, { t: 'A' }], [{ t: 'b' }]],
];

test.each(CONDITIONS)('relevant %s keeps its meaning', async (relevant, shows, hides) => {
  const survey = table(...ASKED, row('text', 'then', { relevant }));
  const { verdict, losses, carried } = await convert({ survey, choices });
  expect(leftOut(losses)).toEqual([]);
  expect(carried.conditions).toBe(1);
  expect([...shows, ...hides].filter((input) => verdict(input).slots.get('then')!.shown)).toEqual(shows);
});

test.each([
  ["regex(${t}, '(a)\\1')", true],
  ['log(${n}) = 2', true],
  ['${n} == 1', true],
  ['(${n} = 1', true],
  ['${missing} = 1', true],
  ['${then} = 1', true],
  ['position(..) = 1', true],
  ["${pet} = 'bird'", false],
  ['false()', false],
])('relevant %s is reported, and not counted', async (relevant, isShown) => {
  const survey = table(...ASKED, row('text', 'then', { relevant }));
  const { verdict, losses, carried, source, text } = await convert({ survey, choices });
  expect(losses).toEqual([expect.stringMatching(/^survey, row 15: /)]);
  expect(text).toMatch(/# .* survey, row 15.*\n.*key: then/);
  expect([carried.conditions, source.conditions]).toEqual([0, 1]);
  expect(verdict({}).slots.get('then')!.shown).toBe(isShown);
});

const CONSTRAINTS: [type: string, constraint: string, valid: unknown[], invalid: unknown[]][] = [
  ['integer', '. > 0 and 10 >= .', [1, 10], [0, 11]],
  ['decimal', '. > 0 and . < 1', [0.5], [0, 1]],
  ['integer', '(. >= 0 and . <= 9) or . = 99', [0, 99], [-1, 10]],
  ['integer', '. <= ${n}', [5], [6]],
  ['integer', '. <= ${m}', [], [0]],
  ['range', '. != 5 and . > 1', [2], [1, 5]],
  ['text', "regex(., '^[A-Z]\\-\\d{2}\\@$')", ['A-12@'], ['a-12@', 'A-123@']],
  ['text', "regex(., '^[\\w-\\.]+@[\\w-]+$')", ['a-b.c@d-e'], ['a,b@c']],
  ['integer', '. mod 5 = 0', [0, 15], [7]],
  ['text', 'string-length(.) < 3', ['ab'], ['abc']],
  ['date', ". >= date('2020-01-01') and . <= today()", ['2020-01-01'], ['2019-12-31', '2999-01-01']],
  ['select_multiple pets', 'count-selected(.) = 2', [['cat', 'dog']], [['cat']]],
  ['select_multiple pets', "not(selected(., 'cat') and count-selected(.) > 1)", [['cat']], [['cat', 'dog']]],
];

test.each(CONSTRAINTS)(
  'on %s, constraint %s refuses what it did',
  async (type, constraint, valid, invalid) => {
    const survey = table(...ASKED, row(type, 'x', { constraint, constraint_message: 'Not so' }));
    const { errors, losses } = await convert({ survey, choices });
    expect(leftOut(losses)).toEqual([]);
    for (const x of [undefined, ...valid]) expect(errors({ n: 5, x })).toEqual([]);
    for (const x of invalid) expect(errors({ n: 5, x })).toEqual(['Not so']);
  },
);

test('the part of a constraint that has an equivalent is kept', async () => {
  const { form, losses } = await convert({
    survey: table(row('integer', 'x', { constraint: '. > 0 and log(.) < 9' })),
  });
  expect(form.fields[0].min).toBe(1);
  expect(losses).toEqual([expect.stringMatching(/^survey, row 2: a constraint, or a part of one, .*`log`/)]);
});

test('a calculation moves to where it can be worked out', async () => {
  const { form, verdict, losses } = await convert({
    survey: table(
      { type: 'calculate', name: 'double', calculation: '${n} * 2' },
      row('integer', 'n'),
      row('text', 'why', { relevant: '${more} > 4' }),
      { type: 'calculate', name: 'more', calculation: '${double} + 1' },
    ),
  });
  expect(form.fields).toMatchObject(['n', 'double', 'more', 'why'].map((key) => ({ key })));
  expect([1, 2].map((n) => verdict({ n }).slots.get('why')!.shown)).toEqual([false, true]);
  expect(losses).toEqual([]);
});

test('days between dates carry over, and so does each condition on an age', async () => {
  const { form, verdict, losses } = await convert({
    survey: table(
      row('date', 'born'),
      row('date', 'died'),
      { type: 'calculate', name: 'lived', calculation: '${died} - ${born}' },
      { type: 'calculate', name: 'years', calculation: 'int(${lived} div 365.25)' },
      row('text', 'job', { relevant: '${years} >= 12' }),
    ),
  });
  expect(form.fields[2].value).toBe('days(born, died)');
  const { answers, slots } = verdict({ born: '2000-03-01', died: '2012-03-01' });
  expect([answers.lived, answers.years, slots.get('job')!.shown, losses]).toEqual([4383, 12, true, []]);
});

test('an import that compares with today says that it has no time zone', async () => {
  const { losses } = await convert({ survey: table(row('date', 'seen', { constraint: '. <= today()' })) });
  expect(losses).toEqual([expect.stringMatching(/`timezone`.*UTC/)]);
});

test('a condition on a lost calculation does not hide its question', async () => {
  const { verdict, losses, carried } = await convert({
    survey: table(
      { type: 'calculate', name: 'id', calculation: 'uuid()' },
      row('text', 'then', { relevant: "${id} = '1'" }),
    ),
  });
  expect(verdict({}).slots.get('then')!.shown).toBe(true);
  expect(losses[1]).toMatch(/^survey, row 3: .*`id`/);
  expect(carried).toEqual({ questions: 1, conditions: 0, calculations: 0 });
});

test('a question follows the later one that its condition names', async () => {
  const { form, losses } = await convert({
    survey: table(row('note', 'warning', { relevant: '${n} > 9' }), row('integer', 'n'), row('text', 'last')),
  });
  expect(form.fields).toMatchObject([{ key: 'n' }, { key: 'warning', when: 'n > 9' }, { key: 'last' }]);
  expect(losses).toEqual([expect.stringMatching(/^survey, row 2: a question or group has moved/)]);
});

test('a total over a repeat is over all of it, from inside too', async () => {
  const { verdict, errors, losses } = await convert({
    survey: table(
      row('begin repeat', 'r'),
      row('integer', 'n', { constraint: 'sum(../../r/n) < 20', constraint_message: 'Too many' }),
      { type: 'calculate', name: 'inside', calculation: 'sum(../../r/n)' },
      { type: 'end repeat' },
      row('begin group', 'g'),
      { type: 'calculate', name: 'after', calculation: 'sum(../../r/n)' },
      { type: 'end group' },
    ),
  });
  expect(verdict({ r: [{ n: 6 }, { n: 7 }] }).answers).toMatchObject({ inside: 13, after: 13 });
  expect(errors({ r: [{ n: 13 }, { n: 7 }] })).toEqual(['Too many']);
  expect(losses).toContainEqual(expect.stringMatching(/^survey, row 4: a calculation over its own repeat/));
});

test('the rounding of a half below zero is reported', async () => {
  const { verdict, losses } = await convert({
    survey: table({ type: 'calculate', name: 'x', calculation: 'round(-2.5)' }),
  });
  expect([verdict({}).answers.x, losses]).toEqual([-3, [expect.stringContaining('XPath itself gives -2')]]);
});

test('a later question comes first where the one that tests it cannot wait', async () => {
  const { form } = await convert({
    survey: table(
      row('date', 'born', { relevant: "${guess} != 'OK'" }),
      row('note', 'echo', { label: '${born}' }),
      row('acknowledge', 'guess'),
    ),
  });
  expect(form.fields).toMatchObject([
    { key: 'guess' },
    { key: 'born', when: 'not answered(guess)' },
    { key: 'echo' },
  ]);
});

test('a random number is dealt out by the server, and who answers comes from the link', async () => {
  const { form, verdict, carried, source } = await convert({
    survey: table(
      { type: 'username', name: 'user' },
      { type: 'calculate', name: 'luck', calculation: 'once(random())' },
      row('text', 'extra', { relevant: "${luck} < 0.5 or ${user} = 'ann'" }),
    ),
  });
  expect(form.fields).toMatchObject([
    { type: 'assign' },
    { type: 'hidden' },
    { value: 'number(luck_draw)' },
    { key: 'extra' },
  ]);
  expect(form.fields[0].options.filter((share: string) => Number(share) < 0.5)).toHaveLength(50);
  expect(verdict({ user: 'ann' }).slots.get('extra')!.shown).toBe(true);
  expect(carried).toEqual(source);
});

test('indexed-repeat finds an answer in repeats within repeats', async () => {
  const { verdict } = await convert({
    survey: table(
      row('integer', 'n'),
      row('begin repeat', 'homes'),
      row('begin repeat', 'people'),
      row('text', 'who'),
      { type: 'end repeat' },
      { type: 'end repeat' },
      {
        type: 'calculate',
        name: 'found',
        calculation: 'indexed-repeat(${who}, ${homes}, ${n}, ${people}, 2)',
      },
    ),
  });
  const homes = ['ab', 'cd'].map((names) => ({ people: names.split('').map((who) => ({ who })) }));
  expect([1, 2, 3].map((n) => verdict({ n, homes }).answers.found)).toEqual(['b', 'd', undefined]);
});

test('a calculation that falls back on itself falls back on nothing', async () => {
  const { verdict, losses } = await convert({
    survey: table(row('text', 't'), {
      type: 'calculate',
      name: 'kept',
      calculation: "if(${t} != '', ${t}, .)",
    }),
  });
  expect([{}, { t: 'a' }].map((input) => verdict(input).answers.kept)).toEqual([undefined, 'a']);
  expect(losses).toEqual([expect.stringContaining('keeps no earlier value')]);
});

test('a required note stops the form while it shows', async () => {
  const { errors } = await convert({
    survey: table(row('integer', 'n'), row('note', 'stop', { relevant: '${n} > 9', required: 'yes' })),
  });
  expect([{}, { n: 9 }, { n: 10 }].map(errors)).toEqual([[], [], ['STOP']]);
});

test('a calculation past the limits of one expression is kept in parts', async () => {
  const calculation = Array.from({ length: 150 }, (_, n) => `if(\${n} = ${n}, 'word number ${n}', `).join('');
  const { verdict, carried } = await convert({
    survey: table(row('integer', 'n'), {
      type: 'calculate',
      name: 'word',
      calculation: `${calculation}''${')'.repeat(150)}`,
    }),
  });
  expect([0, 149, 150].map((n) => verdict({ n }).answers.word)).toEqual([
    'word number 0',
    'word number 149',
    undefined,
  ]);
  expect(carried.calculations).toBe(1);
});

test("what the Community Health Toolkit's app gives a form comes from the link", async () => {
  const relevant = "instance('contact-summary')/context/pregnant = 'true'";
  const { verdict, losses } = await convert({ survey: table(row('text', 'due', { relevant })) });
  expect([{}, { context_pregnant: 'true' }].map((input) => verdict(input).slots.get('due')!.shown)).toEqual([
    false,
    true,
  ]);
  expect(losses).toEqual([expect.stringContaining('which the link may fill')]);
});

test('a constraint with no message names its question', async () => {
  const { errors } = await convert({ survey: table(row('integer', 'floor', { constraint: '. != 13' })) });
  expect(errors({ floor: 13 })).toEqual(['The answer to “FLOOR” is not allowed']);
});

test('required may be a condition, with its own message', async () => {
  const survey = table(
    row('integer', 'n'),
    row('text', 'why', { required: '${n} > 3', required_message: 'Say why' }),
  );
  const { errors } = await convert({ survey });
  expect([{}, { n: 3 }, { n: 4 }].map(errors)).toEqual([[], [], ['Say why']]);
});

test('a choice_filter offers each choice when it did, and counts as one condition', async () => {
  const { verdict, form, carried, source, losses } = await convert({
    survey: table(
      row('select_one lands', 'land'),
      row('select_one towns', 'town', { choice_filter: "land = ${land} or name = 'none'" }),
      row('rank towns', 'best', { choice_filter: 'land = 1' }),
    ),
    choices: table(
      ...list('lands', 1, 2),
      ...list('towns', 'a', 'b').map((town) => ({ ...town, land: 1 })),
      ...list('towns', 'b', 'c', 'none').map((town) => ({ ...town, land: 2 })),
    ),
  });
  const hidden = (input: Input) => verdict(input).slots.get('town')!.hiddenOptions;
  expect([{}, { land: '1' }, { land: '2' }].map(hidden)).toEqual([['a', 'b', 'c'], ['c'], ['a']]);
  expect(form.fields[2].options).toEqual(['a', 'b']);
  expect(losses).toEqual([]);
  expect([carried.conditions, source.conditions]).toEqual([2, 2]);
});

test('rules in a repeat name their own instance, and later ones all of them', async () => {
  const { verdict, errors, losses } = await convert({
    survey: table(
      row('integer', 'size'),
      row('begin repeat', 'people', { repeat_count: '${size}' }),
      row('integer', 'years', { constraint: '. != 13', constraint_message: 'Not 13' }),
      row('text', 'job', { relevant: '${years} >= 16' }),
      { type: 'end repeat' },
      { type: 'calculate', name: 'mean', calculation: 'round(sum(${years}) div count(${people}), 1)' },
    ),
  });
  const people = [{ years: 30 }, { years: 5 }];
  const { slots, answers, faults } = verdict({ size: 2, people });
  expect([0, 1].map((index) => slots.get(`people[${index}].job`)!.shown)).toEqual([true, false]);
  expect([answers.mean, faults]).toEqual([17.5, []]);
  expect(errors({ size: 3, people })).toEqual(['Add as many as you said there are']);
  expect(errors({ size: 1, people: [{ years: 13 }] })).toEqual([expect.stringContaining('Not 13')]);
  expect(losses[0]).toMatch(/^survey, row 3: repeat_count became a check/);
});

test('a curly quote in the name of a choice is straight, as ODK stores it', async () => {
  const { verdict, form } = await convert({
    survey: table(
      row('select_one sure', 'sure', { default: 'don’t' }),
      row('text', 'why', { relevant: '${sure} = "don’t"' }),
    ),
    choices: table(...list('sure', 'do', 'don’t')),
  });
  expect(form.fields[0]).toMatchObject({
    default: "don't",
    options: ['do', { value: "don't", label: 'don’t' }],
  });
  expect(verdict({ sure: "don't" }).slots.get('why')!.shown).toBe(true);
});

test('a default beside a calculation is no change of behaviour', async () => {
  const { text } = await convert({
    survey: table(row('integer', 'n'), { type: 'calculate', name: 'm', calculation: '${n} + 1', default: 0 }),
  });
  expect(text).toContain('# Cosmetic: a default that its calculation replaces');
  expect(text).not.toContain('# Behaviour');
});
