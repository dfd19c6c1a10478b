import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

// With scripts off the page runs no timers, though promises work, so axe gets a `setTimeout` that
// does without them when there is no delay. DevTools evaluates this, so a CSP does not apply.
const RUN_AXE = `((setTimeout) => {
  ${AXE};
  return window.axe.run(document, { iframes: false, preload: false, resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
})((callback, delay) => (delay ? window.setTimeout(callback, delay) : void Promise.resolve().then(callback)))`;

/** Fails on anything that axe finds in the page as it is now, best practices included. Frames are not entered. */
export async function expectAccessible(page: Page) {
  const { violations } = await page.evaluate<axe.AxeResults>(RUN_AXE);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(' ')}: ${node.failureSummary}`),
  );
  expect(faults, faults.join('\n')).toEqual([]);
}
