import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { revisionOf } from '../../src/editing/text.ts';
import { findDraft } from '../../src/store/drafts.ts';
import { startStudio, STUDIO_SURVEYS } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { liveVersion, post, publishText } from './support.ts';

const FORMS = '/studio/w/default/forms';
const BUILT = STUDIO_SURVEYS['content/surveys/everything.yaml'];
const EDITED = BUILT.replace('label: Your name', 'label: Your <b>full</b> name').replace(
  '[Tea, Coffee, Water]',
  '[Tea, Water]',
);

const studio = await startStudio();
const owner = await studio.signIn('owner');
const browser = await launchBrowser({ webmcp: 'flag' });
const built = await liveVersion(studio, 'everything');
await studio.submit('everything', { drinks: ['Coffee'] });

async function saveDraft(handle: string, source: string) {
  const $ = load(await (await owner.fetch(`${FORMS}/${handle}/edit`)).text());
  const revision = $('#editor [name=revision]').val() as string;
  expect((await owner.post(`${FORMS}/${handle}/edit`, { source, revision, intent: 'save' })).status).toBe(
    303,
  );
}

async function reviewFields(handle: string) {
  const $ = load(await (await owner.fetch(`${FORMS}/${handle}/edit/publish`)).text());
  return Object.fromEntries(
    $('form.publish')
      .serializeArray()
      .map(({ name, value }) => [name, value]),
  );
}

test('with scripts off, an owner reads the changes and the harm, publishes, and rolls back', async () => {
  const page = await owner.page(browser, { scripts: false, viewport: PHONE });
  await page.goto(`${FORMS}/everything/edit`);
  await page.locator('textarea').fill(EDITED);
  await page.getByRole('button', { name: /^Publish/ }).click();
  await page.getByRole('heading', { name: 'What changes' }).waitFor();
  expect(await page.locator('.changes del').allTextContents()).toEqual(['was Your name', 'was Coffee']);
  expect(await page.locator('.changes ins').allTextContents()).toEqual(['is now Your <b>full</b> name']);
  expect(await page.locator('.problem').textContent()).toMatch(
    /1 stored response.*“Drinks” – The option Coffee of drinks was removed/,
  );
  // The buttons come after a warning, and never lie over it.
  const [warning, buttons] = await Promise.all(
    ['.problem', '.publish-actions'].map((each) => page.locator(each).boundingBox()),
  );
  expect(buttons!.y).toBeGreaterThanOrEqual(warning!.y + warning!.height);
  await page.getByLabel('I understand').check();
  await page.getByRole('button', { name: 'Publish', exact: true }).dblclick();
  await page.waitForURL(/\/share$/);
  expect(await (await fetch(`${studio.url}/f/everything`)).text()).toContain('Your &lt;b>full');
  expect(await findDraft(studio.store.db, 'default', 'everything')).toBeUndefined();

  await page.getByRole('link', { name: 'History' }).click();
  expect(await page.locator('.releases > li .muted').allTextContents()).toEqual([
    expect.stringMatching(/^Published in the Studio by Owner of default .* 0 responses$/),
    expect.stringMatching(/^Deployed from its file .* 1 response$/),
  ]);
  await page.getByText('npx askwell pull everything').waitFor();
  await page.getByRole('link', { name: /^Roll back/ }).click();
  expect(await page.locator('.changes ins').allTextContents()).toEqual(['is now Your name', 'is now Coffee']);
  await page.getByRole('button', { name: 'Roll back' }).click();
  await page.getByText('Rolled back. Version').waitFor();
  expect(await liveVersion(studio, 'everything')).toBe(built);
});

test('only what was shown and agreed to goes live, and only for an owner', async () => {
  const address = `${FORMS}/everything/edit/publish`;
  await saveDraft('everything', EDITED);
  const shown = await reviewFields('everything');
  const viewer = await studio.signIn('viewer');
  const stranger = await studio.signIn('owner', 'other');
  expect((await viewer.post(address, { ...shown, force: 'on' })).status).toBe(403);
  expect((await stranger.post(address, { ...shown, force: 'on' })).status).toBe(404);
  for (const action of ['rollback', 'close', 'archive', 'open', 'schedule'])
    expect(
      (await viewer.post(`${FORMS}/everything/history/${action}`, { version: String(built) })).status,
    ).toBe(403);
  expect((await owner.post(address, shown)).status).toBe(409);

  const failing = `${EDITED}tests: [{ answers: {}, hidden: [name] }]\n`;
  await saveDraft('everything', `${EDITED}# More.\n`);
  expect(await (await owner.post(address, { ...shown, force: 'on' })).text()).toContain(
    'has changed the draft since you looked',
  );
  await saveDraft('everything', failing);
  const refused = await owner.post(address, { ...shown, revision: revisionOf(failing), force: 'on' });
  expect([refused.status, await refused.text()]).toEqual([
    400,
    expect.stringMatching(/Line \d+: the test 1 fails/),
  ]);
  expect(await liveVersion(studio, 'everything')).toBe(built);
  await saveDraft('everything', EDITED);
});

