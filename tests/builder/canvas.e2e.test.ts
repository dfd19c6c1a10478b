import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readDefinition } from '../../src/definition/read.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { addQuestion, box, button, newDraft, openBuilder, pickType, selectQuestion } from './support.ts';

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');
const EVERYTHING = '/studio/w/default/forms/everything/build';
const TOUCH = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

const question = (key: string) => `{ key: ${key}, type: text, label: ${key.toUpperCase()} }`;
const NESTED = `name: Moves
pages:
  - fields:
      - ${question('a')} # The first
      - { type: group, label: G, fields: [${question('b')}] }
  - fields:
      - ${question('c')}
`;

async function open(text: string, options: Parameters<typeof openBuilder>[3] = {}) {
  const draft = await newDraft(studio, text);
  const page = await openBuilder(owner, browser, draft.url, options);
  const form = async () => parse((await draft.saved())!);
  return { page, form, saved: draft.saved };
}

/** Each card as its place and its name. */
const cards = (page: Page) =>
  page
    .locator('.b-question')
    .evaluateAll((all) =>
      all.map((card) => `${card.dataset.at!.replace(/[a-z]+\./g, '')} ${card.ariaLabel}`).join(', '),
    );
const said = (page: Page) => page.locator('#announcer').textContent();
const focused = (locator: Locator) => locator.evaluate((element) => element === document.activeElement);

function paste(page: Page, text: string) {
  return page.evaluate((plain) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', plain);
    document.activeElement!.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

async function pointAt(locator: Locator, share = 0.5) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width / 2, y: y + height * share };
}

async function grab(page: Page, name: string) {
  await button(page, `Move ${name}`).hover();
  await page.mouse.down();
}

