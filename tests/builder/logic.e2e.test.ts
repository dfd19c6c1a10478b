import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { box, button, newDraft, openBuilder, selectQuestion } from './support.ts';

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

const FORM = `name: Workshop
fields:
  - { key: name, type: text, label: Your name }
  - key: role
    type: select
    label: Your role
    options: [Student, { value: staff, label: Member of staff }]
  - { key: age, type: number, label: Your age }
  - { key: arrive, type: date, label: Arrival }
  - { key: leave, type: date, label: Departure }
  - key: employer # for the badge
    type: text
    label: Your employer
`;

async function open(text = FORM) {
  const draft = await newDraft(studio, text);
  const page = await openBuilder(owner, browser, draft.url);
  /** Waits until the draft is this text, which must be a sound form. */
  async function expectSaved(expected: string) {
    await expect.poll(draft.saved, { timeout: 20_000 }).toBe(expected);
    expect(readDefinition(expected, 'a.yaml').diagnostics).toEqual([]);
  }
  return { page, expectSaved };
}

const group = (within: Page | Locator, name: string) => within.getByRole('group', { name, exact: true });
const press = (within: Locator, name: string) => within.getByRole('button', { name, exact: true }).click();
const menu = (within: Locator, name: string) => within.getByRole('combobox', { name, exact: true });
const choose = (within: Locator, name: string, label: string) => menu(within, name).selectOption({ label });

async function addRow(editor: Locator, question: string, comparison: string) {
  await press(editor, 'Add a condition');
  const row = editor.locator('.b-rule').last();
  await choose(row, 'Question', question);
  await choose(row, 'Comparison', comparison);
  return row;
}

test('a condition is made from menus, and a half-made row is not written', async () => {
  const { page, expectSaved } = await open();
  await selectQuestion(page, 'Your employer');
  const editor = group(page, 'Show this when');
  await choose(await addRow(editor, 'Your role', 'is'), 'Value', 'Member of staff');
  const second = await addRow(editor, 'Your age', 'is at least');
  await second.getByRole('textbox').fill('ten');
  await second.getByText('Not in use until this is a number').waitFor();
  await expectSaved(`${FORM}    when: role == 'staff'\n`);
  await expectAccessible(page);

  await second.getByRole('textbox').fill('18');
  await choose(editor, 'How the conditions combine', 'Any of these is true');
  await expectSaved(`${FORM}    when: role == 'staff' or age >= 18\n`);
  await selectQuestion(page, 'Your role');
  await page.getByText('Shown when “Your role” is “Member of staff” or “Your age” is at least 18').waitFor();

  await press(editor, 'Add a condition');
  expect(await menu(editor, 'Question').locator('option').allTextContents()).toEqual([
    'Choose a question…',
    'Your name',
  ]);
  await button(page, 'Undo').click();
  await expectSaved(`${FORM}    when: role == 'staff' and age >= 18\n`);
});

test('opening the menus rewrites nothing, and what they cannot show is edited as text', async () => {
  const text = `${FORM}    when: age+1 > 18\n    required: role=="staff"  and  18<=age\n`;
  const { page, expectSaved } = await open(text);
  await selectQuestion(page, 'Your employer');
  const required = group(page, 'Required when');
  expect(await menu(group(required, 'Condition 2'), 'Comparison').inputValue()).toBe('is at least');
  for (const name of ['Edit as text', 'Use the menus', 'Add a condition', 'Remove condition 3'])
    await press(required, name);
  expect(await button(page, 'Undo').isEnabled()).toBe(false);

  const editor = group(page, 'Show this when');
  await box(page, 'Show this when').fill('age+1 > 18 && ');
  await editor.getByText('“&&” is not an operator').waitFor();
  await box(page, 'Show this when').fill('age+1 > 18 and');
  await editor.getByText('What you can use').click();
  await editor.getByRole('button', { name: 'answered()' }).click();
  await editor.getByRole('button', { name: 'Your name' }).click();
  await expectSaved(text.replace('> 18', '> 18 and answered(name)'));
  await expectAccessible(page);
});

test('an option gets a condition, and is plain again without it', async () => {
  const { page, expectSaved } = await open();
  await selectQuestion(page, 'Your role');
  await button(page, 'Settings of Student').click();
  const editor = group(page, 'Offer this when');
  await addRow(editor, 'Your name', 'is answered');
  await expectSaved(FORM.replace('Student', '{ value: Student, when: answered(name) }'));
  await press(editor, 'Remove condition 1');
  await expectSaved(FORM);
});

test('a check compares two answers', async () => {
  const { page, expectSaved } = await open();
  await button(page, 'Settings').click();
  await button(page, 'Add a check').click();
  await expectSaved(`${FORM}checks:\n  - { assert: true, message: Check this answer }\n`);
  const check = group(page, 'Check 1');
  await choose(await addRow(check, 'Departure', 'is on or after'), 'Compared with', 'Answer to “Arrival”');
  await box(page, 'Or else, say').fill('Leave after you arrive');
  await expectSaved(`${FORM}checks:\n  - { assert: leave >= arrive, message: Leave after you arrive }\n`);
  await expectAccessible(page);
  await press(check, 'Delete check 1');
  await expectSaved(FORM);
});

test('endings have a text or an address, a condition and an order', async () => {
  const { page, expectSaved } = await open();
  const last = group(page, 'Last ending');
  await last.getByRole('textbox').pressSequentially('Thanks,');
  await press(last, 'Insert an earlier answer');
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Your name' }).click();
  await page.keyboard.type('!');
  await expectSaved(`${FORM}thanks: Thanks, {{ name }}!\n`);

  await button(page, 'Add an ending for some answers').click();
  const first = group(page, 'Ending 1');
  await (await addRow(first, 'Your role', 'is any of')).getByLabel('Student').check();
  await choose(first, 'Then', 'Send them to a web page');
  await box(page, 'Address').fill('https://example.com/students');
  await button(page, 'Add an ending for some answers').click();
  await addRow(group(page, 'Ending 2'), 'Your age', 'is not answered');
  await button(page, 'Move Ending 2').press('ArrowUp');
  await expectSaved(`${FORM}thanks:
  - { when: not answered(age), text: Thank you. }
  - { when: "role in ['Student']", redirect: https://example.com/students }
  - { text: "Thanks, {{ name }}!" }
`);
  await expectAccessible(page);
});

test('a delete or a move that would break logic asks first', async () => {
  const text = `${FORM}    when: role == 'staff' and age >= 18\n`;
  const { page, expectSaved } = await open(text);
  const dialog = page.getByRole('dialog');
  await selectQuestion(page, 'Your age');
  await page
    .getByRole('button', { name: /^Delete/ })
    .first()
    .click();
  await dialog.getByText('The condition that shows “Your employer”').waitFor();
  await expectAccessible(page);
  await press(dialog, 'Cancel');
  expect(await button(page, 'Undo').isEnabled()).toBe(false);
  await page
    .getByRole('button', { name: /^Delete/ })
    .first()
    .click();
  await press(dialog, 'Delete and update');
  await expectSaved(text.replace(/.*key: age.*\n/, '').replace(' and age >= 18', ''));

  await selectQuestion(page, 'Your employer');
  for (let step = 0; step < 3; step++) await page.keyboard.press('Alt+ArrowUp');
  await press(dialog, 'Move only');
  await page.getByText('“role” is asked later').first().waitFor();
});
