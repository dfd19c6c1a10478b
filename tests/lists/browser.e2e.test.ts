import type { Page, Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { useStage } from '../browser/stage.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { listsSite } from './site.ts';

const stage = useStage({ webmcp: 'flag' }, listsSite);
const OPTIONS = /\/options\?/;

const box = (page: Page, name: string) => page.getByRole('combobox', { name });
const offered = (page: Page) => page.getByRole('option').allTextContents();
const chips = (page: Page) => page.locator('.aw-chosen button').allTextContents();
const status = (page: Page, field: string) =>
  page.locator(`[data-field="${field}"] [role=status]`).textContent();
const latest = async (handle: string) => (await stage.server.submissions(handle)).at(-1)!.answers;

async function pick(page: Page, name: string, typed: string, label: string, place = 0) {
  await box(page, name).nth(place).fill(typed);
  await page.getByRole('option', { name: label, exact: true }).click();
}

async function submit(page: Page, handle: string) {
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.locator('.aw-thanks').waitFor();
  return latest(handle);
}

test('inline options are searched by keyboard, under their rules', async () => {
  const page = await stage.visit('/f/fruit');
  const best = box(page, 'Best fruit');
  await best.press('ArrowDown');
  expect(await offered(page)).toHaveLength(7);
  await best.pressSequentially('APP');
  expect([await offered(page), await status(page, 'best')]).toEqual([
    ['Apple', 'Pineapple', 'Other'],
    'Matches: 2',
  ]);
  await expectAccessible(page);
  await best.press('ArrowDown');
  await best.press('Enter');
  expect([await best.inputValue(), await best.getAttribute('aria-expanded')]).toEqual(['Pineapple', 'false']);

  await best.fill('fig');
  await expect
    .poll(() => page.getByRole('option', { name: /Fig/ }).getAttribute('aria-disabled'))
    .toBe('true');
  await best.press('Escape');
  await best.press('Escape');
  expect(await best.inputValue()).toBe('Pineapple');

  await pick(page, 'Best fruit', 'cher', 'Cherry');
  await page.getByLabel('Yes').check();
  expect(await best.inputValue()).toBe('');
  await best.fill('cher');
  expect(await offered(page)).toEqual(['Other']);
  await page.getByRole('button', { name: 'Submit' }).click();
  await expect.poll(() => best.getAttribute('aria-invalid')).toBe('true');
  expect(await best.inputValue()).toBe('cher');
  await best.fill('acai');
  await best.press('Tab');

  await pick(page, 'Also liked', 'none', 'None of these');
  for (const fruit of ['Pear', 'Plum', 'Apple']) await pick(page, 'Also liked', fruit, fruit);
  await page.getByRole('button', { name: 'Remove Pear' }).click();
  await page.reload();
  await expect.poll(() => chips(page)).toEqual(['Apple', 'Plum']);
  await expectAccessible(page);
  expect(await submit(page, 'fruit')).toEqual({ winter: true, best: 'Açaí', liked: ['Apple', 'Plum'] });
});

test('Enter belongs to an input method while it composes', async () => {
  const page = await stage.visit('/f/fruit');
  const best = box(page, 'Best fruit');
  await best.focus();
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', { text: 'りん', selectionStart: 2, selectionEnd: 2 });
  await session.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  expect([await best.inputValue(), await offered(page)]).toEqual(['りん', ['リンゴ', 'Other']]);
  await session.send('Input.insertText', { text: 'りん' });
  await best.press('Enter');
  expect(await best.inputValue()).toBe('リンゴ');
});

test('a list follows its parent, feeds logic, and comes back in a draft and at an edit link', async () => {
  const page = await stage.visit('/f/trip');
  await box(page, 'Town').click();
  await expect.poll(() => status(page, 'town')).toBe('Answer “Region” first');
  await page.keyboard.press('Escape');
  await page.getByLabel('north').check();
  await pick(page, 'Town', 'spring', 'Springfield');
  // The south has a Springfield too, which is another town.
  await page.getByLabel('south').check();
  await expect.poll(() => status(page, 'town')).toBe('Cleared, as an earlier answer changed');
  expect(await box(page, 'Town').inputValue()).toBe('');
  await pick(page, 'Town', 'etienne', 'Saint-Étienne');
  await page.getByLabel('District of Saint-Étienne').fill('Centre');

  for (const [place, label] of ['Hamlet 3', 'Hamlet 5'].entries()) {
    await page.locator('.aw-add').click();
    await pick(page, 'Stops', label, label, place);
  }
  await page.getByRole('button', { name: 'Remove Entry 1' }).click();
  await pick(page, 'Stops', 'wash', 'Washington, D.C.');
  await page.reload();
  await expect.poll(() => chips(page)).toEqual(['Hamlet 5', 'Washington, D.C.']);
  await expectAccessible(page);
  const answers = { area: 'south', town: '0202', big: 'Centre', legs: [{ stops: ['0203', '9104'] }] };
  expect(await submit(page, 'trip')).toEqual(answers);

  const link = await page.locator('.aw-thanks a[href*=_edit]').getAttribute('href');
  const asked: string[] = [];
  const again = await stage.visit(link!, {}, (blank) =>
    blank.on('request', (each) => asked.push(each.url())),
  );
  await expect.poll(() => chips(again)).toEqual(['Washington, D.C.', 'Hamlet 5']);
  expect([await box(again, 'Town').inputValue(), asked.filter((url) => OPTIONS.test(url))]).toEqual([
    'Saint-Étienne',
    [],
  ]);
  await pick(again, 'Town', 'hamlet 9', 'Hamlet 9');
  await again.getByRole('button', { name: 'Save changes' }).click();
  await expect.poll(() => latest('trip')).toMatchObject({ town: '9108', legs: answers.legs });
});

test('a late reply is not shown, a failed one can be tried again, and Submit waits for one', async () => {
  const page = await stage.visit('/f/trip?area=north');
  const held: Route[] = [];
  await page.route(OPTIONS, (route) => void held.push(route));
  const town = box(page, 'Town');
  async function type(text: string) {
    const count = held.length;
    await town.fill(text);
    await expect.poll(() => held.length).toBe(count + 1);
    return held.at(-1)!;
  }
  const [first, second] = [await type('z'), await type('gen')];
  expect(await status(page, 'town')).toBe('Searching…');
  await second.continue();
  await expect.poll(() => offered(page)).toEqual(['Geneva', 'Other']);
  await Promise.all([page.waitForEvent('requestfinished'), first.continue()]);
  const failing = await type('spr');
  expect(await offered(page)).toEqual(['Geneva', 'Other']);
  await failing.fulfill({ contentType: 'text/html', body: 'A proxy’s page' });
  await expect.poll(() => status(page, 'town')).toBe('The list did not load. Type to try again.');

  const last = await type('springfield');
  await page.getByRole('button', { name: 'Submit' }).click();
  await last.continue();
  await page.locator('.aw-thanks').waitFor();
  expect(await latest('trip')).toEqual({ area: 'north', town: '0103' });
});

test('a link fills several, right to left, and text that is no option is refused and kept', async () => {
  const page = await stage.visit('/f/rihla?towns=0101&towns=Geneva');
  await expect.poll(() => chips(page)).toEqual(['Zürich', 'Geneva']);
  await box(page, 'المدن').fill('Atlantis');
  await page.locator('.aw-actions button').click();
  await page.locator('.aw-summary a').waitFor();
  expect(await box(page, 'المدن').inputValue()).toBe('Atlantis');
  await expectAccessible(page);
  await box(page, 'المدن').fill('');
  await page.locator('.aw-actions button').click();
  await page.locator('.aw-thanks').waitFor();
  expect(await latest('rihla')).toEqual({ towns: ['0101', '0102'] });
});

test('one question at a time, Enter chooses and then goes on, and the review has labels', async () => {
  const page = await stage.visit('/f/stepped');
  expect([await box(page, 'Home').inputValue(), await box(page, 'Home').isEditable()]).toEqual([
    'Zürich',
    false,
  ]);
  await box(page, 'Home').press('Enter');
  await expect.poll(() => box(page, 'Town').and(page.locator(':focus')).count()).toBe(1);
  await page.keyboard.type('spring');
  await expect.poll(() => offered(page)).toEqual(['Springfield (0103)', 'Springfield (0201)']);
  for (const key of ['ArrowDown', 'Enter', 'Enter']) await page.keyboard.press(key);
  await expect
    .poll(() => page.locator('.aw-review:visible dt + dd').allTextContents())
    .toEqual(['Zürich', 'Springfield']);
  expect(await submit(page, 'stepped')).toEqual({ home: '0101', town: '0201' });
});

test('with scripts off, a person searches and picks', async () => {
  const page = await stage.visit('/f/trip', { scripts: false });
  await page.getByLabel('south').check();
  await page.getByRole('textbox', { name: 'Town' }).fill('hamlet 11');
  await page.getByRole('button', { name: 'Search : Town' }).click();
  await page.getByLabel('Hamlet 111').check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Submit' }).click();
  await page.waitForURL(/thanks/);
  expect(await latest('trip')).toEqual({ area: 'south', town: '9210' });
});

test('an agent searches, is told of near matches, and may answer with a label', async () => {
  const page = await stage.visit('/f/trip');
  const { call } = await agent(page);
  expect(
    await call('search_options', { field: 'town', query: 'spring', answers: { area: 'south' } }),
  ).toMatchObject({
    options: [{ value: '0201', label: 'Springfield' }, { value: 'other' }],
    narrowed_by: { region: ['south'] },
  });
  expect(await call('search_options', { field: 'stops', answers: { area: 'south' } })).toMatchObject({
    total: 124,
    next_offset: 50,
  });
  expect(await call('apply_prefill', { values: { area: 'north', town: 'Genva' } })).toMatchObject({
    results: [{ applied: true }, { applied: false }],
    errors: [{ code: 'option', suggestions: [{ value: '0102' }, { value: 'other' }] }],
  });
  expect(await call('set_field_value', { field: 'town', value: 'geneva' })).toMatchObject({
    value: '0102',
    success: true,
  });
  expect(await box(page, 'Town').inputValue()).toBe('Geneva');
  expect(await call('submit_form', { area: 'south' })).toMatchObject({
    errors: [{ field: 'town', code: 'option' }],
  });
  const answers = { town: 'トウキョウ', big: 'Ueno', legs: [{ stops: ['Hamlet 1', '0202'] }] };
  expect(await call('submit_form', answers)).toMatchObject({ success: true });
  expect(await latest('trip')).toEqual({
    area: 'south',
    town: '0204',
    big: 'Ueno',
    legs: [{ stops: ['0202', '9100'] }],
  });
});

test('a tool says when an earlier answer is why nothing is offered', async () => {
  const page = await stage.visit('/f/trip');
  const { call } = await agent(page);
  expect(await call('search_options', { field: 'town' })).toMatchObject({ notice: 'Answer “Region” first' });
  const { errors } = await call('submit_form', { area: 'south', town: 'Geneva' });
  expect(errors[0].notice).toBe('“Geneva” belongs to another answer to “Region”');
  expect(errors[0].suggestions[0].label).toBe('Springfield');
});

test('the basic set has the search too', async () => {
  const { call, names } = await agent(await stage.visit('/f/rihla'));
  const found = await call('search_options', { field: 'towns', query: 'genev' });
  expect(found).toMatchObject({ options: [{ value: '0102' }] });
  expect(await names()).toEqual(['describe_form', 'search_options', 'submit_form']);
  const { errors } = await call('submit_form', { towns: ['Springfield'] });
  expect(errors).toMatchObject([{ suggestions: [{ value: '0103' }, { value: '0201' }] }]);
  expect(await call('submit_form', { towns: ['0201'] })).toMatchObject({ success: true });
});

test('the declarative tool takes a label, with no script', async () => {
  const page = await stage.visit('/f/trip', { scripts: false });
  const { start } = await agent(page, { declarative: true });
  await start('submit_form', { area: 'north', town: 'Springfield', _agent: 'true' });
  await page.waitForURL(/thanks/);
  expect(await latest('trip')).toEqual({ area: 'north', town: '0103' });
});

test('a required list with nothing to choose lets a person, and a tool, go on', async () => {
  const page = await stage.visit('/f/narrow');
  await page.getByLabel('Region').fill('north');
  await page.getByRole('button', { name: 'Submit' }).click();
  await expect.poll(() => box(page, 'Town').getAttribute('aria-invalid')).toBe('true');
  await page.getByRole('textbox', { name: 'Region' }).fill('east');
  expect(await submit(page, 'narrow')).toEqual({ area: 'east' });

  const { call } = await agent(await stage.visit('/f/narrow'));
  expect(await call('submit_form', { area: 'south' })).toMatchObject({ errors: [{ code: 'required' }] });
  expect(await call('submit_form', { area: 'west' })).toMatchObject({ success: true });
});
