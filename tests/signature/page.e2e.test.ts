import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { arrivedAt, hasFocus, press, problems, storedFor, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { PHONE } from '../support/browser.ts';
import { captureSite, draw, inkOf, onPad, padOf, ZIGZAG } from './fixture.ts';

const stage = useStage({ webmcp: 'flag', backForwardCache: true }, captureSite);
const nameBox = (page: Page) => page.getByLabel('Type your full name to sign');
const answersOf = async (handle: string, who: string) =>
  (await storedFor(stage.server, who, handle)).map(({ answers }): any => answers);
const drafts = (page: Page) => page.evaluate(() => Object.values(localStorage).join());

async function openDelivery(who: string, options?: Parameters<typeof stage.visit>[1]) {
  const page = await stage.visit('/f/delivery', options);
  await page.getByLabel('Your name').fill(who);
  await page.getByLabel('Where is it?').fill('1, 2');
  return page;
}

test('a drawing can be undone and cleared, a dot is none, and a resize changes nothing', async () => {
  const page = await openDelivery('Drawn', { viewport: PHONE });
  await draw(padOf(page), [[0.5, 0.5]]);
  await page.getByText('too small for a signature').waitFor();
  await press(page);
  await expect.poll(problems(page)).toEqual(['Draw your signature or type your name for “Your signature”']);
  await expectAccessible(page);
  await page.locator('.aw-signature').getByRole('button', { name: 'Clear' }).click();
  expect(await inkOf(page)).toBe('');

  await draw(padOf(page));
  const ink = await inkOf(page);
  await page.setViewportSize({ width: 800, height: 400 });
  await draw(padOf(page), [
    [0.1, 0.8],
    [1.2, 0.8],
  ]);
  expect(await inkOf(page)).toMatch(/L1000,38\d$/);
  await press(page, 'Undo');
  expect(await inkOf(page)).toBe(ink);
  await expectAccessible(page);
  await press(page);
  await thanked(page);
  expect(await answersOf('delivery', 'Drawn')).toMatchObject([{ sign: { name: 'signature.svg' } }]);
  expect(await page.evaluate(() => Object.keys(sessionStorage).join())).not.toContain('signature');
});

test('a finger and a pen draw, and the page does not scroll under them', async () => {
  const page = await openDelivery('Touch', { viewport: PHONE, hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const points = await onPad(padOf(page), ZIGZAG);
  const scrolled = await page.evaluate(() => scrollY);
  for (const [index, point] of points.entries())
    await session.send('Input.dispatchTouchEvent', {
      type: index ? 'touchMove' : 'touchStart',
      touchPoints: [point],
    });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  const pen = { pointerType: 'pen', button: 'left', buttons: 1 } as const;
  for (const [index, type] of (['mousePressed', 'mouseMoved', 'mouseReleased'] as const).entries())
    await session.send('Input.dispatchMouseEvent', { type, ...pen, ...points[index]! });
  await expect.poll(() => inkOf(page)).toMatch(/^M[^M]+Q[^M]+M[^M]+$/);
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
});

test('it survives a reload, Back and another language, but the next visitor finds the draft unsigned', async () => {
  const page = await openDelivery('Shared');
  await draw(padOf(page));
  await nameBox(page).fill('Ann Secret');
  const ink = await inkOf(page);
  const expectSigned = async () => {
    await expect.poll(() => inkOf(page)).toBe(ink);
    expect(await page.locator('.aw-signature [type=text]').inputValue()).toBe('Ann Secret');
  };
  await page.reload();
  await expectSigned();
  expect(await drafts(page)).toContain('Shared');
  expect(await drafts(page)).not.toMatch(/Secret|drawing/);

  await page.goto('/healthz');
  await page.evaluate(() => void setTimeout(() => history.back()));
  await page.waitForURL('**/f/delivery', { waitUntil: 'commit' });
  await expectSigned();
  await press(page, 'العربية');
  await page.locator('html[dir=rtl] .aw:defined').waitFor();
  await expectSigned();
  await expectAccessible(page);

  await page.goto('/f/delivery');
  await expect.poll(() => page.getByLabel('Your name').inputValue()).toBe('Shared');
  expect([await inkOf(page), await nameBox(page).inputValue()]).toEqual(['', '']);
});

test('in a repeat each instance keeps its own, and Start again clears them', async () => {
  const page = await stage.visit('/f/crew');
  await press(page, 'Add another');
  await press(page, 'Add another');
  const instances = page.locator('.aw-instance');
  await draw(padOf(instances.nth(2)));
  await instances.nth(2).getByLabel('Home').fill('1,5 2,5');
  const ink = await inkOf(instances.nth(2));
  await press(instances.first(), 'Remove');
  await page.reload();
  await expect.poll(() => inkOf(instances.nth(1))).toBe(ink);
  expect(await instances.nth(1).getByLabel('Home').inputValue()).toBe('1,5 2,5');
  expect(await inkOf(instances.first())).toBe('');
  await expectAccessible(page);
  await press(page, 'Start again');
  expect([await instances.count(), await inkOf(page)]).toEqual([1, '']);
  expect(await page.evaluate(() => Object.keys(sessionStorage).join())).not.toContain('signature');
});

test.each([true, false])(
  'a typed name is reviewed, kept at an edit and replaced (scripts: %s)',
  async (scripts) => {
    const who = `Typed ${scripts}`;
    const page = await stage.visit('/f/permit?sign=Link', { scripts });
    await page.getByLabel('Your name').fill(who);
    await press(page, 'Next');
    expect(await nameBox(page).inputValue()).toBe('');
    expect(await padOf(page).isVisible()).toBe(scripts);
    await nameBox(page).fill('山田 太郎');
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.getByRole('definition').getByText('山田 太郎').waitFor();
    await press(page);
    await thanked(page);
    const [{ sign }] = await answersOf('permit', who);
    expect(sign.name).toBe('山田 太郎.svg');
    const link = await page.getByLabel('Your link').inputValue();

    async function edit(change: () => Promise<unknown>) {
      await page.goto(link);
      await press(page, 'Next');
      expect(await page.getByLabel('Keep the signature').isChecked()).toBe(true);
      await change();
      await press(page, 'Next');
      await press(page, 'Save changes');
      await page.getByText('Your changes have been saved').first().waitFor();
      return (await answersOf('permit', who))[0].sign;
    }
    expect(await edit(() => expectAccessible(page))).toEqual(sign);
    if (scripts) expect(await edit(() => draw(padOf(page), [[0.5, 0.5]]))).toEqual(sign);
    expect(await edit(() => nameBox(page).fill('Taro'))).toMatchObject({ name: 'Taro.svg' });
  },
);

test('a drawing that was saved for later is shown, and can be taken back, with scripts off', async () => {
  const page = await stage.visit('/f/permit');
  await page.getByLabel('Your name').fill('Later');
  await press(page, 'Next');
  await draw(padOf(page));
  await press(page, 'Finish later');
  const plain = await stage.visit(await page.getByLabel('Your link').inputValue(), { scripts: false });
  expect(await inkOf(plain)).toBe(await inkOf(page));
  await plain.getByLabel('Keep the signature').uncheck();
  await press(plain, 'Next');
  await expect.poll(problems(plain)).toEqual([expect.stringContaining('Draw your signature')]);
});

test('one question at a time, no shortcut takes a drawing back', async () => {
  const page = await stage.visit('/f/quick');
  await draw(padOf(page));
  await page.getByRole('button', { name: 'Undo' }).press('a');
  await nameBox(page).press('Enter');
  await page.getByLabel('Where is it?').fill('1, 2');
  await page.keyboard.press('Enter');
  await page.getByLabel('Your name').fill('Quick');
  await press(page);
  await thanked(page);
  expect(await answersOf('quick', 'Quick')).toMatchObject([
    { sign: { name: 'signature.svg' }, place: { lat: 1 } },
  ]);
});

test('no tool signs or reads the strokes, and a submit leads the person to sign', async () => {
  const page = await stage.visit('/f/permit');
  const { call, start, tool } = await agent(page);
  expect(Object.keys((await tool('submit_form')).inputSchema.properties)).toEqual(['who']);
  for (const result of [
    await call('set_field_value', { field: 'sign', value: 'Ann' }),
    await call('apply_prefill', { values: { sign: { name: 'Ann' } } }),
  ])
    expect(result).toMatchObject({
      success: false,
      error: expect.stringContaining('only the person can sign'),
    });

  expect((await call('submit_form', { sign: 'Ann' })).errors).toMatchObject([
    { field: 'who' },
    { field: 'sign', code: 'locked' },
  ]);

  await call('navigate_to_panel', { panel: 'You' });
  await arrivedAt(page, 'You');
  expect(await call('submit_form', { who: 'Assisted', sign: 'Ann' })).toMatchObject({
    success: false,
    errors: [
      {
        field: 'sign',
        code: 'required',
        message: expect.stringMatching(/sign “(?!sign”).+Ask them to sign/),
      },
    ],
  });
  expect(await hasFocus(nameBox(page))).toBe(true);
  await draw(padOf(page));
  expect(await call('get_field_value', { field: 'sign' })).toMatchObject({ value: 'Signed' });
  expect(await answersOf('permit', 'Assisted')).toEqual([]);

  // The agent may have changed what was signed for.
  const { response } = await start('submit_form');
  await press(page.getByRole('dialog'), 'Confirm');
  expect((await response).output).toMatchObject({ success: true });
  expect(await answersOf('permit', 'Assisted')).toMatchObject([{ sign: { name: 'signature.svg' } }]);
});

test('the declarative tool offers the location but not the signature, and leaves the submit to the person', async () => {
  const page = await stage.visit('/f/delivery', {}, (blank) =>
    blank.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' })),
  );
  const { tool, start } = await agent(page, { declarative: true });
  const { inputSchema, description } = await tool('submit_form');
  expect(Object.keys(inputSchema.properties)).toEqual(['who', 'place', '_agent']);
  expect(description).toContain('for the person to check and submit');
  await start('submit_form', { who: 'Declared', place: '48.85, 2.29' });
  await expect.poll(() => page.getByLabel('Your name').inputValue()).toBe('Declared');
  await nameBox(page).fill('Dee');
  await press(page);
  await thanked(page);
  expect(await answersOf('delivery', 'Declared')).toMatchObject([
    { place: { lat: 48.85, lng: 2.29 }, sign: { name: 'Dee.svg' } },
  ]);
});

test('a browser that refuses its storage can still sign', async () => {
  const refuse = (page: Page) =>
    page.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      };
      for (const name of ['sessionStorage', 'localStorage']) Object.defineProperty(window, name, { get });
    });
  const page = await stage.visit('/f/delivery', {}, refuse);
  await page.getByLabel('Your name').fill('No storage');
  await page.getByLabel('Where is it?').fill('1, 2');
  await draw(padOf(page));
  await press(page);
  await thanked(page);
  expect(await answersOf('delivery', 'No storage')).toMatchObject([{ sign: { type: 'image/svg+xml' } }]);
});
