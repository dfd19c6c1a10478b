/** The Summary tab as a reader uses it. `summary-links.test.ts` checks where every link leads. */
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import type { Summary } from '../../src/results/summary/figures.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, PHONE } from '../support/browser.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { expectValidHtml } from '../support/html.ts';
import { answerReport, MARKUP, reportText } from './report-form.ts';
import { startStudio } from './support.ts';

const SUMMARY = '/studio/w/default/forms/report/summary';

const studio = await startStudio();
const [owner, viewer] = [await studio.signIn('owner'), await studio.signIn('viewer')];
const folder = temporaryDirectory();

async function publish(handle: string, text: string) {
  writeFiles(folder, { [`${handle}.yaml`]: text });
  const version = (await studio.cli(['publish', join(folder, `${handle}.yaml`), '--force'])).stdout.trim();
  const isLive = async () => (await (await fetch(`${studio.url}/f/${handle}`)).text()).includes(version);
  await vi.waitUntil(isLive, { timeout: 30_000 });
  return version;
}

await answerReport(
  studio.store,
  await publish('report', reportText(7)),
  await publish('report', reportText(5)),
);
const rows = (await studio.submissions('report')).filter(({ status }) => status !== 'spam');
const howMany = (passes: (answers: any) => unknown) => rows.filter(({ answers }) => passes(answers)).length;

const browser = await launchBrowser();
const phone = await viewer.page(browser, { viewport: PHONE, scripts: false, colorScheme: 'dark' });
const desktop = await owner.page(browser, { viewport: { width: 1280, height: 800 } });

const queryOf = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const wordsOf = async (page: Page, selector: string) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

/** Waits for the charts, which a slow machine sends after its progress. */
async function expectTotal(page: Page, total: number) {
  await expect
    .poll(async () => (await wordsOf(page, '.overview dd').catch(() => []))[0], { timeout: 20_000 })
    .toBe(String(total));
}

async function expectUsable(page: Page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBe(page.viewportSize()!.width);
  await expectAccessible(page);
}

test('each figure has its base; a ranking, a repeat and a changed scale do not mislead', async () => {
  await phone.goto(SUMMARY);
  const again = howMany((answers) => answers.again !== undefined);
  expect(await wordsOf(phone, '[data-key=again] .aside')).toEqual([
    `Answered by ${again} of 239 who saw it · bars are of all 239`,
  ]);
  const guests = rows.flatMap(({ answers }) => answers.guests ?? []).length;
  expect((await wordsOf(phone, '[data-key=guests] .figures'))[0]).toMatch(
    new RegExp(`^Total ${guests} Mean ${(guests / 239).toFixed(2)} likely .* Range 0 to 2$`),
  );
  expect(await wordsOf(phone, '[data-key=topics] .bars .label')).toEqual(['Cost', 'Speed', 'Comfort']);
  expect(await wordsOf(phone, '[data-key=talks] .apart bdi')).toEqual(['1 to 5', '1 to 7']);
  expect(await phone.getByRole('link', { name: 'Share this summary' }).count()).toBe(0);
  await expectUsable(phone);
});

test('the menu splits what the screen says, and the groups have the figures of the CLI', async () => {
  await phone.getByLabel('Search the answers').fill('tea');
  await phone.getByLabel('Split by').selectOption({ label: 'Your role' });
  await button(phone, 'Split').click();
  await expectTotal(
    phone,
    howMany(({ drinks }) => drinks?.includes('Tea')),
  );
  expect(queryOf(phone)).toEqual({ search: 'tea', by: 'role' });

  const { stdout } = await studio.cli(['summary', 'report', '--search', 'tea', '--by', 'role']);
  const { split, questions } = JSON.parse(stdout) as Summary;
  const expected = questions[0]!.groups!.map((group, index) => {
    const { score } = (group as { nps: { score: number } }).nps;
    const signed = score > 0 ? `+${score}` : String(score).replace('-', '−');
    const small = group.answered < 30 ? ' small' : '';
    return `${split!.groups[index]!.label}${small} ${signed} (${group.answered} answers)`;
  });
  expect(expected.filter((line) => line.includes('small'))).toHaveLength(1);
  expect(await wordsOf(phone, '[data-key=score] .dots li:has(.label)')).toEqual(expected);
  await phone.locator('[data-key=score] summary').click();
  await expectUsable(phone);

  await phone.getByRole('link', { name: 'Clear filters' }).click();
  await expectTotal(phone, 239);
  expect(queryOf(phone)).toEqual({ by: 'role' });
});

test('a click on a bar filters by it, also within a group, and Back undoes it', async () => {
  await desktop.goto(`${SUMMARY}?by=role`);
  const bar = desktop.locator('[data-key=drinks] .panel', { hasText: 'Coffee' }).locator('li').nth(1);
  // On the shape, not on its label.
  await bar.click({ position: { x: 30, y: (await bar.boundingBox())!.height - 15 } });
  await expectTotal(
    desktop,
    howMany(({ role, drinks }) => role === 'staff' && drinks?.includes('Coffee')),
  );
  expect(queryOf(desktop)).toEqual({ where: "role == 'staff' and 'Coffee' in drinks" });

  await desktop.goBack();
  await expectTotal(desktop, 239);
  expect(await desktop.getByLabel('Split by').inputValue()).toBe('role');
  await desktop
    .locator('[data-key=score] .stack li a:has([data-tone=bad])')
    .first()
    .click({ position: { x: 5, y: 5 } });
  await expectTotal(
    desktop,
    howMany(({ role, score }) => role === 'Student' && score < 7),
  );
});

