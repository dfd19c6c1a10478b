/** What the stories of the examples share, whichever way they are sent. */
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { summary } from '../browser/person.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import type { TestServer } from '../support/server.ts';
import { byPointer, type Step } from './hands.ts';

export const ON_PAGE = [
  { way: 'with scripts on', options: { colorScheme: 'dark' } },
  { way: 'with scripts off', options: { scripts: false, viewport: PHONE } },
] as const;

export async function take(page: Page, ...steps: Step[]) {
  for (const step of steps) await byPointer(page, step);
}

export async function inspect(page: Page) {
  await expectAccessible(page);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()!.width);
}

export async function problemOn(page: Page) {
  await summary(page).waitFor();
  return summary(page).textContent();
}

export async function request({ url }: TestServer, method: string, path: string, body?: object) {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  return { ...(await response.json()), status: response.status };
}
