import { expect, test } from 'vitest';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startHosts, watch } from './hosts.ts';

const [hosts, browser] = await Promise.all([startHosts({ hasLayout: true }), launchBrowser()]);

test.each([true, false])(
  'both hosts wear the site’s layout, to the thanks (scripts: %s)',
  async (scripts) => {
    const tab = await newPage(browser, { scripts });
    const seen = watch(tab);
    const missing: string[] = [];
    tab.on('response', (response) => response.status() === 404 && missing.push(response.url()));
    const press = () => tab.locator('.aw-actions button').first().click();
    const expectLayout = async () =>
      expect(
        await tab.locator('body>header').evaluate((header) => getComputedStyle(header).marginBottom),
      ).toBe('32px');

    await tab.goto(`${hosts.home}/f/trip/`);
    await expectLayout();
    await press();
    await tab.locator('.aw-error').first().waitFor();
    await expectLayout();
    await tab.getByLabel('City').fill('Porto');
    await press();
    await tab.getByLabel('Your note').fill(`Scripts: ${scripts}`);
    await press();
    await tab.getByRole('heading', { name: /Thank/ }).waitFor();
    await expectLayout();

    expect(tab.url()).toContain(hosts.home);
    expect([seen.violations, missing.filter((url) => !url.endsWith('favicon.ico'))]).toEqual([[], []]);
    const { answers } = (await hosts.server.submissions('trip')).at(-1)!;
    expect(answers).toEqual({ city: 'Porto', note: `Scripts: ${scripts}` });
  },
);
