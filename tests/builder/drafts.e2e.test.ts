/** The builder's saving, check, preview and source view. */
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { findDraft } from '../../src/store/drafts.ts';
import { PASSWORD, startStudio, STUDIO_SURVEYS } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { box, button, newDraft, openBuilder, selectQuestion } from './support.ts';

const SHORT = `name: Trip
fields:
  - key: where
    type: text
    label: Where to?
  - key: why
    type: text
    label: Why there?
`;

const [studio, browser] = await Promise.all([startStudio(), launchBrowser()]);
const owner = await studio.signIn('owner');

const PATIENT = { timeout: 15_000 };
const title = (page: Page) => box(page, 'Title');
const source = (page: Page) => box(page, /^Source of/);
const status = (page: Page, words: string) =>
  page.locator('[data-saving]').getByText(words, { exact: true }).waitFor();
/** As when the person comes back to the tab, which looks at once. */
const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event('focus')));

async function writeSource(page: Page, text: string) {
  if (!(await source(page).isVisible())) await button(page, 'Source').click();
  await source(page).press('Control+a');
  await page.keyboard.insertText(text);
}

describe('saving', () => {
  test('work that could not be saved survives a reload, and Publish waits for the save', async () => {
    const draft = await newDraft(studio, SHORT);
    const page = await openBuilder(owner, browser, draft.url);
    page.on('dialog', (dialog) => void dialog.accept());
    await page.route('**/sync', (route) => route.abort());
    await title(page).fill('Tour');
    await button(page, 'Publish').click();
    await page.getByText('Your changes are kept in this browser').waitFor();
    await status(page, 'Not saved');
    await expectAccessible(page);

    await page.reload();
    await page.getByText('not saved last time are back').waitFor();
    expect(await title(page).inputValue()).toBe('Tour');
    await page.unroute('**/sync');
    await title(page).fill('Long tour');
    await button(page, 'Publish').click();
    await page.waitForURL(`${draft.editorUrl}/publish`);
    expect(await draft.saved()).toBe(SHORT.replace('Trip', 'Long tour'));
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('after a session has ended, signing in again saves what was typed', async () => {
    const draft = await newDraft(studio, SHORT);
    const page = await openBuilder(owner, browser, draft.url);
    await page.context().clearCookies();
    await title(page).fill('Tour');
    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      page.getByRole('link', { name: 'Sign in again' }).click(),
    ]);
    await tab.getByLabel('Email').fill(owner.email);
    await tab.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await button(tab, 'Sign in').click();
    await tab.locator('.b-header').waitFor();
    await comeBack(page);
    await status(page, 'Saved');
    expect(await draft.saved()).toBe(SHORT.replace('Trip', 'Tour'));
  });

  test('two editors see each other’s work, Undo keeps it, and a clash is theirs to settle', async () => {
    const draft = await newDraft(studio, SHORT);
    const one = await openBuilder(owner, browser, draft.url);
    // On another instance, in the adapter's own server.
    const second = await startStudio({ mode: 'stock', databaseUrl: studio.databaseUrl });
    const two = await openBuilder(await second.signIn('owner'), browser, draft.url);
    await title(one).fill('Tour');
    await expect.poll(() => title(two).inputValue(), PATIENT).toBe('Tour');
    await writeSource(two, SHORT.replace('Trip', 'Tour').replace('Why there?', 'Why not?'));
    await status(two, 'Saved');
    await comeBack(one);
    await button(one, 'Draft').click();
    await one.getByRole('menuitem', { name: 'See what came in last' }).click();
    await one.getByRole('dialog').getByText('label: Why there?').waitFor();
    await expectAccessible(one);
    await one.keyboard.press('Escape');
    await button(one, 'Undo').click();
    const shared = SHORT.replace('Why there?', 'Why not?');
    await expect.poll(draft.saved, PATIENT).toBe(shared);

    await two.context().setOffline(true);
    await title(two).fill('Second');
    await title(one).fill('First');
    await expect.poll(draft.saved, PATIENT).toContain('First');
    await two.context().setOffline(false);
    await button(two, 'Compare and choose').click();
    expect(await draft.saved()).toContain('First');
    await two.getByRole('radio', { name: /^Yours.*Second/ }).check();
    await expectAccessible(two);
    await button(two, 'Keep these').click();
    await expect.poll(draft.saved, PATIENT).toBe(shared.replace('Trip', 'Second'));
    await comeBack(one);
    await one.getByText('That replaced something that you wrote').waitFor();
    await button(two, 'Undo').click();
    await expect.poll(draft.saved, PATIENT).toBe(shared.replace('Trip', 'First'));
    await button(two, 'Preview').click();
    await two.frameLocator('iframe').getByRole('heading', { name: 'First' }).waitFor();
  });

  test('discarding asks first, and leaves the live form', async () => {
    const page = await openBuilder(owner, browser, '/studio/w/default/forms/note/build');
    await title(page).fill('Changed');
    await status(page, 'Saved');
    await button(page, 'Draft').click();
    await page.getByRole('menuitem', { name: 'Discard the draft' }).click();
    await expectAccessible(page);
    await button(page, 'Discard the draft').click();
    await status(page, 'No changes');
    expect(await title(page).inputValue()).toBe('Note');
    expect(await findDraft(studio.store.db, 'default', 'note')).toBeUndefined();

    await page.goto((await newDraft(studio, SHORT)).url);
    await button(page, 'Draft').click();
    await page.getByRole('menuitem', { name: 'Discard the draft' }).click();
    await page.getByText('it will be gone for good').waitFor();
    await button(page, 'Discard the draft').click();
    await page.waitForURL('/studio/w/default');
  });

  test('what is published while the builder is open can be brought into the draft', async () => {
    const page = await openBuilder(owner, browser, '/studio/w/default/forms/note/build');
    await title(page).fill('Mine');
    await status(page, 'Saved');
    const file = join(temporaryDirectory(), 'note.yaml');
    const published = STUDIO_SURVEYS['content/surveys/note.yaml'].replace('label: Note', 'label: Remarks');
    writeFileSync(file, published);
    expect(await studio.cli(['publish', file])).toMatchObject({ code: 0 });
    await comeBack(page);
    await page.getByText('The live form has changed since this draft was begun').waitFor();
    await expectAccessible(page);
    await button(page, 'Bring those changes in').click();
    await button(page, 'Edit Remarks').waitFor();

    await button(page, 'Publish').click();
    await page.waitForURL(/publish$/);
    expect(await page.getByRole('checkbox').count()).toBe(0);
    await button(page, 'Publish').click();
    await page.waitForURL(/share$/);
    await page.goto('/studio/w/default/forms/note/build');
    await status(page, 'No changes');
    expect(await title(page).inputValue()).toBe('Mine');
  });
});

