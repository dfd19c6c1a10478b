import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { press, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { hostSite, withIcon } from './site.ts';

const stage = useStage({ webmcp: 'flag' }, hostSite);

const TEXT = 'No room. Join the list (/acme/contact). <b>Raw</b>\n\nOr wait';

const visit = (path: string, scripts = true) => stage.visit(`/acme${path}`, { scripts }, withIcon);

async function expectRendered(page: Page, selector: string) {
  const box = page.locator(selector);
  expect(await box.getByRole('link', { name: 'the list' }).getAttribute('href')).toBe('/acme/contact');
  expect(await box.locator('strong').innerText()).toBe('No room.');
  expect(await box.getByRole('listitem').allInnerTexts()).toEqual(['Or wait']);
  expect(await box.innerText()).toContain('<b>Raw</b>');
}

test('a closed form’s message is Markdown, on its own page and embedded', async () => {
  await expectRendered(await visit('/f/past', false), '.aw-note');
  await expectRendered(await visit('/past'), '.aw-note[role=alert]');
  const status = await fetch(`${stage.server.url}/acme/api/v1/f/past/status`);
  expect(await status.json()).toMatchObject({ open: false, closed: TEXT });
});

test('whoever loses the last place reads `messages.full` as Markdown, and an agent as text', async () => {
  const pages = [await visit('/f/one-seat'), await visit('/f/one-seat'), await visit('/f/one-seat', false)];
  const [first, scripted, plain] = pages as [Page, Page, Page];
  for (const page of pages) await page.getByLabel('A word').fill('mine');
  await press(first);
  await thanked(first);
  for (const page of [scripted, plain]) {
    await press(page);
    await expectRendered(page, '.aw-summary');
    expect(await page.getByLabel('A word').inputValue()).toBe('mine');
  }
  expect(await (await agent(scripted)).call('submit_form')).toMatchObject({ success: false, error: TEXT });

  await scripted.getByLabel('A word').fill('');
  await scripted.locator('.aw-actions button').click();
  await expect.poll(() => scripted.locator('.aw-summary').innerText()).not.toContain('No room');
  expect(await scripted.locator('.aw-summary li').count()).toBe(1);
});
