import { expect, test } from 'vitest';
import { plainPage } from '../parity/plain-page.ts';
import { REGION, serve, town, type Files } from './support.ts';

/** Someone with scripts off, who sees one page after another. */
async function visit(yaml: string, files?: Files) {
  const app = await serve(yaml, files);
  let page = plainPage(app, app.staticPage(app.definition));
  const tickable = (label: string) =>
    page
      .visible('.aw-choices label')
      .find((each) => each.text() === label)!
      .find('input');
  return {
    html: () => page.$.html(),
    errors: () => page.errors(),
    box: (name = 'town') => page.$(`input[type=text][name="${name}"]`),
    offered: (name = 'town') =>
      page.visible(`[data-field="${name}"] .aw-choices label`).map((each) => each.text()),
    ticked: () => page.visible('.aw-choices label:has([checked])').map((each) => each.text()),
    found: () => page.$('.aw-found').text(),
    tick(label: string) {
      const control = tickable(label);
      if (control.is(':radio')) page.$(`[name="${control.attr('name')}"]`).removeAttr('checked');
      control.attr('checked', '');
    },
    untick: (label: string) => tickable(label).removeAttr('checked'),
    /** Gives the answers, if they were stored. */
    async press(intent?: string) {
      const response = await page.press(intent);
      if (response.status !== 303) page = plainPage(app, await response.text());
      const { store } = app.services;
      const rows = await store.db.selectFrom('submissions').select('id').execute();
      return rows[0] && app.answersOf(rows[0].id);
    },
  };
}

const ONE = `fields: [${REGION}, ${town('required: true')}]`;

test('the blank page has no row, and an exact label or value is simply taken', async () => {
  for (const text of ['saint-etienne', '0202']) {
    const person = await visit(ONE);
    expect(person.html()).not.toMatch(/Geneva|Hamlet/);
    person.tick('south');
    person.box().attr('value', text);
    expect(await person.press()).toEqual({ area: 'south', town: '0202' });
  }
});

test('part of a name gives matches to pick among, and stays in its box', async () => {
  const person = await visit(ONE);
  person.tick('south');
  person.box().attr('value', 'hamlet');
  await person.press('find:town');
  expect([person.errors(), person.offered().length]).toEqual([[], 30]);
  expect(person.found()).toBe('Showing 30 of 120. Type more to narrow the list.');
  person.tick('Hamlet 2');
  // A new search wins over a tick from the last one.
  person.box().attr('value', 'wash');
  expect(await person.press()).toBeUndefined();
  expect(person.errors()).toEqual(['Choose one of the options offered for “Town”']);
  expect([person.box().attr('value'), person.offered()]).toEqual(['wash', ['Washington, D.C.']]);
  person.tick('Washington, D.C.');
  expect(await person.press()).toEqual({ area: 'south', town: '0203' });
});

test('a short list is shown whole once its parent is answered, and a stale choice is flagged', async () => {
  const person = await visit(ONE);
  await person.press('find:town');
  expect(person.found()).toBe('Answer “Region” first');
  person.tick('north');
  await person.press('find:town');
  expect(person.offered()).toEqual(['Zürich', 'Geneva', 'Springfield']);
  person.tick('Geneva');
  person.tick('south');
  expect(await person.press()).toBeUndefined();
  expect([person.errors().length, person.box().attr('value')]).toEqual([1, 'Geneva']);
});

test('the same code under another parent does not pass for the choice', async () => {
  const person = await visit(ONE, { 'towns.csv': 'code,name,region\n01,Aby,north\n01,Bex,south' });
  person.tick('north');
  await person.press('find:town');
  person.tick('Aby');
  person.tick('south');
  expect(await person.press()).toBeUndefined();
  person.tick('Bex');
  expect(await person.press()).toEqual({ area: 'south', town: '01' });
});

test('two options with one label are told apart, on later pages too', async () => {
  const list = town().replace(', match: { region: area }', '');
  const person = await visit(`review: true\nfields: [${list}]`);
  person.box().attr('value', 'Springfield');
  await person.press();
  expect(person.offered()).toEqual(['Springfield (0103)', 'Springfield (0201)']);
  person.tick('Springfield (0201)');
  await person.press();
  expect(person.html()).toContain('<dd>Springfield</dd>');
  expect(await person.press()).toEqual({ town: '0201' });
});

test('several are gathered over several searches, in a repeat', async () => {
  const repeat = `{ key: legs, type: repeat, label: Legs, min: 1, fields: [${town('', 'multiselect')}] }`;
  const person = await visit(`fields: [${REGION}, ${repeat}]`);
  const path = 'legs[0].town';
  person.tick('south');
  person.box(path).attr('value', 'Hamlet 7');
  await person.press(`find:${path}`);
  expect([person.box(path).attr('value'), person.offered(path).slice(0, 2)]).toEqual([
    undefined,
    ['Hamlet 7', 'Hamlet 70'],
  ]);
  person.box(path).attr('value', 'sain');
  await person.press(`find:${path}`);
  person.tick('Saint-Étienne');
  person.box(path).attr('value', 'トウキョウ');
  await person.press(`find:${path}`);
  person.untick('Hamlet 7');
  expect(await person.press()).toEqual({ area: 'south', legs: [{ town: ['0202', '0204'] }] });
});

test('a choice outlasts a change of language', async () => {
  const list = town()
    .replace('label: name', 'label: { en: name, de: name_de }')
    .replace(', match: { region: area }', '');
  const person = await visit(`locales: [en, de]\nfields: [${list}]`);
  person.box().attr('value', 'Geneva');
  await person.press('locale:de');
  expect(person.box().attr('value')).toBe('Genf');
  expect(await person.press()).toEqual({ town: '0102' });
});

test('the box says that it searches, and a search’s only match is ticked but can be taken back', async () => {
  const form = `fields: [${town().replace(', match: { region: area }', '')}]`;
  for (const [text, then, stored] of [
    ['Geneva', 'Geneva', { town: '0102' }],
    ['gen', undefined, { town: '0102' }],
    ['Geneva', '', {}],
  ] as const) {
    const person = await visit(form);
    expect(person.box().attr('placeholder')).toBe('Type to search');
    person.box().attr('value', text);
    await person.press('find:town');
    expect(person.ticked()).toEqual(['Geneva']);
    if (then !== undefined) person.box().attr('value', then);
    expect(await person.press()).toEqual(stored);
  }
});
