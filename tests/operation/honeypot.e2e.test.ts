import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { expectValidHtml } from '../support/html.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { operationSite } from './site.ts';

let server: TestServer;
let browser: Awaited<ReturnType<typeof launchBrowser>>;

beforeAll(async () => {
  [server, browser] = await Promise.all([
    operationSite().then(startServer),
    launchBrowser({ webmcp: 'flag' }),
  ]);
});

test('the page is valid HTML', async () => {
  await expectValidHtml(await (await fetch(`${server.url}/f/note`)).text());
});

test.each([true, false])(
  'no agent or person meets the trap, and a filled one is spam (scripts: %s)',
  async (scripts) => {
    const page = await newPage(browser, { scripts });
    onTestFinished(() => page.close());
    const tools = await agent(page, { declarative: !scripts });
    await page.goto(`${server.url}/f/note`);
    expect((await tools.tool('submit_form')).inputSchema.properties).toHaveProperty('note');
    expect(JSON.stringify(await tools.tools())).not.toContain('_website');
    expect(await page.getByRole('textbox').count()).toBe(1);
    await expectAccessible(page);

    await page.getByLabel('Note').fill(`scripts ${scripts}`);
    await page.locator('input[name=_website]').evaluate((input: HTMLInputElement) => (input.value = 'Ohio'));
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.locator('.aw-thanks').waitFor();
    const stored = (await server.submissions('note')).at(-1);
    expect([stored?.status, stored?.answers]).toEqual(['spam', { note: `scripts ${scripts}` }]);
  },
);