async function drag(page: Page, name: string, onto: Locator, share: number) {
  await grab(page, name);
  const { x, y } = await pointAt(onto, share);
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

const card = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

test('a blank form becomes a valid survey by typing alone', async () => {
  const { page, saved } = await open('# Ours\nname: Lunch\nfields: []\nthanks: See you\n');
  await button(page, 'Add a question').dblclick();
  await page.keyboard.type('single\nWhat do you eat?\nSoup\nSalad: green\nPie\n\n');
  expect(await focused(button(page, 'Add a question'))).toBe(true);
  await page.getByRole('switch', { name: 'Required', exact: true }).check();
  await button(page, 'Add a page').dblclick();
  await page.keyboard.type('About you');
  await addQuestion(page, 'Matrix', 'Ваша оценка');
  await page.keyboard.type('\nTaste\nPrice\n\n');
  await paste(page, '1. Low\r\n2. High\r\n');
  await page.keyboard.press('Escape');

  await expect.poll(saved).toContain('High');
  const text = (await saved())!;
  expect(readDefinition(text, 'lunch.yaml').diagnostics).toEqual([]);
  expect(text).toMatch(/^# Ours\nname: Lunch\npages:[^]*\nthanks: See you\n$/);
  const eat = { key: 'eat', type: 'select', label: 'What do you eat?', required: true };
  const grid = { key: 'ваша_оценка', type: 'matrix', label: 'Ваша оценка' };
  expect(parse(text).pages).toEqual([
    { fields: [{ ...eat, options: ['Soup', 'Salad: green', 'Pie'] }] },
    { title: 'About you', fields: [{ ...grid, rows: ['Taste', 'Price'], columns: ['Low', 'High'] }] },
  ]);
});

test('keys, values and translations stay when labels change, and Undo takes back each in one step', async () => {
  const text = `name: Roles
locales: [en, pt]
fields:
  - key: role # Asked by sales
    type: select
    label: { en: Role, pt: Função }
    options: [Studnet, Staff]
`;
  const { page, saved } = await open(text);
  await selectQuestion(page, 'Role');
  await page.keyboard.type(' at work');
  await box(page, 'Option 1').fill('Student');
  await box(page, 'Option 2').press('End');
  await page.keyboard.type('x');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Escape');
  const changed = text
    .replace('en: Role', 'en: Role at work')
    .replace('Studnet', '{ value: Studnet, label: Student }');
  await expect.poll(saved).toBe(changed);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  expect(await box(page, 'Option 1').inputValue()).toBe('Studnet');
  await button(page, 'Undo').click();
  expect(await cards(page)).toBe('0 Role');
  await page.keyboard.press('Control+Shift+z');
  await button(page, 'Redo').click();
  expect(await box(page, 'Option 1').inputValue()).toBe('Student');
});

test('a key is made once, a copy gets its own, and what names a waiting key or value follows it', async () => {
  const { page, form } = await open(`name: Keys
fields:
  - { key: your_question, type: select, label: Your question, options: [Option 1, Option 2] }
  - { key: why, type: text, label: Why, when: your_question == 'Option 1' }
`);
  await selectQuestion(page, 'Your question');
  await box(page, 'Question').fill('Drink');
  await page.keyboard.type('\nTea\n');
  await box(page, 'Question').fill('Favourite drink');
  await button(page, 'Duplicate').dblclick();
  await page.keyboard.type('Snack\n');
  await expect
    .poll(async () => (await form()).fields.map(({ key }: any) => key))
    .toEqual(['drink', 'snack', 'why']);
  expect((await form()).fields[2].when).toBe("drink == 'Tea'");
});

test('options are inserted, moved, removed and pasted', async () => {
  const { page, form } = await open(
    'name: O\nfields:\n  - { key: d, type: multiselect, label: D, options: [Tea, Milk] }\n',
  );
  await page.getByText('Tea', { exact: true }).click();
  await page.keyboard.type('\nJuice');
  await page.keyboard.press('Alt+ArrowDown');
  expect(await said(page)).toContain('Juice is now 3 of 3');
  await drag(page, 'Tea', box(page, 'Option 3'), 0.9);
  await box(page, 'Option 1').fill('');
  await page.keyboard.press('Backspace');
  await button(page, 'Paste a list').click();
  await page.keyboard.type('Tea, Cola; Beer');
  await button(page, 'Add 3 options').click();
  expect(await said(page)).toContain('Added 2 options. Left out 1');
  await button(page, 'Remove Cola').dblclick();
  await box(page, 'New option').fill('x');
  await page.keyboard.press('Backspace');
  await button(page, 'Multiple choice: change the type').click();
  await pickType(page, 'Ranking');
  const field = { key: 'd', type: 'ranking', label: 'D', options: ['Juice', 'Tea', 'Beer'] };
  await expect.poll(form).toEqual({ name: 'O', fields: [field] });
});

test('the keyboard moves a question through a group and across pages, and keeps the focus', async () => {
  const { page, saved } = await open(NESTED);
  await selectQuestion(page, 'A');
  await page.keyboard.press('Alt+ArrowDown');
  expect(await said(page)).toBe('“A” is now 1 of 2 in “G”.');
  for (let step = 0; step < 3; step++) await page.keyboard.press('Alt+ArrowDown');
  expect(await cards(page)).toBe('0.0 G, 0.0.0 B, 1.0 A, 1.1 C');
  expect(await focused(box(page, 'Question'))).toBe(true);
  await button(page, 'Move page 2').press('ArrowUp');
  expect(await focused(button(page, 'Move page 1'))).toBe(true);
  await expect.poll(saved).toMatch(/pages:\s+- fields:\s+- { key: a.*# The first/);

  await selectQuestion(page, 'C');
  await button(page, 'More actions').press('Enter');
  await page.getByRole('menuitem', { name: 'Move to…' }).press('Enter');
  await page.getByLabel('New place').selectOption('After B');
  await button(page, 'Move').click();
  await selectQuestion(page, 'G');
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Ungroup' }).click();
  expect(await cards(page)).toBe('0.0 A, 1.0 B, 1.1 C');
  await page.keyboard.press('Enter');
  await button(page, 'Delete').press('Enter');
  expect(await focused(button(page, 'Edit C'))).toBe(true);
  await button(page, 'Undo that').click();
  expect(await cards(page)).toBe('0.0 A, 1.0 B, 1.1 C');
});

test('the mouse drags into and out of a group and across pages, and Esc cancels', async () => {
  const { page } = await open(NESTED, { viewport: { width: 1280, height: 1400 } });
  await drag(page, 'A', card(page, 'B'), 0.8);
  expect(await cards(page)).toBe('0.0 G, 0.0.0 B, 0.0.1 A, 1.0 C');
  await drag(page, 'B', card(page, 'C'), 0.8);
  await drag(page, 'G', card(page, 'A'), 0.5);
  expect(await cards(page)).toBe('0.0 G, 0.0.0 A, 1.0 C, 1.1 B');
  await grab(page, 'B');
  await page.mouse.move(600, 350, { steps: 3 });
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await drag(page, 'page 2', page.locator('.b-page-head').first(), 0.1);
  expect(await cards(page)).toBe('0.0 C, 0.1 B, 1.0 G, 1.0.0 A');
});

test('a finger drags a question past the edge of a phone, whose settings open as a sheet', async () => {
  const keys = Array.from({ length: 22 }, (_, index) => `q${index}`);
  const { page } = await open(`name: Long\nfields: [${keys.map(question).join(', ')}]\n`, {
    ...TOUCH,
    colorScheme: 'dark',
  });
  const session = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: { x: number; y: number }[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const view = page.locator('.b-view');
  await touch('touchStart', await pointAt(button(page, 'Move Q0')));
  await touch('touchMove', await pointAt(view, 0.995));
  await expect
    .poll(() => view.evaluate((each) => each.scrollHeight - each.clientHeight - each.scrollTop))
    .toBeLessThan(2);
  await touch('touchEnd');
  await expect.poll(() => cards(page)).toMatch(/^0 Q1, .* 21 Q0$/);

  await button(page, 'Edit Q0').tap();
  await expectAccessible(page);
  await button(page, 'More settings').tap();
  await page.getByRole('heading', { name: 'Q0' }).waitFor();
  await button(page, 'Done').tap();
  expect(await focused(button(page, 'More settings'))).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('an error shows at its question, and the list leads there', async () => {
  const { page } = await open(
    `name: E\nfields:\n  - ${question('a')}\n  - { key: s, type: scale, label: S, min: 5, max: 2 }\n`,
  );
  await card(page, 'S').getByText('A scale cannot run from 5 to 2.').waitFor();
  await button(page, '1 error').click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByText('A scale cannot run').click();
  expect(await focused(box(page, 'Question'))).toBe(true);
  await button(page, 'Scale: change the type').click();
  await expectAccessible(page);
  await pickType(page, 'Satisfaction');
  expect(await said(page)).toContain('It has no place for: From, To.');
  await button(page, '1 error').waitFor({ state: 'detached' });
});

test('every type passes axe, and the outline finds a question', async () => {
  const page = await openBuilder(owner, browser, EVERYTHING);
  await page.getByRole('searchbox').fill('ratings');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  expect(await box(page, 'Column 3').inputValue()).toBe('Good');
  await expectAccessible(page);
});

test('a viewer can look, and change nothing', async () => {
  const page = await openBuilder(await studio.signIn('viewer'), browser, EVERYTHING);
  await button(page, 'Open Role').click();
  expect(await box(page, 'Option 1').isDisabled()).toBe(true);
  expect(await button(page, /^(Add a question|Publish|Delete|Undo|Move .*)$/).count()).toBe(0);
  await page.keyboard.press('Alt+ArrowUp');
  expect(await cards(page)).toContain('8 Role');
});

test('with scripts off the tab leads to the source editor', async () => {
  const page = await owner.page(browser, { scripts: false });
  await page.goto(EVERYTHING);
  await page.getByRole('link', { name: 'edit and publish the form as text' }).click();
  expect(await page.locator('textarea').inputValue()).toContain('name: Everything');
});

test('only the builder downloads its files, which are compressed and keep their licences', async () => {
  const filesOf = async (path: string) =>
    (await (await owner.fetch(path)).text()).match(/\/_askwell\/builder\.[^"]+/g);
  expect(await filesOf('/studio/w/default/forms/everything')).toBeNull();
  const [style, script] = await Promise.all(
    (await filesOf(EVERYTHING))!.map((path) => fetch(studio.url + path)),
  );
  for (const { headers } of [style!, script!]) expect(headers.get('content-encoding')).toMatch(/^(br|gzip)$/);
  const code = await script!.text();
  expect(code).toMatch(/^\/\*![^]*preact\n\n(The )?MIT License/);
  expect(code).not.toContain('@codemirror/view');
});
