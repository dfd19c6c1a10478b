import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import {
  choice,
  holdBack,
  loseNextResponse,
  press,
  startTrip,
  storedFor,
  submitAs,
  thanked,
} from './person.ts';
import { useStage } from './stage.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

const stage = useStage();

const name = (page: Page) => page.getByLabel('Your name');
const resumed = (page: Page) => page.getByText('We kept your answers');
const draftCount = (page: Page) => page.evaluate('localStorage.length');

test('a closed tab resumes at its step, until the person starts again', async () => {
  const page = await stage.visit('/none');
  const [closed] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate('void open("/f/trip?source=poster")'),
  ]);
  await closed.waitForLoadState();
  await startTrip(closed, 'Returner', 'No');
  await closed.getByLabel('Your town').fill('Évora');
  await closed.close({ runBeforeUnload: true });
  await expect.poll(() => page.evaluate('JSON.stringify(localStorage)')).toContain('Évora');

  await page.goto('/f/trip?utm_medium=print&source=poster');
  await resumed(page).waitFor();
  expect(await page.getByRole('textbox', { name: 'Your town' }).inputValue()).toBe('Évora');
  expect(await page.locator('[name=source]').inputValue()).toBe('poster');
  await expectAccessible(page);
  await press(page, 'Start again');
  expect(await page.getByRole('textbox', { name: 'Your name' }).inputValue()).toBe('');
  await page.reload();
  expect([await resumed(page).isVisible(), await draftCount(page)]).toEqual([false, 0]);
});

test('a draft lasts a week', async () => {
  const page = await stage.visit('/f/tea');
  await page.getByLabel('Tea word').fill('Oolong');
  await page.reload();
  for (const [days, text] of [
    [6, 'Oolong'],
    [8, ''],
  ] as const) {
    await page.clock.setFixedTime(Date.now() + days * DAY_MS);
    await page.reload();
    expect(await page.getByLabel('Tea word').inputValue()).toBe(text);
  }
  expect(await draftCount(page)).toBe(0);
});

test('success clears the draft and tells the site, and the next person gets a blank form', async () => {
  const page = await stage.visit('/f/logic');
  await name(page).fill('Tablet');
  await expect.poll(() => draftCount(page)).toBe(1);
  await page.evaluate(`document.addEventListener('askwell:sent', (event) => (window.sent = event.detail))`);
  await submitAs(page, stage.server, 'logic', 'Tablet');
  expect(await page.evaluate('window.sent')).toEqual({ id: expect.any(String) });
  await page.reload();
  expect([await name(page).inputValue(), await draftCount(page)]).toEqual(['', 0]);
});

test('`drafts: false` keeps nothing', async () => {
  const page = await stage.visit('/f/kiosk');
  await name(page).fill('Private');
  await page.reload();
  expect([await name(page).inputValue(), await draftCount(page)]).toEqual(['', 0]);
});

test.each([
  ['Typed', ''],
  ['Linked', '?who=Linked'],
])('a lost response, a reload and a resend store one submission (%s)', async (who, query) => {
  const page = await stage.visit(`/f/logic${query}`);
  if (!query) await name(page).fill(who);
  await loseNextResponse(page);
  await press(page);
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  await page.reload();
  expect(await submitAs(page, stage.server, 'logic', who)).toEqual({ who });
});

test('a lost response, a change of language and a resend store one submission', async () => {
  const page = await stage.visit('/f/tongues?who=Twice&metres=2');
  await press(page, 'Next');
  await loseNextResponse(page);
  await press(page);
  await page.getByText('We could not confirm').waitFor();
  await press(page, 'Português');
  await page.waitForURL('**/pt/f/tongues?*');
  await page.getByLabel('Metros').press('Enter');
  await page.locator('.aw-thanks').waitFor();
  expect(await storedFor(stage.server, 'Twice', 'tongues')).toHaveLength(1);
});

test('what is entered while the script loads wins over the draft, which wins over a default', async () => {
  const page = await stage.visit('/f/kinds?at=05:00');
  await name(page).fill('Draft');
  await page.getByLabel('Wake-up call').fill('06:00');
  await page.getByLabel('Meat').check();
  const release = await holdBack(page, /\.js$/);
  await page.reload({ waitUntil: 'commit' });
  await name(page).fill('Newer');
  await page.getByLabel('S', { exact: true }).check();
  release();
  await resumed(page).waitFor();
  const answers = await submitAs(page, stage.server, 'kinds', 'Newer');
  expect(answers).toMatchObject({ diet: ['Meat'], size: 'S', at: '06:00' });
});

test.each([
  ['forbidden', `Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied'); } })`],
  ['full', `Storage.prototype.setItem = () => { throw new Error('Full'); }`],
])('the form works where storage is %s', async (who, script) => {
  const page = await stage.visit('/f/logic', {}, (blank) => blank.addInitScript(script));
  await name(page).fill(who);
  await page.evaluate(`document.dispatchEvent(new Event('visibilitychange'))`);
  expect(await submitAs(page, stage.server, 'logic', who)).toEqual({ who });
});

test.each([
  ['/f/kinds?source=1', '/f/kinds?source=2'],
  ['/f/kinds?source=1', '/f/kinds'],
  ['/f/kinds?_key=one', '/f/kinds?_key=two'],
  ['/f/every', '/a'],
  ['/a?item=1', '/a?item=2'],
])('the draft of %s does not show at %s, and waits for its own link', async (own, other) => {
  const page = await stage.visit(own);
  await name(page).fill('First');
  await page.goto(other);
  expect([await name(page).inputValue(), await resumed(page).isVisible()]).toEqual(['', false]);
  await name(page).fill('Second');
  await page.goto(own);
  expect(await name(page).inputValue()).toBe('First');
});

