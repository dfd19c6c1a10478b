import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { NEVER } from '../../src/importers/imported.ts';
import { importSurveyJs } from '../../src/importers/surveyjs/index.ts';
import { convert } from './oracle.ts';

function imported(elements: object[], more: object = {}) {
  const { text, ledger } = convert({ elements, ...more });
  const form = parse(text);
  return {
    text,
    form,
    fields: form.pages[0].fields,
    told: ledger.losses.map(({ place, message }) => `${place}: ${message}`).join('\n'),
  };
}

test('a BOM and CRLF change nothing, and a bad file names its fault', () => {
  const json = '{\n"questions": [{ "type": "text", "name": "a" }]\n}';
  const read = (text: string) => importSurveyJs(Buffer.from(text), 'trial').form;
  expect(read(`\uFEFF${json.replaceAll('\n', '\r\n')}`)).toEqual(read(json));
  expect(() => read(json.replace('",', '"'))).toThrow(/comma expected on line 2/);
  expect(() => read('[]')).toThrow(/not a SurveyJS survey/);
  expect(() => read(`\`\`\`json\n${json}\n\`\`\``)).toThrow(/inside a code fence/);
  expect(() => importSurveyJs(Buffer.from(json.replace('"a"', '"é"'), 'latin1'), 'trial')).toThrow(
    /not UTF-8/,
  );
});

test('a bound that is not a number is reported', () => {
  const { fields, told } = imported([
    { type: 'text', name: 'age', inputType: 'number', min: '18', max: '1,200' },
  ]);
  expect(fields).toEqual([{ key: 'age', type: 'number', label: 'age', min: 18 }]);
  expect(told).toBe('elements[0] (age): no equivalent for max: "1,200"');
});

test('texts keep their translations, pipes and emphasis', () => {
  const { form, fields } = imported(
    [
      { type: 'text', name: 'first name', title: { default: '<b>Name</b>', fr: 'Nom' } },
      { type: 'html', name: 'hello', html: 'Hi <b>{First Name}</b>' },
    ],
    {
      completedHtml: '<p>Bye</p>',
      completedHtmlOnCondition: [{ expression: '{first name} empty', html: 'Who?' }],
    },
  );
  expect(form.locales).toEqual(['en', 'fr']);
  expect(fields).toEqual([
    { key: 'first_name', type: 'text', label: { en: 'Name', fr: 'Nom' } },
    { type: 'note', text: 'Hi **{{ first_name }}**' },
  ]);
  expect(form.thanks).toEqual([{ when: 'not answered(first_name)', text: 'Who?' }, { text: 'Bye' }]);
});

test('validators, defaults and requiredIf become keys and checks', () => {
  const { form, fields, told } = imported([
    { type: 'text', name: 'n', validators: [{ type: 'numeric', minValue: 0, text: 'Too low' }] },
    { type: 'text', name: 'code', requiredIf: '{n} > 1', validators: [{ type: 'regex', regex: '^\\d+$' }] },
    {
      type: 'dropdown',
      name: 'x',
      valueName: 'year',
      choicesMin: 1,
      choicesMax: 3,
      defaultValue: 2,
      readOnly: true,
    },
    {
      type: 'text',
      name: 'm',
      inputType: 'number',
      validators: [{ type: 'expression', expression: '{m} > {n}', text: 'More' }],
    },
  ]);
  expect(fields).toMatchObject([
    { type: 'number', min: 0, messages: { min: 'Too low' } },
    { required: 'n > 1', pattern: '\\d+' },
    { key: 'year', options: ['1', '2', '3'], default: '2', locked: true },
    { key: 'm' },
  ]);
  expect(form.checks).toEqual([{ assert: 'm > n', message: 'More', field: 'm' }]);
  expect(told).toBe('');
});

test('grids of cells become groups that conditions can name', () => {
  const { fields } = imported([
    {
      type: 'matrixdropdown',
      name: 'plan',
      rows: ['mon'],
      choices: ['x', 'y'],
      columns: [{ name: 'am' }, { name: 'why', cellType: 'text', visibleIf: "{row.am} = 'x'" }],
    },
    { type: 'multipletext', name: 'home', items: [{ name: 'city' }] },
    { type: 'text', name: 'z', visibleIf: "{plan.mon.am} = 'Y' and {home.city} notempty" },
  ]);
  expect(fields[0].fields[0].fields[1]).toMatchObject({ key: 'plan_mon_why', when: "plan_mon_am == 'x'" });
  expect(fields[2].when).toBe("plan_mon_am == 'y' and answered(home_city)");
});

test('unknown types keep their conditions, and what is lost is told with its place', () => {
  const { fields, told, text } = imported([
    { type: 'yesno', name: 'owns', placeholder: 'Pick' },
    { name: 'what', visibleIf: "{owns} = 'y'" },
    { type: 'text', name: 'what', visible: false, visibleIf: '{owns} = = 1' },
  ]);
  expect(fields).toMatchObject([
    { type: 'boolean' },
    { type: 'text', when: 'owns == true' },
    { key: 'what_2', when: NEVER },
  ]);
  expect(told).toMatch(/elements\[0\] \(owns\): no equivalent for placeholder: "Pick"/);
  expect(text).toMatch(/# Behaviour: .* is out of place/);
});

test('a random order of questions is a shuffled group, unless logic needs the order', () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => ({ type: 'text', name }));
  const panel = (keys: object, ...elements: object[]) => ({ type: 'panel', name: 'p', elements, ...keys });
  const whole = imported([a, b, panel({}, c, d)], { questionsOrder: 'random' });
  expect(whole.fields).toMatchObject([{ type: 'group', shuffle: true, fields: [{}, {}, { shuffle: true }] }]);
  expect(whole.told).toBe('');
  const kept = imported([a, panel({ questionOrder: 'initial' }, c, d)], { questionOrder: 'random' });
  expect(kept.fields[0].fields[1]).not.toHaveProperty('shuffle');

  const { fields, told } = imported([
    panel({ questionOrder: 'random' }, a, { ...b, visibleIf: '{a} notempty' }),
  ]);
  expect(fields[0]).not.toHaveProperty('shuffle');
  expect(fields[0].fields[1].when).toBe('answered(a)');
  expect(told).toContain('so they keep their order');
});