test('a form is scheduled, closed, archived and opened under History, and each page passes axe', async () => {
  const page = await owner.page(browser, { viewport: PHONE });
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const status = async () => (await post(studio, 'note', {})).status;
  for (const path of ['edit/publish', 'history', `history/version?version=${built}`]) {
    await page.goto(`${FORMS}/everything/${path}`);
    await expectAccessible(page);
  }

  await saveDraft('note', 'name: Unfinished\nfields: [{ key: note, type: textarea, label: Note }]\n');
  await page.goto(`${FORMS}/note/history`);
  await page.getByLabel('Opens').fill('2099-03-02T09:00');
  await page.getByLabel('Closes').fill('2099-03-01T09:00');
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await press('Save the schedule');
  await page.getByRole('link', { name: 'The form must close after it opens.' }).waitFor();
  await page.getByLabel('Closes').fill('');
  await press('Save the schedule');
  await page.getByRole('heading', { name: 'Scheduled' }).waitFor();
  expect(await page.locator('h1').textContent()).toBe('Note');
  expect((await findDraft(studio.store.db, 'default', 'note'))!.text).toMatch(
    /Unfinished[^]*opens: .?2099-03-02/,
  );
  expect((await (await post(studio, 'note', {})).json()).detail).toBe(
    'The form opens at 2099-03-02T00:00:00.000Z.',
  );
  await page.goto(`${FORMS}/note/history`);
  await page.getByRole('link', { name: /^Roll back/ }).click();
  await expectAccessible(page);
  await press('Roll back');

  await page.getByRole('link', { name: 'Close the form' }).click();
  await press('Close the form');
  await page.getByRole('link', { name: 'Archive' }).click();
  expect(await status()).toBe(403);
  await press('Archive the form');
  await page.getByRole('heading', { name: 'Archived' }).waitFor();
  for (const path of ['/llms.txt', '/api/v1/openapi.json'])
    expect(await (await fetch(studio.url + path)).text()).not.toContain('/f/note');
  await press('Reopen the form');
  await page.getByRole('heading', { name: 'Live', exact: true }).waitFor();
  expect(await status()).toBe(201);
});

test('publish_form publishes a draft only once the owner has confirmed', async () => {
  const page = await owner.page(browser);
  const tab = await agent(page);
  await page.goto('/studio/w/default/settings');
  const answer = async (name: string, input: object, button: string) => {
    const { response } = await tab.start(name, input);
    const shown = await page.getByRole('dialog').textContent();
    await page.getByRole('dialog').getByRole('button', { name: button }).click();
    return { shown, ...(await response).output };
  };
  const fields = [{ key: 'a', type: 'text', label: 'A' }];
  expect(await answer('create_form', { name: 'By agent', fields }, 'Confirm')).toMatchObject({ live: false });
  expect(await answer('publish_form', { form: 'by-agent' }, 'Decline')).toMatchObject({ success: false });
  expect(await liveVersion(studio, 'by-agent')).toBe(401);
  const { version, url } = await answer('publish_form', { form: 'by-agent' }, 'Confirm');
  expect([await liveVersion(studio, 'by-agent'), url]).toEqual([version, '/f/by-agent']);
  expect((await answer('publish_form', { form: 'everything' }, 'Decline')).shown).toMatch(
    /Harm to stored answers.*Coffee/,
  );
  expect(await tab.call('publish_form', { form: 'private' })).toMatchObject({ success: false });
});

test('the command says when it replaces an edit of the Studio that no file has had', async () => {
  const version = await liveVersion(studio, 'by-agent');
  const publish = (name: string) =>
    publishText(studio, 'by-agent.yaml', `name: ${name}\nfields: [{ key: a, type: text, label: A }]`);
  expect((await publish('One')).stderr).toContain(`npx askwell rollback by-agent ${version}`);
  expect((await publish('Two')).stderr).toBe('Published by-agent.\n');
});

test('a form’s address can be changed until it is published', async () => {
  await owner.post('/studio/w/default/new', { template: 'contact' });
  const page = await owner.page(browser, { viewport: PHONE });
  await page.goto('/studio/w/default/drafts/contact/publish');
  await page.getByRole('link', { name: 'Change the address' }).click();
  const choose = async (handle: string) => {
    await page.getByLabel('The end of the address').fill(handle);
    await page.getByRole('button', { name: 'Use this address' }).click();
  };
  await choose('private');
  await page.getByRole('link', { name: /already taken/ }).waitFor();
  await expectAccessible(page);
  await choose('write-to-us');
  await page.getByRole('button', { name: 'Publish', exact: true }).click();
  await page.waitForURL(/write-to-us\/share$/);
  expect(await findDraft(studio.store.db, 'default', 'contact')).toBeUndefined();
  expect((await owner.post('/studio/w/default/drafts/write-to-us/address', { handle: 'other' })).status).toBe(
    409,
  );
});
