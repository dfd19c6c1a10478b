import type { Locator, Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { readDocument } from '../../src/editing/document/index.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { startStudio } from '../studio/support.ts';
import { box, button, newDraft, openBuilder, selectQuestion } from './support.ts';

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

const SAVED = { timeout: 20_000 };
const ONE_QUESTION = 'name: Trip\nfields:\n  - { key: age, type: number, label: Age }\n';

async function open(text: string) {
  const draft = await newDraft(studio, text);
  const page = await openBuilder(owner, browser, draft.url);
  const form = async () => readDocument({ file: 'a.yaml', text: (await draft.saved())! }).value as any;
  return { page, form, saved: draft.saved };
}

const menu = (within: Page | Locator, name: string) => within.getByRole('combobox', { name, exact: true });
const toggle = (page: Page, name: string) => page.getByRole('switch', { name, exact: true });
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const pane = (page: Page) => page.locator('.b-pane');

async function unfold(within: Page | Locator) {
  const closed = within.locator('.s-fold:not([open]) > summary');
  while ((await closed.count()) > 0) await closed.first().click();
}

async function addRow(within: Locator, label: string) {
  await within.getByRole('combobox').last().selectOption({ label });
  await within.getByRole('button', { name: 'Add', exact: true }).last().click();
}

describe("a question's settings", () => {
  it('has a control on the screen for every key of every type', async () => {
    const { types } = describeFormat();
    const fields = types.map(({ type, starter }) => ({
      ...starter,
      key: type,
      type,
      label: `A ${type}`,
      ...(type === 'file' && { multiple: true }),
      ...('fields' in starter && { fields: [{ key: `in_${type}`, type: 'text', label: 'Inside' }] }),
    }));
    const { page } = await open(JSON.stringify({ name: 'All', fields }, null, 2));
    for (const { type, settings } of types) {
      await selectQuestion(page, `A ${type}`);
      await unfold(pane(page));
      const shown = () =>
        pane(page)
          .locator('[data-setting]:not(:empty)')
          .evaluateAll((all) => all.map((each) => each.dataset.setting));
      const onCard = ({ name, control }: (typeof settings)[0]) =>
        ['type', 'label', 'text', 'hint', 'required', 'fields'].includes(name) || control.kind === 'options';
      await expect
        .poll(shown, { ...SAVED, message: type })
        .toEqual(expect.arrayContaining(settings.filter((each) => !onCard(each)).map(({ name }) => name)));
    }
    await expectAccessible(page);
  });

  it('shows other spellings rightly, and rewrites only what is changed', async () => {
    const text = `name: Jobs
fields:
  - key: cv # for HR
    type: file
    label: CV
    accept: pdf, *.ZIP
    maxSize: 500k
    multiple: Yes
    max: 3
    colour: red
`;
    const { page, saved } = await open(text);
    await selectQuestion(page, 'CV');
    expect(await page.getByLabel('PDF').isChecked()).toBe(true);
    expect(await box(page, 'Other types').inputValue()).toBe('.zip');
    expect(await box(page, 'Largest file').inputValue()).toBe('500');
    expect(await toggle(page, 'Allow several files').isChecked()).toBe(true);
    await expectAccessible(page);
    await button(page, 'Remove colour').click();
    await box(page, 'Most files').fill('');
    await expect.poll(saved, SAVED).toBe(text.replace('    max: 3\n    colour: red\n', ''));
  });

  it('shows a format that is written as one word, and changes it', async () => {
    const { page, form } = await open(ONE_QUESTION.replace('Age }', 'Age, format: percent }'));
    await selectQuestion(page, 'Age');
    expect(await toggle(page, 'A percentage').isChecked()).toBe(true);
    await box(page, 'Decimals to show').fill('1');
    await toggle(page, 'A percentage').click();
    await menu(page, 'Currency').selectOption('EUR');
    await expect
      .poll(async () => (await form()).fields[0].format, SAVED)
      .toEqual({ decimals: '1', currency: 'EUR' });
  });

  it('shows an error at its control, in the words of the controls', async () => {
    const { page } = await open(ONE_QUESTION);
    await selectQuestion(page, 'Age');
    await box(page, 'Largest').fill('3');
    await box(page, 'Smallest').pressSequentially('5.5');
    await pane(page).getByText('“Smallest” (5.5) is above “Largest” (3).').waitFor();
    expect(await box(page, 'Smallest').getAttribute('aria-invalid')).toBe('true');
  });

  it('sets a starting answer, and a label for “Other” that begins like “No”', async () => {
    const { page, form } = await open(
      'name: A\nfields:\n  - { key: d, type: multiselect, label: Drinks, options: [Tea, Milk] }\n',
    );
    await selectQuestion(page, 'Drinks');
    await toggle(page, 'Offer “Other”').check();
    await box(page, 'Its label').pressSequentially('None of these');
    await unfold(pane(page));
    await group(page, 'Starting answer').getByLabel('Milk').check();
    await expect
      .poll(async () => (await form()).fields[0], SAVED)
      .toMatchObject({ other: 'None of these', default: ['Milk'] });
  });

  it('changes how an option is stored and ordered, and keeps what people read', async () => {
    const { page, form } = await open(
      'name: A\nfields:\n  - { key: d, type: multiselect, label: Drinks, options: [Tea, Nothing] }\n',
    );
    await selectQuestion(page, 'Drinks');
    await box(page, 'Option 2').focus();
    await button(page, 'Settings of Nothing').click();
    await toggle(page, 'Rules out the others').check();
    await box(page, 'Stored as').fill('none');
    await expectAccessible(page);
    await button(page, 'Rename').click();
    await expect
      .poll(async () => (await form()).fields[0].options, SAVED)
      .toEqual(['Tea', { value: 'none', label: 'Nothing', exclusive: 'true' }]);
  });

  it('renames a key with all that names it, and warns of stored answers', async () => {
    const page = await openBuilder(owner, browser, '/studio/w/default/forms/everything/build');
    await selectQuestion(page, 'Role');
    await unfold(pane(page));
    const key = box(page, 'Name in exports');
    await key.fill('age');
    await page.getByText('Another question has this key.').waitFor();
    await key.fill('my role');
    await page.getByText('Start with a letter').waitFor();
    await key.fill('job');
    await page.getByText('Answers that are already stored stay under “role”').waitFor();
    await key.press('Enter');
    const stored = async () => (await owner.fetch('/studio/w/default/forms/everything/edit')).text();
    await expect.poll(stored, SAVED).toContain('when: job ==');
  });
});

describe("the form's settings", () => {
  it('sets a schedule, access, wording and a test, which the reader takes', async () => {
    const { page, form, saved } = await open(`opens: 2027/3/1 9:05\n${ONE_QUESTION}`);
    await button(page, 'Settings').click();
    expect(await page.getByLabel('Opens: date').inputValue()).toBe('2027-03-01');
    expect(await page.getByLabel('Opens: time').inputValue()).toBe('09:05');
    await page.getByLabel('Closes: date').pressSequentially('0230');
    await box(page, 'Places in all').focus();
    await page.getByText('This is not a whole, real date').waitFor();
    await page.getByLabel('Closes: date').click({ position: { x: 16, y: 16 } });
    await page.keyboard.type('04012027');
    await page.getByLabel('Closes: time').fill('17:30');
    await menu(page, 'Time zone').selectOption({ label: 'Lisbon (Europe)' });
    await box(page, 'Time to finish an old version').fill('2');
    await toggle(page, 'Keep unsent answers on the device').uncheck();
    await menu(page, 'Who may answer').selectOption({ label: 'People with a personal link' });
    await button(page, 'Add a site').click();
    await box(page, 'Site 1').pressSequentially('https://example.com');
    await addRow(group(page, 'Buttons and messages'), 'Submit (submit)');
    await box(page, 'Submit (submit)').fill('Book');

    await button(page, 'Add a test').click();
    await addRow(group(page, 'Someone answers'), 'Age');
    await box(page, 'Age').fill('12');
    await addRow(group(page, 'These are shown'), 'Age');
    await unfold(page);
    expect(await box(page, 'Workspace').isEditable()).toBe(false);
    await expectAccessible(page);

    await expect.poll(form, SAVED).toMatchObject({
      opens: '2027/3/1 9:05',
      closes: '2027-04-01 17:30',
      timezone: 'Europe/Lisbon',
      grace: '2h',
      drafts: 'false',
      access: 'invite',
      origins: ['https://example.com'],
      messages: { submit: 'Book' },
      tests: [{ answers: { age: '12' }, shown: ['age'] }],
    });
    expect(readDefinition((await saved())!, 'trip.yaml').diagnostics).toEqual([]);
  });

  it('removes each key whose control is cleared', async () => {
    const extra =
      'closes: 2027-04-01\nreview: yes\nlimit: 5\naccess: key\norigins: [https://example.com]\nmessages: { next: On }\n';
    const { page, saved } = await open(ONE_QUESTION + extra);
    await button(page, 'Settings').click();
    await button(page, 'Clear Closes').click();
    await toggle(page, 'Review before sending').uncheck();
    await box(page, 'Places in all').fill('');
    await menu(page, 'Who may answer').selectOption({ label: 'Anyone with the link' });
    await button(page, 'Remove site 1').click();
    await box(page, 'Next (next)').fill('');
    await expect.poll(saved, SAVED).toBe(ONE_QUESTION);
  });
});

describe('translations', () => {
  it('adds a language by name, and fills in what is missing by keyboard', async () => {
    const text = 'name: Tea\nfields:\n  - { key: d, type: select, label: Drink, options: [Green, Black] }\n';
    const { page, form, saved } = await open(text);
    await button(page, 'Translations').click();
    await menu(page, 'Add a language').fill('arabic');
    await page.keyboard.press('Enter');
    await page.getByText('4 of 4 missing').waitFor();
    await toggle(page, 'Only what is missing').check();
    const title = box(page, 'The form: Title, in Arabic');
    expect(await title.getAttribute('dir')).toBe('rtl');
    await title.focus();
    for (const words of ['شاي', 'مشروب', 'شاي أخضر']) {
      await page.keyboard.type(words);
      await page.keyboard.press('Enter');
    }
    await page.getByText('1 of 4 missing').waitFor();
    await expectAccessible(page);
    await expect
      .poll(async () => (await form()).fields[0].options, SAVED)
      .toEqual([{ value: 'Green', label: { en: 'Green', ar: 'شاي أخضر' } }, 'Black']);

    await button(page, 'Remove Arabic').click();
    await page.getByText('Its 3 translations go too.').waitFor();
    await button(page, 'Remove').click();
    await expect.poll(saved, SAVED).toBe(text);
  });

  it('lets a viewer read each language, and change none', async () => {
    const draft = await newDraft(
      studio,
      `locales: [en, pt, de]\n${ONE_QUESTION.replace('Trip', '{ en: Trip, de: Reise }')}`,
    );
    const page = await openBuilder(await studio.signIn('viewer'), browser, draft.url);
    await button(page, 'Translations').click();
    await menu(page, 'Into').selectOption('de');
    const title = box(page, 'The form: Title, in German');
    expect([await title.inputValue(), await title.isEditable()]).toEqual(['Reise', false]);
    expect(await button(page, 'Remove German').isDisabled()).toBe(true);
  });

  it('draws one page of the texts of 500 questions, and goes on to the next', async () => {
    const fields = Array.from(
      { length: 500 },
      (_, index) => `  - { key: q${index}, type: text, label: Question ${index} }\n`,
    );
    const { page } = await open(`name: Long\nlocales: [en, nl]\nfields:\n${fields.join('')}`);
    await button(page, 'Translations').click();
    await page.getByText('501 of 501 missing').waitFor();
    expect(await page.locator('.t-row').count()).toBe(50);
    await page.locator('.t-row textarea').last().press('Enter');
    await page.locator('.t-row', { hasText: 'Question 49' }).locator('textarea:focus').waitFor();
    await box(page, 'Search the texts').fill('question 499');
    await expect.poll(() => page.locator('.t-row').count()).toBe(1);
  });
});
