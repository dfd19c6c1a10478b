import { expect, test } from 'vitest';
import { compareWithOriginal } from './survey-core/compare.ts';
import { convert } from './survey-core/convert.ts';

const number = (name: string, more = {}) => ({ type: 'text', name, inputType: 'number', ...more });
const text = (name: string, more = {}) => ({ type: 'text', name, ...more });
const listed = (lines: string) => lines.trim().split(/\s*[;\n]\s*/);

const ASKED = [
  { type: 'radiogroup', name: 'Pet kind', choices: ['Cat', 'dog', 'catfish', "it's"], hasOther: true },
  { type: 'dropdown', name: 'size', choices: [0, 1, 2, { value: 10, text: 'Ten' }] },
  { type: 'checkbox', name: 'food', choices: ['a', 'B', 3], showNoneItem: true },
  { type: 'tagbox', name: 'more', choices: ['a', 'B', 3] },
  { type: 'checkbox', name: 'extras', choices: [5, 10, 20] },
  { type: 'ranking', name: 'order', choices: ['x', 'y'] },
  { type: 'ranking', name: 'again', choices: ['x', 'y'] },
  { type: 'boolean', name: 'ok' },
  { type: 'boolean', name: 'agree', valueTrue: 'Y', valueFalse: 'N' },
  { type: 'rating', name: 'stars', rateType: 'stars' },
  { type: 'slider', name: 'share', step: 10 },
  number('n'),
  number('m'),
  text('word'),
  text('name'),
  text('born', { inputType: 'date' }),
  text('due', { inputType: 'date' }),
  text('from', { inputType: 'datetime-local' }),
  text('until', { inputType: 'datetime-local' }),
  text('at', { inputType: 'time' }),
  { type: 'matrix', name: 'grid', rows: ['r1', 'r 2'], columns: [1, 2, 3] },
];

const CONDITIONS = listed(`
  {Pet kind} = 'CAT' ; {Pet kind} <> dog ; {Pet kind} contains 'cat' ; {Pet kind} notcontains 'cat' ; {Pet kind} = "it\\'s"
  {Pet kind} anyof ['dog', 'other'] ; {Pet kind} = 'bird' ; {Pet kind} != 'bird' ; {Pet kind} = '' ; {Pet kind} noneof ['dog']
  {size} = '1' ; {size} >= 2 ; 2 > {size} ; {size} empty ; {size} + {stars} > 4 ; {size} <= 0 ; {size} = {stars} ; {size} < {n}
  {food} contains 'b' ; {food} contains ['a', '3'] ; {food} allof ['a', 'b'] ; {food} anyof ['a', 'none'] ; {food} notcontains 3
  {food} = ['a'] ; {food} = 'a' ; {food} notempty ; {food.length} > 1 ; {food} <> ['a', 'B'] ; {food} = [] ; {food} <> []
  {food} = {more} ; {food} anyof {more} ; {food} allof {more} ; {extras} contains {size} ; {size} anyof [{n}, 1] ; [1, 2] contains {n}
  {order} = ['y', 'x'] ; {order} = {again} ; {order[0]} = 'x' ; {food} notcontains
  {ok} = true ; {ok} = false ; {ok} != 'true' ; {ok} ; !{ok} ; !{ok} and {n} > 1 ; !({n} > 1 or {ok}) ; {agree} = 'y' ; {ok} = 1
  {n} ; {word} ; !{word} ; {n} and {ok} ; {word} or {ok} ; ({n} > 1) = false ; ({n} > 1) = {ok}
  {stars} > 3 || {ok} = true && {size} = 1 ; ({stars} > 3 or {ok} = true) and {size} = 1 ; {stars} = 9 ; {share} >= 10
  {n} < 5 ; {n} <> 5 ; {n} = 0 ; {n} = {m} ; {n} != {m} ; {n} >= {m} ; {n} - {m} * 2 < 1 ; {n} / {m} > 1 ; {n} anyof [1, 2] ; {n} % 2 = 1
  iif({ok} = true, {n}, 3) > 2 ; iif({n} > 2, 'big', 'small') = 'BIG' ; {twice} > 4 ; {isBig} = false ; {n} = 'abc' ; {n} > ''
  {word} notempty ; {word} = '' ; {word} = 'ABC' ; {word} != 'ann lee' ; {word} = 5 ; {word} = '05' ; {word} > 4 ; {word} = true
  {word} contains 'B' ; {word} notcontains 'b' ; {word} = {name} ; {word} contains {name} ; {word} anyof ['Abc', 12] ; {word.length} > 2
  {born} < today() ; {born} = today() ; {born} >= today(-1) ; {born} > '2020-01-31' ; {born} <= {due} ; age({born}) >= 18 ; age({born}) < 1
  {from} < {until} ; {from} > today() ; {at} >= '09:30' ; dateDiff({born}, {due}) > 30 ; dateAdd({born}, 1, 'years') > today()
  {grid.r1} = 2 ; {grid.r 2} > 1 ; {grid} notempty ; {nobody} = 1 ; {nobody} != 1 ; {nobody}
`);

