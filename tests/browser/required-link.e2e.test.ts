import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { press, problems, storedFor, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

const INCOMPLETE = 'This link is incomplete. Copy the whole link, or ask whoever sent it for a new one.';

test.each([true, false])(
  'a link without its required value says so at once (scripts: %s)',
  async (javaScriptEnabled) => {
    const page = await stage.visit('/f/order', { javaScriptEnabled });
    await page.getByText(INCOMPLETE).waitFor();
    expect(await page.getByLabel('Your name').isVisible()).toBe(false);
    if (javaScriptEnabled) await expectAccessible(page);

    await page.goto('/f/order?order=7&email=ann+news@example.org&phone=+44+20+7946');
    expect(await page.getByText(INCOMPLETE).isVisible()).toBe(false);
    const who = `Ａｎｎ ${javaScriptEnabled}`;
    await page.getByLabel('Your name').fill(who);
    await page.getByPlaceholder('123-4567').fill('１２３ー４５６７');
    await page.getByLabel('Minutes').fill('20 min');
    await press(page);
    await expect.poll(problems(page)).toEqual(['Enter a whole number like 12 for “Minutes”']);
    await page.getByLabel('Minutes').fill('٢٠');
    await press(page);
    await thanked(page);
    expect((await storedFor(stage.server, who, 'order')).map(({ answers }) => answers)).toEqual([
      {
        order: '7',
        who,
        email: 'ann+news@example.org',
        phone: '+44 20 7946',
        postcode: '123-4567',
        minutes: 20,
      },
    ]);
  },
);

test('in a site’s page, tools say so too, until the site’s script gives the value', async () => {
  const page = await stage.visit('/order');
  await page.getByText(INCOMPLETE).waitFor();
  const assistant = await agent(page);
  expect(await assistant.call('describe_form')).toMatchObject({
    success: false,
    errors: [{ field: 'order', code: 'required', message: INCOMPLETE }],
  });
  await page.locator('[name=order]').evaluate((control: HTMLInputElement) => (control.value = '8'));
  await page.getByLabel('Your name').waitFor();
  expect(await page.getByText(INCOMPLETE).isVisible()).toBe(false);
  await expectAccessible(page);
  const colours = await page
    .getByPlaceholder('123-4567')
    .evaluate((control) => [
      getComputedStyle(control, '::placeholder').color,
      getComputedStyle(document.querySelector('.aw-hint')!).color,
    ]);
  expect(colours[0]).toBe(colours[1]);
  expect(await assistant.call('submit_form', { who: 'By tool', phone: '０９０ー１２３４' })).toMatchObject({
    success: true,
  });
  expect((await storedFor(stage.server, 'By tool', 'order'))[0]!.answers).toMatchObject({
    order: '8',
    phone: '090-1234',
  });
});