test('a keyboard reaches each period through the table under its chart', async () => {
  await expectValidHtml(await (await desktop.goto(`${SUMMARY}?by=@month`))!.text());
  await desktop.locator('.groups summary').press('Enter');
  await desktop.locator('[data-key=score] summary').press('Enter');
  await expectUsable(desktop);
  await desktop.locator('.groups summary').focus();
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await desktop.keyboard.press(key);
  await expectTotal(desktop, 60);
  expect(queryOf(desktop)).toEqual({ from: '2026-02-01', to: '2026-02-28' });
});

test('a faulty split says why beside the menu, and shows no figures', async () => {
  expect((await phone.goto(`${SUMMARY}?by=topics&where=score>8`))!.status()).toBe(400);
  expect(await phone.locator('#by-error').innerText()).toContain('it is a ranking');
  expect(await phone.locator('.summary').count()).toBe(0);
  await phone.getByLabel('Split by').selectOption('');
  await button(phone, 'Split').click();
  await expectTotal(
    phone,
    howMany(({ score }) => score > 8),
  );
});

test('free text is read in full, a page at a time, beside its score or another answer', async () => {
  await phone.goto(SUMMARY);
  await phone.getByRole('link', { name: 'Read all 80 answers' }).click();
  await phone.getByText('1 to 50 of 80 responses').waitFor();
  const { score } = rows.find(({ answers }) => answers.comment === MARKUP)!.answers;
  expect((await wordsOf(phone, '.latest > li'))[0]).toContain(`${score} of 10 ${MARKUP}`);
  await expectUsable(phone);

  await phone.getByLabel('Show beside each').selectOption({ label: 'Your role' });
  await button(phone, 'Show').click();
  await phone.getByRole('link', { name: 'Older' }).click();
  await phone.getByText('51 to 80 of 80 responses').waitFor();
  expect((await wordsOf(phone, '.latest > li')).at(-1)).toContain('ضيف من الخارج Comment 0:');
  await phone.getByRole('link', { name: 'Newer' }).click();
  await phone.getByText('1 to 50 of 80 responses').waitFor();

  for (const [query, cause] of Object.entries({
    '': 'must be the key',
    'question=score': 'are not text',
    'question=comment&beside=parts': 'cannot be shown beside',
    'question=comment&where=scor>1': 'scor',
  })) {
    const reply = await viewer.fetch(`${SUMMARY}/texts?${query}`);
    expect([reply.status, await reply.text()], query).toEqual([400, expect.stringContaining(cause)]);
  }
});

test('paper has the filter in words, every chart and the open tables, and no controls', async () => {
  await desktop.goto(`${SUMMARY}?by=role&where=spent>5`);
  await desktop.locator('[data-key=again] summary').click();
  await desktop.evaluate(() => addEventListener('beforeprint', () => (document.title = 'Printed')));
  await desktop.evaluate(() => (window.print = () => void dispatchEvent(new Event('beforeprint'))));
  await button(desktop, 'Print').click();
  expect(await desktop.title()).toBe('Printed');

  await desktop.emulateMedia({ media: 'print', colorScheme: 'dark' });
  expect((await wordsOf(desktop, 'main'))[0]).toMatch(
    /^Meetup report Summary as of .* \(UTC\) Filter: “How much did you spend\?” is more than 5 /,
  );
  expect(await desktop.locator(':is(nav, button, input, select, .button, summary):visible').count()).toBe(0);
  expect(await desktop.locator('.question:visible').count()).toBe(15);
  expect(await desktop.locator('table:visible').count()).toBe(1);
  expect(await desktop.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('light');
  await desktop.emulateMedia({ media: 'screen', colorScheme: 'light' });
});

test.each([
  ['screen', 375],
  ['screen', 1280],
  ['print', 688],
] as const)('the words in charts keep apart in %s at %i px', async (media, width) => {
  const page = await owner.page(browser, { viewport: { width, height: 800 } });
  await page.emulateMedia({ media });
  for (const by of ['role', '@week']) {
    await page.goto(`${SUMMARY}?by=${by}`);
    await expectTotal(page, 239);
    const charts = await page.locator('.summary svg:has(text)').evaluateAll((all) =>
      all.map((chart) =>
        [...chart.querySelectorAll('text')]
          .map((text) => ({
            words: text.textContent,
            box: text.getBoundingClientRect().toJSON() as DOMRect,
          }))
          .filter(({ box }) => box.width > 0),
      ),
    );
    expect(charts.flat().length).toBeGreaterThan(50);
    const meet = (a: DOMRect, b: DOMRect) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const touching = charts.flatMap((texts) =>
      texts.filter((one) => texts.some((other) => other !== one && meet(one.box, other.box))),
    );
    expect(touching.map(({ words }) => words)).toEqual([]);
  }
  await page.close();
});

test('a long form is shown some questions at a time, and more for printing', async () => {
  const fields = Array.from({ length: 41 }, (_, n) => `  - { key: q${n}, type: boolean, label: Q${n} }\n`);
  await publish('long', `name: Long\nfields:\n${fields.join('')}`);
  await studio.submit('long', { q0: true, q40: true });
  await desktop.goto('/studio/w/default/forms/long/summary?by=q0');
  await desktop.getByRole('link', { name: 'More questions' }).click();
  await desktop.getByRole('link', { name: 'Earlier questions' }).waitFor();
  expect(await wordsOf(desktop, '.question h3')).toEqual(['Q40']);
  await desktop.getByRole('link', { name: 'Show up to 100 questions' }).click();
  await desktop.locator('[data-key=q0]').waitFor();
  await desktop.waitForLoadState();
  expect([await desktop.locator('.question').count(), queryOf(desktop).by]).toEqual([41, 'q0']);
});
