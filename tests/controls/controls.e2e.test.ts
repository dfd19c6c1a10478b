import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { arrivedAt, hasFocus, press, problems, storedFor, submitAs, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { PHONE } from '../support/browser.ts';
import { controlsSite } from './forms.ts';

const stage = useStage({ webmcp: 'flag' }, controlsSite);

const PARTS = { Talks: 'Good', Food: 'Good', Venue: 'Good' };
const slider = (page: Page) => page.getByRole('slider', { name: 'How is your health?' });
const reading = (page: Page) => slider(page).getAttribute('aria-valuetext');
const clear = (page: Page, key: string) => press(page.locator(`[data-field=${key}]`), 'Clear');

async function sendRatings(page: Page, who: string) {
  await page.getByLabel('Name').fill(who);
  for (const radio of await page.getByRole('radio', { name: /: Good$/ }).all()) await radio.check();
  return submitAs(page, stage.server, 'ratings', who);
}

function filledStars(page: Page) {
  return page
    .locator('.aw-stars label')
    .evaluateAll(
      (stars) => stars.filter((star) => getComputedStyle(star).fill !== 'rgba(0, 0, 0, 0)').length,
    );
}

describe('stars, a slider and a grid', () => {
  test.each([true, false])(
    'with scripts %s, stars fill and clear, and an untouched slider is unanswered',
    async (scripts) => {
      const page = await stage.visit('/f/ratings', { scripts });
      await page.getByRole('radio', { name: '3 of 5 stars' }).check();
      await page.keyboard.press('ArrowRight');
      expect(await filledStars(page)).toBe(4);
      await expectAccessible(page);
      await (scripts ? clear(page, 'room') : page.getByRole('radio', { name: 'No answer' }).check());
      expect(await filledStars(page)).toBe(0);
      const who = `Untouched ${scripts}`;
      expect(await sendRatings(page, who)).toEqual({ who, parts: PARTS });
    },
  );

  test('a grid’s link in the summary leads to its first open row', async () => {
    const page = await stage.visit('/f/ratings');
    const rows = page.locator('.aw-grid-row');
    await rows.first().getByRole('radio').first().check();
    await press(page, 'Submit');
    await page.getByRole('alert').getByRole('link').click();
    expect(await rows.nth(1).locator(':focus').count()).toBe(1);
  });

  test('with scripts off the slider is a dropdown, which logic follows', async () => {
    const page = await stage.visit('/f/ratings', { scripts: false });
    await page.getByRole('combobox', { name: 'How is your health?' }).selectOption('0');
    await page.getByLabel('What is wrong?').fill('A cold');
    expect(await sendRatings(page, 'Plain')).toMatchObject({ health: 0, why: 'A cold' });
  });

  test('the value under the resting thumb can be chosen, kept and cleared', async () => {
    const page = await stage.visit('/f/ratings');
    await page.getByText('How is your health?').click();
    expect([await hasFocus(slider(page)), await reading(page)]).toEqual([true, 'Not answered']);
    await page.keyboard.press('Space');
    expect(await reading(page)).toBe('50');
    await clear(page, 'health');
    expect([await hasFocus(slider(page)), await reading(page)]).toEqual([true, 'Not answered']);
    await slider(page).click();
    expect(await reading(page)).toBe('50');
    await page.keyboard.press('Home');
    await page.getByLabel('What is wrong?').waitFor();
    await page.reload();
    expect(await reading(page)).toBe('0 – The worst');
    await press(page, 'Start again');
    expect(await reading(page)).toBe('Not answered');
    await page.getByLabel('Name').fill('Back');
    await page.goto('/f/arabic');
    await page.goBack();
    expect(await reading(page)).toBe('Not answered');
    await page.reload();
    expect(await sendRatings(page, 'Back')).toEqual({ who: 'Back', parts: PARTS });
  });

  test('a finger that scrolls does not answer, and one that taps or drags does', async () => {
    const page = await stage.visit('/f/ratings', { viewport: PHONE, hasTouch: true, isMobile: true });
    const session = await page.context().newCDPSession(page);
    async function swipe(across: number, down: number) {
      const box = (await slider(page).boundingBox())!;
      const [x, y] = [box.x + box.width / 4, box.y + box.height / 2];
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
      for (const part of [0.1, 0.4, 0.7, 1]) {
        const touchPoints = [{ x: x + across * part, y: y + down * part }];
        await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await slider(page).tap();
    expect(await reading(page)).toBe('50');
    await swipe(210, 4);
    expect(await reading(page)).toBe('100 – The best');
    await clear(page, 'health');
    const top = await page.evaluate(() => scrollY);
    await swipe(6, -120);
    await page.waitForFunction((before) => scrollY > before, top);
    expect([await reading(page), await slider(page).inputValue()]).toEqual(['Not answered', '50']);
  });

  test('a slider in a repeat keeps its label, its steps and its error', async () => {
    const page = await stage.visit('/f/ratings');
    await press(page, 'Add');
    await press(page, 'Add another');
    const efforts = page.getByRole('slider', { name: 'Effort' });
    await efforts.last().press('ArrowRight');
    await page.getByRole('button', { name: 'Remove' }).first().click();
    await expectAccessible(page);
    expect(await efforts.getAttribute('aria-valuetext')).toBe('600');
    expect(await sendRatings(page, 'Days')).toMatchObject({ days: [{ effort: 600 }] });
  });

  test('a grid is a table where it fits, stacks on a phone, and marks each open row', async () => {
    const page = await stage.visit('/f/ratings');
    const topOf = async (name: string) => (await page.getByRole('radio', { name }).boundingBox())!.y;
    expect(await topOf('Talks: Good')).toBe(await topOf('Talks: Very poor'));
    await page.getByRole('radio', { name: 'Talks: Good' }).check();
    await press(page);
    const marked = page.getByRole('group', { name: /Answer this row/ });
    await expect.poll(() => marked.count()).toBe(2);
    await expectAccessible(page);
    expect(await topOf('Talks: Good')).toBe(await topOf('Talks: Very poor'));
    await page.getByRole('radio', { name: 'Venue: Good' }).check();
    expect(await marked.count()).toBe(1);
    await page.setViewportSize(PHONE);
    expect(await topOf('Talks: Good')).toBeGreaterThan(await topOf('Talks: Very poor'));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  });

  test.each([true, false])('an agent answers them, with scripts %s', async (scripts) => {
    const page = await stage.visit('/f/ratings', { scripts });
    const assistant = await agent(page, { declarative: !scripts });
    const who = `Agent ${scripts}`;
    const cells = Object.fromEntries(Object.entries(PARTS).map(([row, cell]) => [`parts.${row}`, cell]));
    const given = scripts ? { room: 4, health: 73, parts: PARTS } : { room: '4', health: '73', ...cells };
    await assistant.start('submit_form', { who, ...given });
    await thanked(page);
    const [stored] = await storedFor(stage.server, who, 'ratings');
    expect(stored!.answers).toEqual({ who, room: 4, health: 73, parts: PARTS });
  });
});

describe('one question at a time', () => {
  const onShow = (page: Page) =>
    page
      .locator('.aw-step:not([hidden]) :is(.aw-field, .aw-note):visible')
      .evaluateAll((boxes) => boxes.map((box) => box.dataset.field));
  const at = (page: Page, key: string) => page.locator(`[data-field=${key}]:focus-within`).waitFor();
  const note = (page: Page) => page.locator('.aw-note:focus', { hasText: 'Nearly there' }).waitFor();

  async function answer(page: Page, key: string, text = '') {
    await at(page, key);
    await page.keyboard.type(text);
    await page.keyboard.press('Enter');
  }

  async function begin(who: string, options?: { scripts: boolean }) {
    const page = await stage.visit('/f/interview?source=poster', { reducedMotion: 'reduce', ...options });
    await page.getByLabel('What is your name?').focus();
    await answer(page, 'who', who);
    return page;
  }

  test('a person fills it in by keyboard alone', async () => {
    const page = await begin('Keys abc');
    await page
      .getByRole('group', { name: 'About you 2 of 7' })
      .getByLabel('How old are you, Keys abc?')
      .waitFor();
    await answer(page, 'age', '40');
    await answer(page, 'drink');
    await expect.poll(problems(page)).toEqual(['Answer “What do you drink?”']);
    await expectAccessible(page);
    // From the summary, and then among the radios: neither turns the page.
    await page.keyboard.press('b');
    await page.keyboard.press('ArrowUp');
    expect(await page.getByRole('radio', { name: 'Tea', exact: true }).isChecked()).toBe(true);
    expect(await onShow(page)).toEqual(['drink']);
    await page.keyboard.press('Enter');
    await answer(page, 'milk', 'b');
    await answer(page, 'cups', '10');
    await note(page);
    await page.keyboard.press('Enter');
    await at(page, 'first');
    expect(await onShow(page)).toEqual(['first', 'last']);
    await page.keyboard.type('5');
    await page.keyboard.press('Tab');
    await answer(page, 'last', '3');
    await expect.poll(problems(page)).toEqual(['Leave after you arrive']);
    await page.keyboard.press('Enter');
    await answer(page, 'last', '0');
    await answer(page, 'story', 'a');
    await page.keyboard.type('b');
    await page.keyboard.press('Control+Enter');
    await arrivedAt(page, 'Check your answers');
    await press(page, /^Change.*With milk/);
    await answer(page, 'milk', 'a');
    await arrivedAt(page, 'Check your answers');
    expect(await submitAs(page, stage.server, 'interview', 'Keys abc')).toEqual({
      ...{ source: 'poster', who: 'Keys abc', age: 40, drink: 'Tea', milk: true, cups: 10 },
      ...{ first: 5, last: 30, nights: 25, story: 'a\nb' },
    });
  });

  test('a letter chooses only in its own question, and never while text is typed or composed', async () => {
    const page = await begin('Letters');
    await answer(page, 'age', '40');
    await at(page, 'drink');
    const checked = () =>
      page
        .locator('[name=drink]:checked')
        .evaluateAll((all) => all.map((each) => each.getAttribute('value')));
    await page.locator(':focus').dispatchEvent('keydown', { key: 'a', code: 'KeyA', isComposing: true });
    await page.keyboard.press('Control+b');
    await page.getByRole('button', { name: 'Next' }).press('a');
    expect(await checked()).toEqual([]);
    // The key in the place of D, on a Russian keyboard.
    await page.locator('[data-field=drink]').dispatchEvent('keydown', { key: 'в', code: 'KeyD' });
    await page.keyboard.press('Tab');
    await page.keyboard.type('cacao');
    expect([await checked(), await onShow(page)]).toEqual([['other'], ['drink', 'drink_other']]);
    await page.keyboard.down('Enter');
    await note(page);
    // The key is still held.
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await note(page);
    await page.goBack();
    await at(page, 'drink');
    await page.reload();
    expect(await page.getByLabel('Please specify').inputValue()).toBe('cacao');
    expect(await onShow(page)).toEqual(['drink', 'drink_other']);
    await press(page, 'Back');
    await at(page, 'age');
  });

  test('a searchable list takes letters as text, and a signature takes none', async () => {
    const page = await stage.visit('/f/signed');
    await page.getByLabel('Name').first().press('Enter');
    await at(page, 'fruit');
    // An open list would cover Next.
    expect(await page.getByRole('combobox').getAttribute('aria-expanded')).toBe('false');
    await page.keyboard.type('b');
    expect(await page.getByRole('combobox').inputValue()).toBe('b');
    await page.getByRole('combobox').fill('');
    await page.keyboard.press('Escape');
    await press(page, 'Next');
    await page.locator('[data-field=sign]:focus').waitFor();
    await page.keyboard.press('a');
    expect(await page.locator('[data-key], input:checked').count()).toBe(0);
  });

  test('the page takes no focus as it opens, and Enter works all the same', async () => {
    const page = await stage.visit('/f/interview');
    expect(await page.locator('.aw :focus').count()).toBe(0);
    await page.keyboard.press('Enter');
    await expect.poll(problems(page)).toEqual(['Answer “What is your name?”']);
    await page.keyboard.type('Ana');
    expect(await page.getByRole('textbox').inputValue()).toBe('Ana');
  });

  test('a letter answers the first question before anything has the focus', async () => {
    const page = await stage.visit('/f/poll');
    await page.keyboard.press('b');
    expect(await page.getByRole('radio', { name: 'Coffee' }).isChecked()).toBe(true);
    await page.keyboard.press('Enter');
    await at(page, 'who');
  });

  test('in a site’s page each form turns by itself, and the page keeps its own keys', async () => {
    const page = await stage.visit('/host', { reducedMotion: 'reduce' });
    await page.keyboard.press('b');
    await page.keyboard.press('Enter');
    expect(await page.locator('input:checked, .aw-summary:visible').count()).toBe(0);
    await page.getByLabel('What is your name?').focus();
    await answer(page, 'who', 'Guest');
    await page.getByRole('radio', { name: 'Tea' }).check();
    await page.keyboard.press('b');
    await page.keyboard.press('Enter');
    expect(await onShow(page)).toEqual(['who', 'age']);
    await expectAccessible(page);
    await page.goBack();
    await expect.poll(() => onShow(page)).toEqual(['drink', 'age']);
    await answer(page, 'drink');
    await answer(page, 'who', 'Hosted');
    await answer(page, 'cups');
    await thanked(page);
    const [stored] = await storedFor(stage.server, 'Hosted', 'poll');
    expect(stored!.answers).toEqual({ drink: 'Coffee', who: 'Hosted' });
  });

  test('with scripts off, each post brings one question, which has the focus', async () => {
    const page = await begin('Posts', { scripts: false });
    await answer(page, 'age', '40');
    await at(page, 'drink');
    expect(await onShow(page)).toEqual(['drink']);
    await expectAccessible(page);
    await page.getByRole('radio', { name: 'Water' }).check();
    await press(page, 'Next');
    await page.getByRole('heading', { name: 'Nearly there' }).waitFor();
    await press(page, 'Next');
    await answer(page, 'first', '1');
    await at(page, 'story');
    await press(page, 'Next');
    await arrivedAt(page, 'Check your answers');
    const answers = { source: 'poster', who: 'Posts', age: 40, drink: 'Water', first: 1 };
    expect(await submitAs(page, stage.server, 'interview', 'Posts')).toEqual(answers);
  });

  test.each([true, false])(
    'a screen-out ends the form after its question, with scripts %s',
    async (scripts) => {
      const page = await begin(`Young ${scripts}`, { scripts });
      await answer(page, 'age', '12');
      await page.getByText('Adults only.').waitFor();
      expect(await storedFor(stage.server, `Young ${scripts}`, 'interview')).toMatchObject([
        { outcome: 'screened' },
      ]);
    },
  );

  test('a long form follows its logic, is finished later on its question, and can be edited', async () => {
    const first = await stage.visit('/f/long');
    await first.getByLabel('Name').focus();
    await answer(first, 'who', 'Long');
    await first.keyboard.press('a');
    await first.getByText('2 of 58').waitFor();
    await answer(first, 'more', 'b');
    await at(first, 'last');
    await first.keyboard.press('End');
    await press(first, 'Finish later');
    const page = await stage.visit(await first.getByRole('textbox').inputValue());
    await page.getByRole('group', { name: '3 of 3' }).getByRole('slider').waitFor();
    expect(await submitAs(page, stage.server, 'long', 'Long')).toEqual({ who: 'Long', more: false, last: 5 });
    await page.goto((await page.locator('a[href*="_edit="]').getAttribute('href'))!);
    await press(page, 'Next');
    await answer(page, 'more');
    await at(page, 'last');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Enter');
    await expect.poll(async () => (await storedFor(stage.server, 'Long', 'long'))[0]!.answers.last).toBe(4);
  });

  test('the funnel and the unfinished answers name the question', async () => {
    const page = await begin('Leaver');
    await answer(page, 'age', '40');
    await at(page, 'drink');
    const partials = await stage.server.cli(['export', 'interview', '--partials', '--format', 'jsonl']);
    expect(partials.stdout.split('\n').find((line) => line.includes('Leaver'))).toContain('page1.drink');
    const { funnel } = JSON.parse((await stage.server.cli(['summary', 'interview'])).stdout);
    expect(funnel.pages.slice(2, 4)).toMatchObject([
      { key: 'page1.drink', title: 'What do you drink?' },
      { key: 'page1.milk', conditional: true },
    ]);
  });

  test('an agent’s answers are named on the screen on show, and marked on their own', async () => {
    const page = await stage.visit('/f/interview');
    const assistant = await agent(page);
    await assistant.call('set_field_value', { field: 'drink', value: 'Coffee' });
    await page.getByRole('status').getByText('What do you drink?').waitFor();
    await assistant.call('focus_field', { field: 'drink' });
    await page.locator('[data-field=drink]').getByText('Filled in by your assistant').waitFor();
    await assistant.call('submit_form', { who: 'Helped', age: 30 });
    await thanked(page);
  });

  test.each([true, false])(
    'shuffled questions and pages come in the stored order, with scripts %s',
    async (scripts) => {
      const page = await stage.visit('/f/shuffled', { scripts });
      const who = `Shuffled ${scripts}`;
      await page.getByLabel('Name').fill(who);
      const seen: string[] = [];
      let options: string[] = [];
      for (let number = 2; number <= 7; number++) {
        await press(page, 'Next');
        await page.getByRole('group', { name: `${number} of 7` }).waitFor();
        const [key] = await onShow(page);
        seen.push(key!);
        if (key === 'b') await page.getByRole('radio', { name: '2 of 5 stars' }).check();
        if (key === 'a')
          options = await page
            .getByRole('radio')
            .evaluateAll((all) => all.map((each) => each.getAttribute('value')!));
      }
      expect(await submitAs(page, stage.server, 'shuffled', who)).toEqual({ who, b: 2, double: 4 });
      const [{ order }] = (await storedFor(stage.server, who, 'shuffled')) as [any];
      const ofPages: Record<string, string[]> = { page1: order.block, left: ['d', 'e'], right: ['f'] };
      expect(seen).toEqual(order.pages.flatMap((key: string) => ofPages[key]));
      expect(options).toEqual(order.a);
    },
  );
});

test('a mended error goes, with its line in the summary, and no control moves', async () => {
  const page = await stage.visit('/f/ratings');
  await page.locator('.aw-add').click();
  await press(page);
  await expect.poll(problems(page)).toHaveLength(2);
  for (const radio of await page.getByRole('radio', { name: /: Good$/ }).all()) await radio.check();
  await expect.poll(problems(page)).toEqual([expect.stringContaining('Effort')]);
  const bar = await page
    .locator('[data-field=parts]')
    .evaluate((box) => getComputedStyle(box).borderLeftColor);
  expect(bar).toBe('rgba(0, 0, 0, 0)');
  expect(await page.title()).toMatch(/^Error/);

  const effort = page.getByRole('slider', { name: 'Effort' });
  await effort.focus();
  const before = await effort.boundingBox();
  await page.keyboard.press('Space');
  await expect.poll(() => page.locator('.aw-summary').isVisible()).toBe(false);
  expect(await effort.boundingBox()).toEqual(before);
  expect((await page.locator('.aw-error').allTextContents()).join('')).toBe('');
  expect(await page.locator('[aria-invalid=true]').count()).toBe(0);
  expect(await page.title()).not.toMatch(/^Error/);

  await page.locator('.aw-add').click();
  await press(page);
  await expect.poll(problems(page)).toHaveLength(1);
});
