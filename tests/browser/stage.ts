import type { Browser, Page } from 'playwright-core';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { fixtureSite } from './fixture.ts';
import { INTAKE, UPLOAD } from './person.ts';

/** Uncaught errors and the console's, among which Chromium reports what a CSP blocks. */
function watchErrors(page: Page) {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    // Tests cut off posts and send bad answers on purpose.
    const { url } = message.location();
    const isFailedPost =
      message.text().startsWith('Failed to load') && (INTAKE.test(url) || UPLOAD.test(url));
    if (message.type() === 'error' && !isFailedPost) errors.push(`${message.text()} ${url}`);
  });
  return errors;
}

/** A site's server and a browser, for one test file. */
export function useStage(launch?: Parameters<typeof launchBrowser>[0], site = fixtureSite) {
  let browser: Browser;
  const stage = {
    server: undefined as unknown as TestServer,
    /** A new visitor, whose console must stay free of errors. `prepare` runs before the page loads. */
    async visit(path: string, options?: Parameters<typeof newPage>[1], prepare?: (page: Page) => unknown) {
      const page = await newPage(browser, { baseURL: stage.server.url, ...options });
      const errors = watchErrors(page);
      onTestFinished(async () => {
        await page.close();
        expect(errors).toEqual([]);
      });
      await prepare?.(page);
      await page.goto(path);
      return page;
    },
  };
  beforeAll(async () => {
    [stage.server, browser] = await Promise.all([site().then(startServer), launchBrowser(launch)]);
  });
  return stage;
}
