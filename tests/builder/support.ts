import type { Browser, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findDraft, putDraft } from '../../src/store/drafts.ts';
import type { Studio, Visitor } from '../studio/support.ts';

export const DESKTOP = { width: 1280, height: 800 };

let drafts = 0;

/** Stores a draft under a new handle, whatever its faults, and gives its addresses. */
export async function newDraft(studio: Studio, text: string, extension = '.yaml') {
  const handle = `draft-${++drafts}`;
  const saved = { savedBy: 'A colleague', viaAgent: false, savedAt: new Date().toISOString() };
  const draft = { workspace: 'default', handle, file: handle + extension, text, ancestors: [''], ...saved };
  await putDraft(studio.store.db, draft, undefined);
  const editorUrl = `/studio/w/default/drafts/${handle}`;
  return {
    handle,
    editorUrl,
    url: `${editorUrl}/build`,
    /** The draft as the store has it now. The builder saves after a pause, so use it with `expect.poll`. */
    saved: async () => (await findDraft(studio.store.db, 'default', handle))?.text,
  };
}

/** Opens the builder for one test, which fails if the page throws or breaks its security policy. */
export async function openBuilder(
  visitor: Visitor,
  browser: Browser,
  url: string,
  options: Parameters<Visitor['page']>[1] = {},
) {
  const page = await visitor.page(browser, { viewport: DESKTOP, ...options });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  onTestFinished(async () => {
    await page.context().close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.locator('.b-header').waitFor();
  return page;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const box = (page: Page, name: string | RegExp) => page.getByRole('textbox', { name, exact: true });

/** Selects the question with this label, which opens its card and its settings. */
export const selectQuestion = (page: Page, label: string) => button(page, `Edit ${label}`).click();

/** In the open picker. */
export function pickType(page: Page, name: string) {
  const option = page
    .getByRole('dialog')
    .getByRole('option')
    .filter({ has: page.getByText(name, { exact: true }) });
  return option.click();
}

/** Adds a question at the end of the form. `type` is its name in the picker. */
export async function addQuestion(page: Page, type: string, label: string) {
  await button(page, 'Add a question').last().click();
  await pickType(page, type);
  await page.keyboard.type(label);
}
