import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ar } from '../../src/i18n/ar.ts';
import { pt } from '../../src/i18n/pt.ts';
import { press } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { exampleSite } from '../support/site.ts';

const stage = useStage({}, exampleSite);

const control = (page: Page, name: string, value?: string) =>
  page.locator(`[name="${name}"]${value ? `[value="${value}"]` : ''}:visible`);

const inLanguage = (page: Page, lang: string, dir: string) =>
  page.locator(`html[lang="${lang}"][dir="${dir}"]`).waitFor();

async function startJourney(page: Page, next: string, distance: string) {
  await control(page, 'consent').check();
  await control(page, 'commutes').first().check();
  await press(page, next);
  await control(page, 'mode', 'car').check();
  await control(page, 'distance').fill(distance);
}

async function finish(page: Page, messages: typeof ar) {
  await control(page, 'days').fill('٣');
  await press(page, messages.next);
  for (const row of ['pavements', 'cycle_lanes', 'transit'])
    await page.locator(`[name*="${row}"][value="good"]`).check();
  await expectAccessible(page);
  await press(page, messages.next);
  await press(page, messages.submit);
  await page.getByRole('heading', { name: messages.thanksTitle }).waitFor();
}

describe.each([true, false])('the study (scripts: %s)', (scripts) => {
  const storedFor = async (participant: string) =>
    (await stage.server.submissions('study')).filter(({ answers }) => answers.participant === participant);

  test('stays Arabic, with its answers, after a bad answer on a later page', async () => {
    const page = await stage.visit(`/ar/f/study?participant=ar-${scripts}`, { scripts });
    await startJourney(page, ar.next, '٢٫٥');
    await control(page, 'days').fill('كثير');
    await press(page, ar.next);

    const summary = page.getByRole('alert').filter({ hasText: ar.problem });
    expect(await summary.getByRole('link').textContent()).toMatch(/^أدخل عددًا صحيحًا.*كم يومًا في الأسبوع؟/);
    await inLanguage(page, 'ar', 'rtl');
    expect(await page.locator('.aw-actions button').allTextContents()).toEqual([ar.next, ar.back]);
    expect((await page.locator('body').innerText()).match(/\p{Script=Latin}+/gu)).toEqual([
      'English',
      'Português',
    ]);
    expect(await control(page, 'distance').inputValue()).toBe('٢٫٥');
    expect(await control(page, 'days').inputValue()).toBe('كثير');
    await expectAccessible(page);

    await finish(page, ar);
    await inLanguage(page, 'ar', 'rtl');
    expect(await storedFor(`ar-${scripts}`)).toMatchObject([
      { locale: 'ar', answers: { commutes: true, mode: 'car', distance: 2.5, days: 3, weekly_km: 15 } },
    ]);
  });

  test('keeps the page, the answers and the value of a number through each change of language', async () => {
    const page = await stage.visit(`/f/study?participant=switch-${scripts}`, { scripts });
    // Left as typed, this would be over a thousand in Portuguese.
    await startJourney(page, 'Next', '1.125');
    await press(page, 'العربية');
    await inLanguage(page, 'ar', 'rtl');
    await press(page, 'Português');
    await inLanguage(page, 'pt', 'ltr');
    await page.waitForLoadState();
    expect(await control(page, 'distance').inputValue()).toBe('1,125');
    expect(await control(page, 'mode', 'car').isChecked()).toBe(true);

    await finish(page, pt);
    expect(await storedFor(`switch-${scripts}`)).toMatchObject([
      { locale: 'pt', answers: { consent: true, mode: 'car', distance: 1.125 } },
    ]);
  });
});

test.each(['', '/pt', '/ar'])('%s/f/study links to a page in each language', async (prefix) => {
  const page = await stage.visit(`${prefix}/f/study`, { scripts: false });
  const links = await page
    .locator('link[rel=alternate]')
    .evaluateAll((all: HTMLLinkElement[]) => all.map(({ hreflang, href }) => ({ hreflang, href })));
  expect(links.map(({ hreflang }) => hreflang)).toEqual(['en', 'pt', 'ar', 'x-default']);
  for (const { hreflang, href } of links) {
    expect(await (await fetch(href)).text()).toMatch(
      new RegExp(`<html[^>]* lang="${hreflang.replace('x-default', 'en')}"`),
    );
  }
});
