import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { NEVER } from '../../src/importers/imported.ts';
import { importSurveyJs } from '../../src/importers/surveyjs/index.ts';
import { convert } from './survey-core/convert.ts';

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
  expect(told).toBe('elements[0] (age): no equivalent for `max`: "1,200"');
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
  expect(form.checks).toEqual([{ assert: 'if(m > n, true, false)', message: 'More', field: 'm' }]);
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
  expect(told).toMatch(/elements\[0\] \(owns\): no equivalent for `placeholder`: "Pick"/);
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

test('stars, sliders, searches, grids, signatures, formats and the layout have their equivalents', () => {
  const towns = Array.from({ length: 20 }, (_, index) => `Town ${index}`);
  const { form, fields, told } = imported(
    [
      { type: 'rating', name: 'a', rateType: 'stars', rateCount: 7 },
      { type: 'slider', name: 'b', max: 1000, step: 10 },
      { type: 'dropdown', name: 'c', choices: towns },
      { type: 'dropdown', name: 'd', choices: towns, searchEnabled: false },
      { type: 'tagbox', name: 'e', choices: ['x', 'y'] },
      { type: 'matrix', name: 'f', rows: ['r'], columns: ['x', 'y'] },
      { type: 'signaturepad', name: 'g', isRequired: true },
      { type: 'text', name: 'h', placeHolder: 'Your name', defaultValueExpression: "'Ann'" },
      { type: 'expression', name: 'i', expression: '{b} * 2', displayStyle: 'currency', currency: 'EUR' },
      { type: 'expression', name: 'j', expression: '{b} / 1000', displayStyle: 'percent' },
    ],
    { questionsOnPageMode: 'questionPerPage' },
  );
  expect(told).toBe('');
  expect(form.layout).toBe('one-at-a-time');
  expect(fields).toMatchObject([
    { type: 'scale', display: 'stars', max: 7 },
    { type: 'scale', display: 'slider', min: 0, max: 1000, step: 10 },
    { type: 'select', display: 'search' },
    { type: 'select', display: 'dropdown' },
    { type: 'multiselect', display: 'search' },
    { type: 'matrix', display: 'grid' },
    { type: 'signature', required: true },
    { placeholder: 'Your name', default: 'Ann' },
    { format: { currency: 'EUR' } },
    { format: 'percent' },
  ]);
});

test('pictures in the file and very long lists become files beside the definition', () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"></svg>';
  const drawn = `data:image/svg+xml;base64,${btoa(svg)}`;
  const pictures = [drawn, 'https://example.org/b.png', 'c.png'];
  const choices = Array.from({ length: 1500 }, (_, index) => ({
    value: `0${index}`,
    text: `A "${index}", b`,
  }));
  const { text, files, ledger, carried } = convert({
    logo: drawn,
    elements: [
      {
        type: 'imagepicker',
        name: 'pet',
        choices: pictures.map((imageLink, value) => ({ value, imageLink })),
      },
      { type: 'dropdown', name: 'town', choices },
      { type: 'text', name: 'why', visibleIf: "{town} = '01499'" },
    ],
  });
  const form = parse(text);
  expect([...files.keys()].sort()).toEqual(['trial/logo.svg', 'trial/town.csv']);
  expect(form.logo).toBe('trial/logo.svg');
  expect(form.pages[0].fields).toMatchObject([
    { options: [{ image: 'trial/logo.svg' }, { image: pictures[1] }, { value: '2' }] },
    { optionsFrom: { file: 'trial/town.csv', value: 'value', label: 'label' } },
    { when: "town == '01499'" },
  ]);
  expect(Buffer.from(files.get('trial/town.csv')!).toString()).toContain('"07","A ""7"", b"\n');
  expect(ledger.losses).toMatchObject([{ effect: 'content', detail: 'c.png' }]);
  expect(carried.conditions).toBe(1);
});

test('the count leaves out what SurveyJS cannot read, and has each rule that is lost', () => {
  const { source, carried } = convert({
    elements: [
      { type: 'text', name: 'a', visibleIf: '{b} = = 1', resetValueIf: '{b} empty' },
      { type: 'text', name: 'b', requiredIf: '{a} notempty', defaultValueExpression: '{a}' },
      { type: 'expression', name: 'c', expression: 'ourOwn({a})' },
      { type: 'expression', name: 'd', expression: "{a} + '!'" },
      { type: 'text', name: 'e', visibleIf: '{c} = 1' },
    ],
  });
  expect(source).toEqual({ questions: 5, conditions: 3, calculations: 3 });
  expect(carried).toEqual({ questions: 5, conditions: 1, calculations: 1 });
});

test('a choice that depends on its own question can still be chosen', () => {
  const choices = ['payor', { value: 'late', visibleIf: "{role} contains 'payor'" }];
  const { form, fields } = imported([{ type: 'checkbox', name: 'role', choices }]);
  expect(fields[0].options).toEqual(['payor', 'late']);
  expect(form.checks).toMatchObject([{ assert: "not ('late' in role) or 'payor' in role", field: 'role' }]);
});

test('a skip hides what it jumps over, and an entry can show its number', () => {
  const page = (name: string, more = {}) => ({ elements: [{ type: 'text', name, ...more }] });
  const entry = {
    type: 'paneldynamic',
    templateElements: [{ type: 'text', name: 'n', title: 'Guest {panelIndex}' }],
  };
  const { text } = convert({
    triggers: [{ type: 'skip', expression: '{a} notempty', gotoName: 'c' }],
    pages: [page('a'), page('b'), page('c', entry)],
  });
  const { pages } = parse(text);
  expect(pages.map(({ when }: { when?: string }) => when)).toEqual([undefined, 'not answered(a)', undefined]);
  expect(pages[2].fields[0].fields).toMatchObject([
    { value: 'index() + 1' },
    { label: 'Guest {{ position }}' },
  ]);
});
