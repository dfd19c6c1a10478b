import { expect, test } from 'vitest';
import { changesVisibility, compareWithOriginal, convert } from './oracle.ts';

const ASKED = [
  { type: 'radiogroup', name: 'Pet kind', choices: ['Cat', 'dog', 'catfish', "it's"], hasOther: true },
  { type: 'dropdown', name: 'size', choices: [0, 1, 2, 10] },
  { type: 'checkbox', name: 'food', choices: ['a', 'B', 3], showNoneItem: true },
  { type: 'boolean', name: 'ok' },
  { type: 'boolean', name: 'agree', valueTrue: 'Y', valueFalse: 'N' },
  { type: 'rating', name: 'stars' },
  { type: 'text', name: 'n', inputType: 'number' },
  { type: 'text', name: 'm', inputType: 'number' },
  { type: 'text', name: 'word' },
  { type: 'text', name: 'born', inputType: 'date' },
  { type: 'matrix', name: 'grid', rows: ['r1', 'r 2'], columns: [1, 2, 3] },
];

const CONDITIONS = `
  {Pet kind} = 'CAT' ; {Pet kind} <> dog ; {Pet kind} contains 'cat' ; {Pet kind} notcontains 'cat' ; {Pet kind} = "it\\'s"
  {Pet kind} anyof ['dog', 'other'] ; {Pet kind} = 'bird' ; {Pet kind} != 'bird' ; {Pet kind} = '' ; {Pet kind} noneof ['dog']
  {size} = '1' ; {size} >= 2 ; 2 > {size} ; {size} empty ; {size} + {stars} > 4 ; {size} <= 0
  {food} contains 'b' ; {food} contains ['a', '3'] ; {food} allof ['a', 'b'] ; {food} anyof ['a', 'none'] ; {food} notcontains 3
  {food} = ['a'] ; {food} = 'a' ; {food} notempty ; {food.length} > 1 ; {food} <> ['a', 'B']
  {ok} = true ; {ok} = false ; {ok} != 'true' ; {ok} ; !{ok} ; !{ok} and {n} > 1 ; !({n} > 1 or {ok}) ; {agree} = 'y' ; {ok} = 1
  {stars} > 3 || {ok} = true && {size} = 1 ; ({stars} > 3 or {ok} = true) and {size} = 1 ; {stars} = 9
  {n} < 5 ; {n} <> 5 ; {n} = 0 ; {n} = {m} ; {n} != {m} ; {n} >= {m} ; {n} - {m} * 2 < 1 ; {n} / {m} > 1 ; {n} anyof [1, 2]
  iif({ok} = true, {n}, 3) > 2 ; iif({n} > 2, 'big', 'small') = 'BIG' ; {word} notempty ; {word} = '' ; {twice} > 4 ; {isBig} = false
  {born} < today() ; age({born}) >= 18 ; {grid.r1} = 2 ; {grid.r 2} > 1 ; {nobody} = 1 ; {nobody} != 1
`
  .trim()
  .split(/\s*[;\n]\s*/);

function expectSame(survey: object, runs = 25) {
  const { hidden, compared, reported, unreported } = compareWithOriginal(survey, runs);
  expect([...reported, ...unreported]).toEqual([]);
  expect(hidden).toBeGreaterThan(0);
  expect(compared).toBeGreaterThan(hidden);
}

test('each condition shows its question just when survey-core does', () => {
  const survey = {
    elements: [
      ...ASKED,
      ...CONDITIONS.map((visibleIf, index) => ({ type: 'text', name: `c${index}`, visibleIf })),
    ],
    calculatedValues: [
      { name: 'isBig', expression: '{twice} > 9' },
      { name: 'twice', expression: '{n} * 2' },
    ],
  };
  expect(convert(survey).ledger.losses.filter(changesVisibility)).toEqual([]);
  expectSame(survey);
});

test('so do pages, panels, repeats, carried choices and a trigger that completes', () => {
  const inner = (prefix: string) => [
    { name: 'ok', type: 'boolean', cellType: 'boolean' },
    { name: 'why', type: 'text', cellType: 'text', visibleIf: `{${prefix}.ok} = true and {size} > 0` },
  ];
  expectSame({
    triggers: [{ type: 'complete', expression: '{stars} = 1' }],
    pages: [
      { questions: ASKED },
      {
        visibleIf: '{ok} <> false',
        elements: [
          { type: 'panel', name: 'p', visibleIf: '{n} > 1', elements: [{ type: 'text', name: 'a' }] },
          { type: 'text', name: 'b', visible: false, visibleIf: '{a} notempty' },
          { type: 'text', name: 'c', visible: false },
          { type: 'paneldynamic', name: 'people', panelCount: 2, templateElements: inner('panel') },
          { type: 'matrixdynamic', name: 'lines', columns: inner('row') },
          {
            type: 'radiogroup',
            name: 'best',
            choicesFromQuestion: 'food',
            choicesFromQuestionMode: 'selected',
            hideIfChoicesEmpty: true,
          },
        ],
      },
    ],
  });
});

test('what cannot be kept is reported as a change to what is shown', () => {
  const lost = ['{n} % 2 = 1', "{word} contains 'b'", "{word} = 'ABC'"];
  const elements = [
    ...ASKED,
    ...lost.map((visibleIf, index) => ({ type: 'text', name: `c${index}`, visibleIf })),
  ];
  const { reported, unreported } = compareWithOriginal({ elements }, 20);
  expect([...unreported]).toEqual([]);
  expect([...reported]).toEqual(expect.arrayContaining(['c0', 'c1', 'c2']));
});

test('names that differ only in letter case stay two questions', () => {
  const asked = ['pet', 'Pet'].map((name) => ({ type: 'radiogroup', name, choices: ['cat', 'dog'] }));
  const due = asked.map(({ name }, n) => ({ type: 'text', name: `q${n}`, visibleIf: `{${name}} = 'cat'` }));
  expectSame({ elements: [...asked, ...due] });
});