const CALCULATIONS = listed(`
  {n} + {m} ; {n} - ({m} - 1) ; ({n} - {m}) * 2 ; {n} / {m} ; {n} / {m} + 1 ; {n} % {m} ; {n} ^ 2 ; 2 ^ {size} * 3 ; {size} * {stars} ; {ok} + 1
  sum({n}, {extras}) ; min({n}, {m}) ; max({n}, {m}, 3) ; avg({n}, {m}, {size}) ; count({n}, {food}) ; sum([{n}, 1]) ; {grid.r1} + {grid.r 2}
  round({n}) ; round({n} / 3, 2) ; trunc({n}) ; trunc({n} / 3, 1) ; {n} > {m} ; 7 ; 'fixed'
  iif({ok}, 1, 'none') ; iif({n} > 1, {word}, {n}) ; iif({ok}, {n} > 1, false) ; iif({ok}, '', {size}) ; iif({n}, {born}, {due})
  {word} + ' and ' + {name} ; {n} + {m} + ' kg' ; 'Pet: ' + {Pet kind} ; displayValue('size') ; displayValue('food') ; displayValue('ok')
  age({born}) ; age({born}, 'months') ; dateDiff({born}, {due}) ; dateDiff({born}, {due}, 'months') ; dateDiff({born}, {due}, 'years')
  diffDays({born}, today()) ; dateDiff({from}, {until}, 'hours') ; dateDiff({from}, {until}, 'minutes') ; today({size}) ; currentYear()
  dateAdd({born}, {size}) ; dateAdd({born}, 1, 'months') ; dateAdd({born}, -13, 'months') ; dateAdd({born}, 1, 'years') ; getDate({born})
  year({born}) ; month({born}) ; day({from}) ; weekday({born}) ; getYear({born}) ; substring('abcdef', {size}, 11)
`);

/** Nothing differs, and nothing was left out or mended on the way. */
function expectSame(survey: object, runs = 20) {
  const { source, carried } = convert(survey);
  const { reported, unreported, ...counts } = compareWithOriginal(survey, runs);
  expect([...unreported, ...reported].map(({ input, ...rest }) => JSON.stringify([rest, input]))).toEqual([]);
  expect(carried).toEqual(source);
  return counts;
}

test('each condition shows its question just when survey-core does', () => {
  const { hidden, compared } = expectSame({
    elements: [
      ...ASKED,
      ...CONDITIONS.map((visibleIf, index) => ({ type: 'file', name: `c${index}`, visibleIf })),
    ],
    calculatedValues: [
      { name: 'isBig', expression: '{twice} > 9' },
      { name: 'twice', expression: '{n} * 2' },
    ],
  });
  expect(hidden).toBeGreaterThan(500);
  expect(compared.shown).toBeGreaterThan(hidden + 500);
});

