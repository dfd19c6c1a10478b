import type { Response } from 'playwright-core';
import { brotliCompressSync } from 'node:zlib';
import { expect, test, type TestContext } from 'vitest';
import { agent } from '../support/agent.ts';
import { press, summary } from './person.ts';
import { useStage } from './stage.ts';

const PAGE_BYTES = 12_000;
/** Keeps the tools from growing unnoticed. */
const TOOLS_BYTES = 6000;

const plain = useStage();
const withWebMcp = useStage({ webmcp: 'flag' });

/** A visit to the 20-question form, and a function that gives each body that it has fetched, by path. */
async function visit(stage: typeof plain) {
  const responses: Response[] = [];
  const page = await stage.visit('/f/product-20', {}, (blank) =>
    blank.on('response', (response) => responses.push(response)),
  );
  async function downloads(): Promise<[string, Buffer][]> {
    await page.waitForLoadState('networkidle');
    return Promise.all(responses.map(async (each) => [new URL(each.url()).pathname, await each.body()]));
  }
  return { page, downloads };
}

async function weigh(files: [string, Buffer][], annotate: TestContext['annotate']): Promise<number> {
  let total = 0;
  for (const [path, body] of files) {
    const bytes = brotliCompressSync(body).length;
    await annotate(`${path}: ${bytes} bytes in brotli`);
    total += bytes;
  }
  return total;
}

test('a 20-question page fits the budget, and has none of the tools’ code', async ({ annotate }) => {
  const { page, downloads } = await visit(plain);
  await press(page);
  await summary(page).waitFor();
  const files = await downloads();
  expect(files.map(([path]) => path)).toContainEqual(expect.stringMatching(/\.js$/));
  for (const [, body] of files) expect(body.toString()).not.toMatch(/describe_form|inputSchema/);
  expect(await weigh(files, annotate)).toBeLessThanOrEqual(PAGE_BYTES);
});

test('all that WebMCP adds, with both basic tools called, fits its budget', async ({ annotate }) => {
  const everyone = new Map(await (await visit(plain)).downloads());
  const { page, downloads } = await visit(withWebMcp);
  const assistant = await agent(page);
  expect(await assistant.call('describe_form')).toMatchObject({ success: true });
  expect(await assistant.call('submit_form', { fullName: 'Sample' })).toMatchObject({ success: false });
  const added = (await downloads()).filter(([path]) => !everyone.has(path));
  expect(added.map(([, body]) => body.toString()).join()).toContain('submit_form');
  expect(await weigh(added, annotate)).toBeLessThanOrEqual(TOOLS_BYTES);
});
