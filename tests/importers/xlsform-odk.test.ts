/** The same random answers go to ODK's engine and to the imported form. */
import { beforeAll, expect, test } from 'vitest';
import { NO_FILES } from '../../src/syntax/referred-files.ts';
import { list, row, table, workbook } from './workbooks.ts';
import { compareWithOdk } from './xforms/compare.ts';
import { installDom } from './xforms/engine.ts';
import { toXForm, type Row } from './xforms/to-xform.ts';

beforeAll(installDom);

const CHOICES: Row[] = [
  ...list('pets', 'cat', 'dog', 'catfish').map((pet, index) => ({
    ...pet,
    label: `Pet ${index}`,
    legs: index < 2 ? 4 : 0,
  })),
  ...list('sizes', 1, 2, 10, 'dk'),
];
const ASKED: Row[] = [
  row('integer', 'n'),
  row('decimal', 'm'),
  row('text', 't'),
  row('date', 'born'),
  row('date', 'died'),
  row('select_one pets', 'pet'),
  row('select_multiple pets', 'pets'),
  row('select_one sizes', 'size'),
];
const REPEAT: Row[] = [
  row('begin repeat', 'r'),
  { type: 'calculate', name: 'place', calculation: 'position(..)' },
  row('integer', 'age'),
  row('select_one pets', 'kind', { relevant: 'position(..) > 1 or ../age > ${n}' }),
  { type: 'end repeat' },
];

const calculations = (...all: string[]): Row[] =>
  all.map((calculation, index) => ({ type: 'calculate', name: `c${index}`, calculation }));
const conditions = (...all: string[]): Row[] =>
  all.map((relevant, index) => row('text', `q${index}`, { relevant }));

async function compare(survey: Row[], xformSurvey = survey) {
  const bytes = await workbook({ survey: table(...survey), choices: table(...CHOICES) });
  const seeds = Array.from({ length: 25 }, (_, seed) => seed);
  return compareWithOdk({ workbook: bytes, xform: toXForm(xformSurvey, CHOICES), files: NO_FILES, seeds });
}

