/** A workshop sign-up and a panel study, made with the builder's controls alone. */
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { runTests } from '../../src/check/run-tests.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { readDocument } from '../../src/editing/document/index.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { addQuestion, box, button, newDraft, openBuilder } from './support.ts';

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

const group = (page: Page | Locator, name: string) => page.getByRole('group', { name, exact: true });
const menu = (page: Page | Locator, name: string) => page.getByRole('combobox', { name, exact: true });
const toggle = (page: Page, name: string) => page.getByRole('switch', { name, exact: true });
const text = (card: Locator, name: string) => card.getByRole('textbox', { name, exact: true });

async function open(name: string) {
  const { url, saved } = await newDraft(studio, `name: ${name}\nfields: []\n`);
  const page = await openBuilder(owner, browser, url);
  page.setDefaultTimeout(10_000);
  async function expectSaved(expected: object) {
    const form = async () => readDocument({ file: 'a.yaml', text: (await saved())! }).value;
    await expect.poll(form, { timeout: 10_000 }).toMatchObject(expected);
    const reading = readDefinition((await saved())!, 'a.yaml');
    expect([...reading.diagnostics, ...runTests(reading)]).toEqual([]);
  }
  return { page, expectSaved };
}

async function addCondition(card: Locator, question: string, comparison: string) {
  await card.getByRole('button', { name: 'Add a condition' }).click();
  await menu(card, 'Question').selectOption({ label: question });
  await menu(card, 'Comparison').selectOption({ label: comparison });
}

test('a workshop sign-up', { timeout: 120_000 }, async () => {
  const { page, expectSaved } = await open('Bread workshop');
  await addQuestion(page, 'Email', 'Email');
  await toggle(page, 'Each answer only once').check();
  await addQuestion(page, 'Single choice', 'Slot\nMorning\nAfternoon');
  await button(page, 'Limit places').click();
  await box(page, 'Places in Morning').fill('12');
  await box(page, 'Places in Afternoon').fill('18');
  await expectAccessible(page);
  await addQuestion(page, 'Number', 'Guests');

  await button(page, 'Settings').first().click();
  await box(page, 'Places in all').fill('30');
  await menu(page, 'Places that one response takes').selectOption({
    label: 'One, plus “Guests”',
  });
  for (const name of ['Waiting list', 'Let people change or cancel', 'Offer “Finish later”'])
    await toggle(page, name).check();
  await menu(page, 'Your replies go to').selectOption({ label: 'The answer to “Email”' });
  await button(page, 'Send a receipt').click();
  await text(group(page, 'Receipt 1'), 'Subject').fill('Your place');
  await button(page, 'Add a receipt for the waiting list').click();
  await text(group(page, 'Receipt 1'), 'Message').fill('We will write when a place is free.');
  await expectAccessible(page);

  await button(page, 'Add a test').click();
  await menu(group(page, 'Test 1'), 'The response is').selectOption({ label: 'On the waiting list' });
  await group(page, 'Test 1').getByText('Advanced').click();
  await toggle(page, 'The whole form').check();

  await button(page, 'Questions').click();
  await button(page, 'Add an ending for the waiting list').click();
  expect(await menu(group(page, 'Ending 1'), 'Value').locator(':checked').textContent()).toBe(
    'On the waiting list',
  );
  await text(group(page, 'Ending 1'), 'Message').fill('The ovens are full.');
  const waiting = "outcome() == 'waiting'";
  await expectSaved({
    fields: [
      { unique: 'true' },
      {
        options: [
          { value: 'Morning', capacity: '12' },
          { value: 'Afternoon', capacity: '18' },
        ],
      },
      { key: 'guests' },
    ],
    limit: '30',
    seats: 'sum(1, guests)',
    waitlist: 'true',
    editable: 'true',
    resume: 'true',
    replyTo: 'email',
    receipt: [
      { when: waiting, to: 'email' },
      { to: 'email', subject: 'Your place' },
    ],
    thanks: [{ when: waiting, text: 'The ovens are full.' }],
    tests: [{ full: { limit: 'true' }, outcome: 'waiting' }],
  });

  await button(page, 'Preview').click();
  const frame = page.frameLocator('iframe');
  await menu(page, 'End as if').selectOption({ label: 'It is full' });
  await frame.getByLabel('Morning').check();
  await frame.getByRole('button', { name: 'Finish later' }).click();
  await frame.getByText('A preview saves nothing.').waitFor();
  await frame.getByRole('button', { name: 'Submit' }).click();
  await frame.getByText('The ovens are full.').waitFor();
});