test('an older draft does not hide a link’s value', async () => {
  const page = await stage.visit('/f/kinds');
  await choice(page, 'Shirt', 'M').check();
  await name(page).fill('Older');
  await page.goto('/f/kinds?size=S');
  expect(await choice(page, 'Shirt', 'S').isChecked()).toBe(true);
});

test('a change of language keeps the link where the browser withholds the referrer', async () => {
  const page = await stage.visit('/f/tongues?metres=2');
  await page.evaluate(`document.head.insertAdjacentHTML('beforeend', '<meta name=referrer content=origin>')`);
  await name(page).fill('Linked');
  await press(page, 'Português');
  await page.waitForURL('**/pt/f/tongues?metres=2');
});

test('starting again keeps what the site’s script put in a hidden field, and not what a draft did', async () => {
  const page = await stage.visit('/f/kinds');
  const source = page.locator('[name=source]');
  const setSource = () => page.evaluate(`document.querySelector('[name=source]').value = 'app'`);
  for (const scriptRunsAgain of [false, true]) {
    await setSource();
    await name(page).fill('Earlier');
    await page.reload();
    expect(await source.inputValue()).toBe('app');
    if (scriptRunsAgain) await setSource();
    await press(page, 'Start again');
    expect(await source.inputValue()).toBe(scriptRunsAgain ? 'app' : '');
  }
  await name(page).fill('Scripted');
  expect(await submitAs(page, stage.server, 'kinds', 'Scripted')).toMatchObject({ source: 'app' });
  await press(page, 'Start a new response');
  expect(await source.inputValue()).toBe('app');
});

test('a ranking keeps its gaps', async () => {
  const page = await stage.visit('/f/kinds');
  await page.getByLabel('Place 3', { exact: true }).selectOption('Tea');
  await page.reload();
  const places = await page.getByRole('combobox', { name: 'Place' }).all();
  expect(await Promise.all(places.map((place) => place.inputValue()))).toEqual(['', '', 'Tea']);
});

/** Opens a form over a stored draft. `members` is JSON text, whose names replace the sound ones. */
function visitWithDraft(members: string) {
  const sound = `"input":{"who":"Sound"},"numbers":{"decimal":".","group":","},"key":"1700000000000-1-2-3-${Date.now()}"`;
  const draft = JSON.stringify(`{${sound},"expires":${Date.now() + DAY_MS},${members}}`);
  return stage.visit('/f/kinds', {}, (blank) =>
    blank.addInitScript(`localStorage.setItem('askwell:draft:/api/v1/f/kinds/page#aw', ${draft})`),
  );
}

test('a draft’s names reach no prototype, and no locked field', async () => {
  const page = await visitWithDraft(
    '"input":{"who":"Heir","__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}},"plan":"Gold"}',
  );
  expect(await submitAs(page, stage.server, 'kinds', 'Heir')).toEqual({ who: 'Heir', plan: 'Basic' });
  expect(await page.evaluate('({}).polluted')).toBeUndefined();
});

test.each([
  ['text', '"'],
  ['key', '"key":"語"'],
  ['marks', '"numbers":{"decimal":"]("}'],
  ['channel', '"channel":"x&version=y","step":{}'],
  ['shapes', '"input":{"who":{"toString":1},"rating":"x","order":{"length":9},"diet":[[null]]}'],
  ['depth', `"input":{"who":${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
])('a draft with damaged %s leaves a working form', async (who, members) => {
  const page = await visitWithDraft(members);
  await name(page).fill(who);
  await expect
    .poll(() => page.evaluate('localStorage.getItem(localStorage.key(0))'))
    .toContain(`"who":"${who}"`);
  await submitAs(page, stage.server, 'kinds', who);
});

async function secondTab(page: Page) {
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(`void open(location.href, '', 'noopener')`),
  ]);
  await tab.waitForLoadState();
  return tab;
}

test('two tabs of one response show the same answers, and both go blank when it is sent', async () => {
  const first = await stage.visit('/f/logic');
  await name(first).fill('Tabbed');
  await expect.poll(() => draftCount(first)).toBe(1);
  const second = await secondTab(first);
  await second.getByLabel('Nights').fill('2');
  await expect.poll(() => first.getByLabel('Price').textContent()).toBe('80');
  expect(await submitAs(first, stage.server, 'logic', 'Tabbed')).toMatchObject({ nights: 2 });
  await expect.poll(() => name(second).inputValue()).toBe('');
  await second.reload();
  expect([await name(second).inputValue(), await draftCount(second)]).toEqual(['', 0]);
});

test('a response that is changed and sent again after a lost reply goes blank in the other tab too', async () => {
  const first = await stage.visit('/f/logic');
  await name(first).fill('Unheard');
  await loseNextResponse(first);
  await press(first);
  await first.getByRole('button', { name: 'Try again' }).waitFor();
  const second = await secondTab(first);
  await second.getByLabel('Nights').fill('2');
  await press(second);
  await second.getByText('Your earlier answers did arrive').waitFor();
  await press(second, 'Try again');
  await thanked(second);
  await expect.poll(() => name(first).inputValue()).toBe('');
  expect(await draftCount(first)).toBe(0);
  expect(await storedFor(stage.server, 'Unheard', 'logic')).toHaveLength(2);
});

test('a second response in another tab leaves the first alone', async () => {
  const first = await stage.visit('/f/logic');
  await name(first).fill('Elder');
  await expect.poll(() => draftCount(first)).toBe(1);
  const second = await secondTab(first);
  await press(second, 'Start again');
  await name(second).fill('Younger');
  await press(second);
  await thanked(second);
  await first.reload();
  await submitAs(first, stage.server, 'logic', 'Elder');
  expect(await storedFor(stage.server, 'Younger', 'logic')).toHaveLength(1);
});
