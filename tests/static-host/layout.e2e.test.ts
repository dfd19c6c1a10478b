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

test.each([true, false])(
  'a response is finished later and changed from a static page (scripts: %s)',
  async (scripts) => {
    const tab = await newPage(browser, { scripts });
    const press = (name: string) => tab.getByRole('button', { name }).click();
    const [note, link] = [tab.locator('[name=note]'), tab.getByLabel('Your link')];
    const before = (await hosts.server.submissions('kept')).length;
    await tab.goto(`${hosts.home}/f/kept/`);
    await note.fill('Half');
    await press('Finish later');
    await tab.goto(await link.inputValue());
    expect(await note.inputValue()).toBe('Half');
    await press('Submit');
    const { origin, search } = new URL(await link.inputValue());
    expect(origin).toBe(new URL(hosts.endpoint).origin);

    // The same query on the static host, whose page is blank.
    await tab.goto(`${hosts.home}/f/kept/${search}`, { waitUntil: scripts ? 'commit' : 'load' });
    if (!scripts) await press('Submit');
    await tab.getByText('We have your answers.').waitFor();
    expect(await note.inputValue()).toBe('Half');
    await note.fill('Whole');
    await press('Save changes');
    await tab.getByText('Your changes have been saved').waitFor();
    expect((await hosts.server.submissions('kept')).slice(before)).toMatchObject([
      { answers: { note: 'Whole' } },
    ]);
  },
);