test('a panel study', { timeout: 120_000 }, async () => {
  const { page, expectSaved } = await open('Panel study');
  await addQuestion(page, 'Hidden value', 'pid');
  await addQuestion(page, 'Random condition', 'Arm');
  await addQuestion(page, 'Number', 'Age');
  for (const [number, label] of [
    [2, 'Trust'],
    [3, 'Comments'],
  ] as const) {
    await button(page, 'Add a page').click();
    await box(page, `Title of page ${number}`).fill(`Part ${number}`);
    await toggle(page, 'Shuffle').check();
    await addQuestion(page, 'Short text', label);
  }
  await addCondition(group(page, 'Show this when'), 'Arm', 'is');
  await menu(group(page, 'Show this when'), 'Value').selectOption({ label: 'Treatment' });

  await button(page, 'Settings').first().click();
  await button(page, 'Add a screen-out').click();
  const screenOut = group(page, 'Screen-out 1');
  await addCondition(screenOut, 'Age', 'is less than');
  await text(screenOut, 'Value').fill('18');
  await menu(screenOut, 'Then').selectOption({ label: 'Send them to a web page' });
  await text(screenOut, 'Address').fill('https://panel.example/out?id=');
  await screenOut.getByRole('button', { name: 'Insert an earlier answer' }).click();
  await button(page, /^pid/).click();
  await button(page, 'Add a quota').click();
  const quota = group(page, 'Quota 1');
  await text(quota, 'Name').fill('Under 30');
  await text(quota, 'Most responses').fill('50');
  await addCondition(quota, 'Age', 'is less than');
  await text(quota, 'Value').fill('30');
  for (const name of ['Count where people leave', 'Keep unfinished answers', 'Time each response'])
    await toggle(page, name).check();
  await menu(page, 'Who may answer').selectOption({ label: 'People with a personal link' });
  await toggle(page, 'Keep invited people anonymous').uncheck();
  await expectAccessible(page);

  await button(page, 'Questions').click();
  await button(page, 'Add an ending for full quotas').click();
  await text(group(page, 'Ending 1'), 'Message').fill('We have enough people of your age.');
  await expectSaved({
    pages: [{}, { shuffle: 'true' }, { shuffle: 'true', fields: [{ when: "arm == 'Treatment'" }] }],
    screenOut: [{ when: 'age < 18', redirect: 'https://panel.example/out?id={{ pid }}' }],
    quotas: [{ key: 'under_30', when: 'age < 30', limit: '50' }],
    thanks: [{ when: "outcome() == 'over_quota'", text: 'We have enough people of your age.' }],
    funnel: 'true',
    partials: 'true',
    duration: 'true',
    anonymous: 'false',
  });

  await button(page, 'Edit Age').click();
  await button(page, 'Preview').click();
  const frame = page.frameLocator('iframe');
  async function turnAt(age: string) {
    await button(page, 'Start again').click();
    await expect.poll(() => frame.getByLabel('Age').inputValue()).toBe('');
    await frame.getByLabel('Age').fill(age);
    await frame.getByRole('button', { name: 'Next' }).click();
  }
  await menu(page, 'End as if').selectOption({ label: 'It is full' });
  await turnAt('12');
  await page.getByText('would now send the visitor to https://panel.example/out?id=').waitFor();
  await turnAt('20');
  await frame.getByText('We have enough people of your age.').waitFor();
  await turnAt('40');
  await frame.getByLabel('Trust').fill('Some');
  await frame.getByText('Page 2 of 2').waitFor();
  await menu(page, 'Arm').selectOption({ label: 'Treatment' });
  await frame.getByText(/Page . of 3/).waitFor();
  await button(page, 'Edit Comments').click();
  await frame.locator('[data-selected]').getByLabel('Comments').waitFor();
  await expectAccessible(page);
});
