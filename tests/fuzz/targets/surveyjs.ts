/** SurveyJS surveys with each kind of element that the importer knows. */
import { importSurveyJs } from '../../../src/importers/surveyjs/index.ts';
import type { Dice } from '../../parity/generate.ts';
import { damageBytes, damageText, damageTree } from '../damage.ts';
import type { Draft } from '../forms.ts';
import type { Target } from '../run.ts';
import { oddName, oddText, split } from '../words.ts';
import { compose } from './expressions.ts';
import { tryImport } from './imports.ts';

const OPERATORS = split('and or = <> < >= + - * / % contains notcontains anyof allof');
const SHAPES = [
  ...OPERATORS.map((operator) => `@ ${operator} @`),
  ...['@ empty', '@ notempty', ...split('!@ (@) [@,@] iif(@,@,@) sum(@,@) age(@) round(@) sumInArray(@,@)')],
];
const CONSTANTS = split(
  "1 0 2.5 true 'a' 'constructor' '' null ['a'] {item} {self} {panel.q0} {row.x} today()",
);

function surveyOf(dice: Dice): Draft {
  const names = ['q0'];
  const name = () => names[names.push(dice.percent(30) ? oddName(dice) : `q${names.length}`) - 1]!;
  const reference = () =>
    `{${dice.pick(names)}${dice.pick(['', '', '', '.x', '[0].x', '.length', '-Comment'])}}`;
  const rule = () => compose(dice, SHAPES, () => (dice.percent(55) ? reference() : dice.pick(CONSTANTS)));
  const text = () =>
    dice.pick<unknown>([
      'Words',
      `Hi ${reference()}`,
      '<p>A <b>b</b></p>',
      { default: 'Yes', de: 'Ja' },
      oddText(dice),
    ]);
  const items = () => [
    'a',
    1,
    oddName(dice),
    { value: 'x', text: text(), visibleIf: dice.pick([undefined, rule()]) },
  ];
  const columns = () => [{ name: 'x' }, { name: oddName(dice), cellType: 'text', visibleIf: rule() }];
  const elements = (depth: number): Draft[] => dice.times(1, 3, () => element(depth));

  const extras: (() => Draft)[] = [
    () => ({ visibleIf: rule() }),
    () => ({ visibleIf: rule() }),
    () => ({ requiredIf: rule() }),
    () => ({ title: text(), description: text(), isRequired: true }),
    () => ({ defaultValue: dice.pick<unknown>(['a', 1, ['a'], { x: 'a' }]), readOnly: dice.percent(30) }),
    () => ({ validators: [{ type: 'expression', expression: rule(), text: text() }] }),
    () => ({
      validators: [
        { type: 'regex', regex: '^a+$' },
        { type: 'numeric', minValue: 1, text: text() },
      ],
    }),
    () => ({ showOtherItem: true, showNoneItem: true, showCommentArea: true, choicesOrder: 'asc' }),
    () => ({ choicesFromQuestion: dice.pick(names), choicesFromQuestionMode: 'selected' }),
    () => ({ choicesVisibleIf: rule(), valueName: dice.pick(names) }),
    () => ({ questionTemplateName: 'shared', visible: false }),
  ];

  function element(depth: number): Draft {
    const flat: (() => Draft)[] = [
      () => ({ type: 'text', inputType: dice.pick(split('text number date email time range')) }),
      () => ({ type: dice.pick(split('comment boolean file signaturepad slider')) }),
      () => ({ type: dice.pick(split('radiogroup dropdown checkbox tagbox ranking')), choices: items() }),
      () => ({ type: 'dropdown', choicesMin: 1, choicesMax: 4, choicesStep: 1 }),
      () => ({ type: 'rating', rateMin: 0, rateMax: 6, rateStep: dice.pick([1, 2]) }),
      () => ({ type: 'matrix', rows: items(), columns: items() }),
      () => ({ type: 'matrixdropdown', rows: ['x', oddName(dice)], columns: columns(), choices: items() }),
      () => ({ type: 'matrixdynamic', columns: columns(), minRowCount: 1, maxRowCount: 3 }),
      () => ({ type: 'multipletext', items: columns() }),
      () => ({ type: 'expression', expression: rule() }),
      () => ({ type: dice.pick(['html', 'image']), html: text(), imageLink: '/a.png' }),
    ];
    const nested = [
      () => ({ type: 'panel', elements: elements(depth + 1) }),
      () => ({ type: 'paneldynamic', templateElements: elements(depth + 1), templateTitle: text() }),
    ];
    const more = Object.assign({}, ...dice.times(0, 2, () => dice.pick(extras)()));
    return { ...dice.pick(depth < 2 ? [...flat, ...nested] : flat)(), ...more, name: name() };
  }

  return {
    title: text(),
    locale: dice.pick(['en', 'de']),
    questionTemplates: [{ name: 'shared', title: text() }],
    pages: dice.times(1, 2, () => ({ name: name(), elements: elements(0) })),
    calculatedValues: dice.times(0, 2, () => ({ name: name(), expression: rule() })),
    triggers: dice.times(0, 1, () => ({ type: 'complete', expression: rule() })),
    completedHtmlOnCondition: dice.times(0, 1, () => ({ expression: rule(), html: text() })),
  };
}

export const surveyjs: Target = async function* (dice, stage) {
  const survey = surveyOf(dice);
  for (let made = 0; made < 5; made++) {
    const text = JSON.stringify(made === 0 ? survey : damageTree(dice, survey));
    const harmed = [Buffer.from(damageText(dice, text)), damageBytes(dice, Buffer.from(text))];
    const bytes = made === 4 ? dice.pick(harmed) : Buffer.from(text);
    yield { input: String(bytes), isTaken: () => tryImport(stage, () => importSurveyJs(bytes, 'survey')) };
  }
};
