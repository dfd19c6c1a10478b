import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { choice } from '../browser/person.ts';

const STORY = 'Zoë, "بيت"\n</textarea> & more';

export const answersOf = (who: string) => ({ who, story: STORY, drink: 'Tea' });

export async function fillNote(page: Page, who: string) {
  await page.getByLabel('Your name').fill(who);
  await page.getByLabel('Your story').fill(STORY);
  await choice(page, 'Your drink', 'Tea').check();
}

export async function expectNoteShown(page: Page, who: string) {
  expect(await page.getByLabel('Your name').inputValue()).toBe(who);
  expect(await page.getByLabel('Your story').inputValue()).toBe(STORY);
  expect(await choice(page, 'Your drink', 'Tea').isChecked()).toBe(true);
}

/** Presses the button, and gives the status of the post once any redirect that repeats it is over. */
export async function send(page: Page) {
  const [response] = await Promise.all([
    page.waitForResponse((reply) => reply.request().method() === 'POST' && reply.status() !== 307),
    page.getByRole('button', { name: /Submit|Try again/ }).click(),
  ]);
  return response.status();
}