test.each<[string, Row[]]>([
  [
    'numbers',
    [
      ...calculations(
        '${n} mod 3',
        '${m} mod -2',
        'int(${m})',
        'round(${m})',
        'round(${m} div 4, 1)',
        'floor(${m}) + ceiling(${m})',
        'abs(${n} - ${m})',
        'pow(${n}, 2)',
        'min(${n}, ${m})',
        'max(${n}, 3)',
        '${size} * 2',
        '${t} + 1',
        'coalesce(${n}, 0) + 1',
        '${n} > ${m}',
        'number(${n} > 3)',
        "if(${m} > 3, ${n}, 'few')",
      ),
      ...conditions(
        '${size} > 1',
        '${size} = ${n}',
        '${t} = 5',
        '${t} != ${n}',
        '${n} - 1',
        'not(${m} >= ${size})',
        "${c13} = 'true'",
      ),
    ],
  ],
  [
    'dates',
    [
      ...calculations(
        '${died} - ${born}',
        'int((today() - ${born}) div 365.25)',
        'decimal-date-time(${born})',
        'date(${born} + 30)',
        'date-time(decimal-date-time(today()) - ${n} * 7)',
        "format-date(${born}, '%e %b %Y, %y%m%d/%n')",
        "format-date(${born}, '%Y') - 1",
        'if(${n} > 2, ${born}, ${died})',
        "coalesce(${born}, '2020-01-01')",
      ),
      ...conditions(
        '${born} < ${died}',
        '${born} + 100 >= today()',
        "${born} > '2020-01-01'",
        '${born} = ${died}',
        '${c3} > ${died}',
        '${c0} < 365',
      ),
    ],
  ],
  [
    'texts',
    [
      ...calculations(
        "concat(${t}, '-', ${n}, ${pet})",
        'string-length(${t})',
        'substr(${t}, 1, 3)',
        'substr(${t}, -2)',
        'substring(${t}, 2, 2)',
        "substring-before(${t}, '-')",
        "substring-after(${t}, '-')",
        "translate(${t}, '-.', '')",
        'normalize-space(${t})',
        'selected-at(${t}, 1)',
        'count-selected(${t})',
        'coalesce(${t}, ${pet})',
      ),
      ...conditions(
        "regex(${t}, '[0-9]{3}')",
        "regex(${t}, '^(?!ABC)[A-Z]+\\-\\d*$')",
        "regex(${t}, '^a*$')",
        'contains(${t}, ${n})',
        "starts-with(${t}, 'A')",
        "ends-with(${pet}, 'sh')",
        "selected(${t}, 'Lee')",
      ),
    ],
  ],
  [
    'choices',
    [
      ...calculations(
        "jr:choice-name(${pet}, '${pet}')",
        'selected-at(${pets}, 1)',
        "jr:choice-name(selected-at(${pets}, 0), '${pets}')",
        '${pets}',
        "instance('pets')/root/item[name = ${pet}]/legs",
        "count(instance('pets')/root/item[legs > ${n}])",
      ),
      ...conditions(
        "selected(${c3}, 'cat')",
        'count-selected(${c3}) = 2',
        'selected(${pets}, ${pet})',
        "${pets} = 'cat dog'",
      ),
      row('select_one pets', 'other', {
        choice_filter: "name = 'cat' or (legs >= ${n} and not(selected(${pets}, name)))",
      }),
    ],
  ],
  [
    'refusals',
    [
      row('integer', 'a', { constraint: '. > 0 and (. < ${n} or . = 99)', required: '${m} > 2' }),
      row('date', 'b', { constraint: '. <= today() and . >= date(${born} - 400)' }),
      row('text', 'c', { constraint: "regex(., '^[A-Z]{2,3}-\\d+') or string-length(.) < 3" }),
      row('select_multiple pets', 'd', {
        constraint: "if(selected(., 'cat'), count-selected(.) = 1, true())",
      }),
    ],
  ],
  [
    'repeats',
    [
      ...REPEAT,
      ...calculations(
        'count(${r}[age > 4])',
        '/data/r[position() = ${n}]/age + 0',
        "count(${kind}[. = 'cat'])",
        'count-non-empty(${age})',
        'indexed-repeat(${age}, ${r}, 1)',
      ),
      ...conditions("${kind} = 'dog'", '${age} > 12'),
    ],
  ],
  [
    'calculations that are listed out of order',
    [
      { type: 'calculate', name: 'twice', calculation: '../g/inner * 2' },
      { type: 'calculate', name: 'either', calculation: 'coalesce(${inner}, 7)' },
      row('begin group', 'g', { relevant: '${n} > 2' }),
      row('integer', 'inner'),
      ...conditions('${twice} > 6', '${either} = 7', '${late} > 3'),
      { type: 'end group' },
      row('begin group', 'h', { relevant: '${m} > 2' }),
      { type: 'calculate', name: 'late', calculation: '${n} + 1' },
      { type: 'end group' },
    ],
  ],
])('%s come out as in ODK', async (_, rows) => {
  const { differences, compared, losses } = await compare([...ASKED, ...rows]);
  expect(
    losses.filter(
      ({ cause }) => /left out|cannot work/.test(cause) && !/no question uses|no rule reads/.test(cause),
    ),
  ).toEqual([]);
  expect(differences).toEqual([]);
  expect(compared).toBeGreaterThan(25 * (ASKED.length + rows.length));
});

test('each known difference is found, and is in the report', async () => {
  const { differences } = await compare([
    ...ASKED,
    ...REPEAT,
    ...calculations(
      '5 div (${n} - ${n})',
      'sum(${age})',
      '${n} * 2',
      "concat('x', ${n} * 2)",
      "join('-', ${kind})",
      "concat('x', ${m})",
    ),
    ...conditions('${t}', "${c2} = 'NaN'", "${c2} = ''"),
  ]);
  expect(Object.fromEntries(differences.map(({ name, reported }) => [name, reported]))).toEqual({
    c0: expect.stringContaining('dividing by zero'),
    c1: expect.stringContaining('skips what is unanswered'),
    c4: expect.stringContaining('left blank'),
    c5: expect.stringContaining('5.0'),
    q1: expect.stringContaining("a test for 'NaN'"),
    q0: expect.stringContaining('alone as a condition'),
  });
});

test('the comparison notices a form that differs in silence', async () => {
  const form = (bound: number): Row[] => [
    row('integer', 'n'),
    row('integer', 'm', { constraint: `. > ${bound}` }),
    ...calculations(`\${n} + ${bound}`),
    ...conditions(`\${n} > ${bound}`),
  ];
  const { differences } = await compare(form(2), form(20));
  const silent = differences.filter(({ reported }) => !reported).map(({ aspect }) => aspect);
  expect(silent.sort()).toEqual(['calculated', 'refused', 'shown']);
});
