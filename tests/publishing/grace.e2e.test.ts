import { expect, test } from 'vitest';
import { studioSite } from '../studio/support.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { post, published } from './support.ts';

const form = (label: string, grace?: string) => `name: Trip
${grace ? `grace: ${grace}` : ''}
pages:
  - fields: [{ key: name, type: text, label: ${label}, required: true }]
  - fields: [{ key: submit, type: text, label: Remarks }]
`;

const server = await startServer(await studioSite());
const browser = await launchBrowser({ webmcp: 'flag' });
const publish = (label: string, grace?: string) => published([server], 'trip.yaml', form(label, grace));

test('the live version’s grace decides, and a retry of what was stored still gets its id', async () => {
  const first = await publish('First', '0');
  const send = (key: string) =>
    post(server, 'trip', { name: key }, `?version=${first}`, { 'Idempotency-Key': key });
  await publish('Second');
  const { id } = await (await send('no end')).json();
  await publish('Third', '2h');
  expect((await send('in time')).status).toBe(201);
  const live = await publish('Fourth', '0');
  const late = await send('late');
  expect([late.status, (await late.json()).detail]).toEqual([409, expect.stringContaining(live)]);
  expect(await (await send('no end')).json()).toMatchObject({ id });
  expect((await post(server, 'trip', { name: 'names none' })).status).toBe(201);
  expect((await server.submissions('trip')).map(({ version }) => version)).toEqual([first, first, live]);
});

test('people who are halfway finish on the old version within it, and on the new one after it', async () => {
  const old = await publish('Your name', '1h');
  const pages = await Promise.all([true, false, true, false].map((scripts) => newPage(browser, { scripts })));
  const byAgent = await newPage(browser);
  const tab = await agent(byAgent);
  await byAgent.goto(`${server.url}/f/trip`);
  for (const [index, page] of pages.entries()) {
    await page.goto(`${server.url}/f/trip`);
    await page.getByLabel('Your name').fill(`Person ${index}`);
    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByLabel('Remarks').fill(`Remark ${index}`);
  }
  const submit = (page) => page.getByRole('button', { name: 'Submit' }).click();
  const thanked = (page) => page.getByText('Thank you').first().waitFor();

  await publish('Full name', '1h');
  for (const page of pages.slice(0, 2)) await submit(page).then(() => thanked(page));

  const live = await publish('Whole name', '0');
  for (const [index, page] of pages.slice(2).entries()) {
    await submit(page);
    expect(await page.getByLabel('Whole name').inputValue()).toBe(`Person ${index + 2}`);
    await page.getByText('This form has changed').waitFor();
    await page.getByRole('button', { name: 'Next' }).click();
    await submit(page).then(() => thanked(page));
  }
  expect((await server.submissions('trip')).slice(-4)).toMatchObject(
    [old, old, live, live].map((version, index) => ({
      version,
      answers: { name: `Person ${index}`, submit: `Remark ${index}` },
    })),
  );

  expect(await tab.call('submit_form', { name: 'Agent' })).toMatchObject({
    success: false,
    error: expect.stringContaining('has changed'),
  });
  expect(await byAgent.getByLabel('Whole name').inputValue()).toBe('Agent');
});
