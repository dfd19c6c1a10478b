/** From an empty Studio to a file in the repository, with nothing but the builder. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { liveVersion, untilLive } from '../publishing/support.ts';
import { startStudio } from '../studio/support.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { addQuestion, box, button, openBuilder, selectQuestion } from './support.ts';

const HANDLE = 'team-lunch';
const site = await buildSite({ name: 'no-forms', files: { 'content/surveys/.keep': '' } });
const studio = await startStudio({ site, databaseUrl: await (await startPostgres()).createDatabase() });
const second = await startServer(site, { databaseUrl: studio.databaseUrl });
const browser = await launchBrowser({ webmcp: 'flag' });

test(
  'a survey is built, published, answered elsewhere, changed, rolled back and pulled',
  { timeout: 180_000 },
  async () => {
    const owner = await studio.signIn('owner');
    const page = await owner.page(browser);
    await page.goto('/studio');
    await page.getByRole('link', { name: 'Start blank' }).click();
    await page.locator('#name').fill('Team lunch');
    await page.locator('#name').press('Enter');
    await page.waitForURL(/\/build/);
    const builder = await openBuilder(owner, browser, page.url());
    await page.close();

    async function publish() {
      await button(builder, 'Publish')
        .or(builder.getByRole('link', { name: 'Publish', exact: true }))
        .click();
      await builder.waitForURL(/\/publish$/);
      await button(builder, 'Publish').click();
      await builder.waitForURL(/\/share$/);
      const version = String(await liveVersion(studio, HANDLE));
      await untilLive([second], HANDLE, version);
      return version;
    }

    await addQuestion(builder, 'Single choice', 'Your dish\nSuop\nSalad');
    await addQuestion(builder, 'Short text', 'Which dressing?');
    const condition = builder.getByRole('group', { name: 'Show this when', exact: true });
    await condition.getByRole('button', { name: 'Add a condition' }).click();
    await condition.getByRole('combobox', { name: 'Question' }).selectOption({ label: 'Your dish' });
    await condition.getByRole('combobox', { name: 'Value' }).selectOption({ label: 'Salad' });
    const first = await publish();

    const visitor = await newPage(browser);
    await visitor.goto(`${second.url}/f/${HANDLE}`);
    expect(await visitor.getByLabel('Which dressing?').isVisible()).toBe(false);
    await visitor.getByLabel('Salad').check();
    await visitor.getByLabel('Which dressing?').fill('Lemon');
    await button(visitor, 'Submit').click();
    await visitor.locator('.aw-thanks').waitFor();
    const tab = await agent(visitor);
    await visitor.goto(`${second.url}/f/${HANDLE}?again`);
    const [dish, dressing] = (await tab.call('describe_form')).fields.map(({ key }) => key);
    expect(await tab.call('submit_form', { [dish]: 'Suop' })).toMatchObject({ success: true });

    // The option has an answer, so its label changes and its value stays.
    await builder.getByRole('link', { name: 'Build', exact: true }).click();
    await selectQuestion(builder, 'Your dish');
    await box(builder, /^Option 1/).fill('Soup');
    expect(await publish()).not.toBe(first);
    await visitor.goto(`${second.url}/f/${HANDLE}`);
    await visitor.getByLabel('Soup').check();
    await button(visitor, 'Submit').click();
    await visitor.locator('.aw-thanks').waitFor();
    expect(await second.submissions(HANDLE)).toMatchObject([
      { channel: 'page', version: first, answers: { [dish]: 'Salad', [dressing]: 'Lemon' } },
      { channel: 'agent', version: first, answers: { [dish]: 'Suop' } },
      { channel: 'page', answers: { [dish]: 'Suop' } },
    ]);

    await builder.getByRole('link', { name: 'History', exact: true }).click();
    await builder.getByRole('link', { name: /^Roll back/ }).click();
    await button(builder, 'Roll back').click();
    await untilLive([studio, second], HANDLE, first);

    const folder = temporaryDirectory();
    expect((await studio.cli(['pull', '--dir', folder])).code).toBe(0);
    const files = { [`content/surveys/${HANDLE}.yaml`]: readFileSync(join(folder, `${HANDLE}.yaml`)) };
    const rebuilt = await buildSite({ name: 'pulled', files });
    expect(readFileSync(join(rebuilt.dir, `dist/client/f/${HANDLE}/index.html`), 'utf8')).toContain(
      `version=${first}`,
    );
    const deployed = await startServer(rebuilt, { databaseUrl: studio.databaseUrl });
    expect(await liveVersion(deployed, HANDLE)).toBe(first);
    expect(await deployed.cli(['pull', '--dir', temporaryDirectory()])).toMatchObject({
      code: 0,
      stdout: '',
    });
  },
);