const RICH = `name: { en: Trip, de: Reise }
locales: [en, de]
closes: 2001-01-01
access: key
pages:
  - fields:
      - { key: going, type: boolean, label: { en: Going?, de: Dabei? }, required: true }
      - { key: name, type: text, label: { en: Your name, de: Dein Name }, when: going }
  - fields:
      - { key: photo, type: file, label: { en: Photo, de: Foto } }
      - key: guests
        type: repeat
        label: { en: Guests, de: Gäste }
        fields: [{ key: guest, type: text, label: { en: Guest's name, de: Gast } }]
      - { key: party, type: calculated, label: { en: Party, de: Gruppe }, value: count(guests) + 1 }
thanks:
  - { when: going, text: { en: 'See you, {{ name }} and {{ party }}', de: Bis dann } }
  - redirect: /sorry
`;

async function everyRow() {
  const { db } = studio.store;
  const tables = await db.introspection.getTables();
  const rows = await Promise.all(
    tables.map(({ name }) =>
      db
        .selectFrom(name as 'users')
        .selectAll()
        .execute(),
    ),
  );
  return { rows, files: readdirSync(dirname(studio.databaseUrl.replace('file:', '')), { recursive: true }) };
}

describe('the preview', () => {
  test('runs the real form to its ending, and stores nothing', async () => {
    const draft = await newDraft(studio, RICH);
    const before = await everyRow();
    const page = await openBuilder(owner, browser, draft.url);
    const asked: string[] = [];
    page.on('request', (request) => asked.push(request.url()));
    const steps = await page.evaluate(() => history.length);
    await button(page, 'Preview').click();
    const frame = page.frameLocator('iframe');
    await frame.getByRole('button', { name: 'Next' }).click();
    await frame.getByText('There is a problem').waitFor();
    expect(await frame.getByLabel('Your name').isVisible()).toBe(false);
    await frame.getByLabel('Yes').check();
    await frame.getByLabel('Your name').fill('Visitor');
    await frame.getByRole('button', { name: 'Deutsch' }).click();
    expect(await frame.getByLabel('Dein Name').inputValue()).toBe('Visitor');
    await frame.getByRole('button', { name: 'English' }).click();
    await frame.getByLabel('Your name').waitFor();
    await frame.getByRole('button', { name: 'Next' }).click();
    await frame
      .getByLabel('Photo')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
    await frame.getByRole('checkbox', { name: 'a.txt' }).waitFor();
    await frame.getByRole('button', { name: /^Add/ }).click();
    await frame.getByLabel("Guest's name").last().fill('Friend');
    await frame.getByRole('button', { name: 'Submit' }).click();
    await frame.getByText('See you, Visitor and 2').waitFor();
    await expectAccessible(page);

    await button(page, 'Desktop').click();
    await expect.poll(() => frame.locator('html').evaluate(() => innerWidth)).toBe(960);
    await button(page, 'Phone').click();
    await button(page, 'Start again').click();
    await frame.getByLabel('No', { exact: true }).check();
    await frame.getByRole('button', { name: 'Next' }).click();
    await frame.getByRole('button', { name: 'Submit' }).click();
    await page.getByText('would now send the visitor to /sorry').waitFor();

    expect(await frame.locator('[toolname]').count()).toBe(0);
    expect(asked.filter((url) => !url.includes(draft.editorUrl))).toEqual([]);
    expect(await page.evaluate(() => [localStorage.length, sessionStorage.length, history.length])).toEqual([
      0,
      0,
      steps,
    ]);
    expect(await everyRow()).toEqual(before);
  });

  test('follows edits and the selection, and keeps the answers through errors and other panes', async () => {
    const page = await openBuilder(owner, browser, (await newDraft(studio, SHORT)).url);
    const frame = page.frameLocator('iframe');
    await button(page, 'Preview').click();
    await frame.getByLabel('Where to?').fill('Lisbon');
    await title(page).fill('Tour');
    await frame.getByRole('heading', { name: 'Tour' }).waitFor();
    expect(await frame.getByLabel('Where to?').inputValue()).toBe('Lisbon');
    expect(await title(page).evaluate((input) => input === document.activeElement)).toBe(true);

    await title(page).fill('');
    await page.getByText('This is the last version that worked').waitFor();
    await page.getByText('The form has no title').first().waitFor();
    expect(await frame.getByLabel('Where to?').inputValue()).toBe('Lisbon');

    await writeSource(page, SHORT.replace(/text(\n.*Why)/, 'nps$1'));
    await selectQuestion(page, 'Why there?');
    await button(page, 'Preview').click();
    await frame.locator('[data-selected]').getByLabel('10').check();
    expect(await frame.getByLabel('Where to?').inputValue()).toBe('Lisbon');
  });

  test('shows a viewer the saved text only', async () => {
    const draft = await newDraft(studio, SHORT);
    const viewer = await studio.signIn('viewer');
    const page = await openBuilder(viewer, browser, draft.url);
    await button(page, 'Preview').click();
    await page.frameLocator('iframe').getByLabel('Where to?').waitFor();
    const body = { person: viewer.id, file: 'a.yaml', revision: '', text: RICH, preview: { known: [] } };
    const response = await viewer.fetch(`${draft.editorUrl}/preview/check`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    expect((await response.json()).preview.html).toContain('Where to?');
  });
});

test('the source view and the builder share the text, its faults, the selection and Undo', async () => {
  const draft = await newDraft(studio, SHORT);
  const page = await openBuilder(owner, browser, draft.url);
  await title(page).fill('Tour');
  await button(page, 'Source').click();
  await source(page).getByText('Tour').waitFor();
  await selectQuestion(page, 'Why there?');
  await expect.poll(() => page.locator('.cm-line.selected').first().textContent()).toBe('  - key: why');

  await source(page).press('Control+End');
  await page.keyboard.type('    oops: [');
  await page.getByText('The text cannot be read').waitFor();
  await page
    .getByRole('button', { name: /^Line \d+:/ })
    .first()
    .click();
  await page.locator('.cm-lintRange-error, .cm-lintPoint-error').first().waitFor({ state: 'attached' });
  await expect.poll(draft.saved, PATIENT).toContain('oops: [');
  await expectAccessible(page);

  await expect
    .poll(async () => {
      await page.keyboard.press('Control+z');
      return source(page).textContent();
    }, PATIENT)
    .toContain('Trip');
  expect(await title(page).inputValue()).toBe('Trip');
  await page.keyboard.press('Escape');
  expect(await page.evaluate(() => document.activeElement?.className)).toBe('b-pane-foot');
});

test('Publish lists the errors of a faulty draft, and Undo outlasts a reload', async () => {
  const text = 'name: Kept\nfields:\n  - { key: a, type: text, label: First }\n';
  const draft = await newDraft(studio, text);
  const page = await openBuilder(owner, browser, draft.url);
  await selectQuestion(page, 'First');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('Backspace');
  await button(page, 'Publish').click();
  await page.getByRole('dialog', { name: 'Mend these before you publish' }).waitFor();
  expect(await draft.saved()).not.toBe(text);
  await page.reload();
  await button(page, 'Undo').click();
  await expect.poll(draft.saved).toBe(text);
});