test('each calculation gives what survey-core does', () => {
  const calculatedValues = CALCULATIONS.map((expression, index) => ({ name: `c${index}`, expression }));
  expect(expectSame({ elements: ASKED, calculatedValues }).compared.calculated).toBe(
    20 * CALCULATIONS.length,
  );
});

test('each validator refuses what survey-core does', () => {
  const checked = (question: object, ...validators: object[]) => ({ ...question, validators });
  const rule = (expression: string) => ({ type: 'expression', expression });
  const regex = (pattern: string, more = {}) => ({ type: 'regex', regex: pattern, ...more });
  const choices = ['a', 'b', 'c'];
  const elements = [
    checked({ type: 'boolean', name: 'agree' }, rule('{agree} = true')),
    checked(number('low', { min: 3, max: 18 }), { type: 'numeric', minValue: 1, maxValue: 5 }),
    number('even', { min: 1, step: 2 }),
    checked(number('high'), rule('{high} > {low}')),
    number('within', { minValueExpression: '{low}', maxValueExpression: '{low} * 2' }),
    text('past', { inputType: 'date', maxValueExpression: 'today()', requiredIf: '{low} > 3' }),
    { type: 'checkbox', name: 'two', choices, minSelectedChoices: 2 },
    { type: 'checkbox', name: 'twoOrNone', choices, minSelectedChoices: 2, showNoneItem: true },
    checked({ type: 'checkbox', name: 'few', choices }, { type: 'answercount', minCount: 2, maxCount: 2 }),
    checked(text('short'), { type: 'text', minLength: 2, maxLength: 5, allowDigits: false }),
    checked(text('code'), regex('^[a-c]+\\-?\\d*$|lee', { caseInsensitive: true }), regex('b')),
    checked(text('secret'), regex('^(?=.*\\d)(?!.*5).{3,}$')),
    checked(text('loose'), regex('(?=.*\\d)(?=.*[a-z]).{4,}')),
    checked(number('digit'), regex('^\\d$')),
    checked(text('mail', { inputType: 'email' }), regex('example\\.org$')),
    { type: 'matrix', name: 'any', rows: ['r'], columns: [1, 2], isRequired: true },
    { type: 'matrix', name: 'all', rows: ['r', 's'], columns: [1, 2], isAllRowRequired: true },
    text('fixed', { readOnly: true, isRequired: true }),
  ];
  expect(expectSame({ elements }, 40).refused).toBeGreaterThan(200);
});

