import type { Response } from 'playwright-core';
import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { press, summary } from './person.ts';
import { useStage } from './stage.ts';

const BUDGET_BYTES = 10_000;

const stage = useStage();

test('a 20-question page fits the budget, and has none of the tools’ code', async ({ annotate }) => {
  const responses: Response[] = [];
  const page = await stage.visit('/f/product-20', {}, (blank) =>
    blank.on('response', (response) => responses.push(response)),
  );
  await press(page);
  await summary(page).waitFor();
  await page.waitForLoadState('networkidle');

  let total = 0;
  for (const response of responses) {
    const body = await response.body();
    const bytes = brotliCompressSync(body).length;
    await annotate(`${new URL(response.url()).pathname}: ${bytes} bytes in brotli`);
    expect(body.toString()).not.toMatch(/describe_form|registerTool/);
    total += bytes;
  }
  expect(responses.map((response) => response.request().resourceType())).toContain('script');
  expect(total).toBeLessThanOrEqual(BUDGET_BYTES);
});