test('pages, panels, repeats, grids, carried choices and triggers keep their meaning', () => {
  const inner = (prefix: string) => [
    { name: 'ok', type: 'boolean', cellType: 'boolean' },
    number('qty', { cellType: 'text', isRequired: true }),
    text('why', { cellType: 'text', visibleIf: `{${prefix}.ok} = true and {size} > 0` }),
    {
      name: 'cost',
      type: 'expression',
      cellType: 'expression',
      expression: `{${prefix}.qty} * {size} + {${prefix}Index}`,
    },
  ];
  const totals = listed(`
    sumInArray({lines}, 'qty') ; maxInArray({people}, 'qty') ; minInArray({plan}, 'qty') ; avgInArray({lines}, 'qty') ; {plan.tue.cost}
    countInArray({people}, 'ok') ; sumInArray({lines}, 'qty', {ok} = true) ; countInArray({plan}, 'qty', {qty} > 2) ; {lines-total.qty}
  `);
  const { compared } = expectSame({
    triggers: [
      { type: 'complete', expression: '{stars} = 1 or {a} empty' },
      { type: 'runexpression', expression: '{n} > 2', setToName: 'bonus', runExpression: '{n} * 2' },
    ],
    completedHtmlOnCondition: [{ expression: '{unseen} > 5', html: 'Many' }],
    calculatedValues: [{ name: 'kept', expression: '{a} notempty' }],
    pages: [
      { questions: [text('a'), ...ASKED.filter(({ name }) => /^(size|food|ok|stars|n)$/.test(name))] },
      {
        visibleIf: '{size} <> 2',
        elements: [
          text('early', { visibleIf: '{late} = true' }),
          {
            type: 'panel',
            name: 'p',
            visibleIf: '{n} > 1',
            elements: [{ type: 'expression', name: 'unseen', expression: '{n} + 4' }],
          },
          { type: 'boolean', name: 'late', defaultValue: false, visibleIf: '{ok} = true' },
          text('b', { visible: false, visibleIf: '{late} = false and {unseen} < 5' }),
          text('c', { visible: false }),
          number('bonus', { readOnly: true }),
          number('double', { readOnly: true, defaultValueExpression: '{n} * 2' }),
          { type: 'paneldynamic', name: 'people', panelCount: 2, templateElements: inner('panel') },
          {
            type: 'matrixdynamic',
            name: 'lines',
            columns: inner('row').map((column) => ({
              ...column,
              totalType: column.name === 'qty' ? 'sum' : undefined,
            })),
          },
          { type: 'matrixdropdown', name: 'plan', rows: ['mon', 'tue'], columns: inner('row') },
          {
            type: 'matrix',
            name: 'liked',
            rows: ['a', 'B'],
            columns: [1, 2],
            rowsVisibleIf: '{food} contains {item}',
          },
          { type: 'multipletext', name: 'home', items: [text('city', { isRequired: true })] },
          {
            type: 'radiogroup',
            name: 'best',
            choicesFromQuestion: 'food',
            choicesFromQuestionMode: 'selected',
            hideIfChoicesEmpty: true,
          },
          {
            type: 'radiogroup',
            name: 'upTo',
            choices: [0, 1, 2, 5],
            choicesVisibleIf: '{item} = 0 or {item} < {n}',
          },
          ...totals.map((expression, index) => ({ type: 'expression', name: `t${index}`, expression })),
        ],
      },
      { elements: [text('last', { visibleIf: '{liked.a} = 1 or {home.city} notempty' })] },
    ],
  });
  expect(compared.offered).toBeGreaterThan(20);
  expect(compared.ending).toBe(20);
});

test('a name in a nested repeat means the level that SurveyJS takes it for', () => {
  const product = { name: 'all', cellType: 'expression', expression: '{row.n} * {panel.n} + {n}' };
  const rows = { type: 'matrixdynamic', name: 'rows', columns: [number('n', { cellType: 'text' }), product] };
  const elements = [
    number('n'),
    { type: 'paneldynamic', name: 'panels', templateElements: [number('n'), rows] },
  ];
  expect(expectSame({ elements }, 10).compared.calculated).toBeGreaterThan(5);
});

test('what cannot be kept is a difference that the report tells of', () => {
  const elements = [
    text('a', { visibleIf: "propertyValue('b', 'isRequired')" }),
    text('b', { validators: [{ type: 'regex', regex: '(.)\\1' }] }),
    text('c', { enableIf: '{b} notempty' }),
  ];
  const { reported, unreported } = compareWithOriginal({ elements }, 20);
  expect(unreported).toEqual([]);
  expect(reported.map(({ aspect, path }) => `${path} ${aspect}`).sort()).toEqual(['a shown', 'b refused']);
});

test('names that differ only in letter case stay two questions, and a shared name is one answer', () => {
  const pet = (name: string, more = {}) => ({ type: 'radiogroup', name, choices: ['cat', 'dog'], ...more });
  const shared = [true, false].map((ok) => pet(`if ${ok}`, { valueName: 'kind', visibleIf: `{ok} = ${ok}` }));
  const due = ['pet', 'Pet', 'kind'].map((name, n) => text(`q${n}`, { visibleIf: `{${name}} = 'cat'` }));
  expectSame({ elements: [{ type: 'boolean', name: 'ok' }, pet('pet'), pet('Pet'), ...shared, ...due] });
});
