import { expect, test } from 'vitest';
import { hasFocus, INTAKE, press, thanked } from '../browser/person.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import { REGISTRATION, textbox, useAgentStage } from './fixture.ts';

const { visit, stored } = useAgentStage();

test.each([PHONE, { width: 1100, height: 800 }])(
  'at $width px the dialog has every answer, and waits for the consent',
  async (viewport) => {
    const { page, start, call, get } = await visit('/f/event', { viewport });
    const name = `Wide ${viewport.width}`;
    const input = { ...REGISTRATION, name, conduct: true };
    const calls = [await start('submit_form', input), await start('submit_form', input)];
    const dialog = page.getByRole('dialog', { name: 'Send these answers?' });
    await dialog.waitFor();
    expect(await dialog.getByRole('definition').allTextContents()).toEqual([
      name,
      'ana@example.com',
      'Standard, €30',
      'Not answered',
      'Not answered',
      'Yes',
      'Vegan',
      'Bo',
      'Yes',
      '7',
      '45',
    ]);
    expect(await hasFocus(dialog.getByRole('heading'))).toBe(true);
    expect(await dialog.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    await expectAccessible(page);
    expect(await get('conduct')).toMatchObject({ value: null });

    await press(dialog, 'Confirm');
    expect(await dialog.getByRole('alert').innerText()).toContain('code of conduct');
    expect(await hasFocus(dialog.getByRole('checkbox'))).toBe(true);
    await page.keyboard.press('Space');
    expect(await dialog.getByText('to continue').count()).toBe(0);
    await press(dialog, 'Confirm');
    await thanked(page);

    const results = await Promise.all(calls.map(async ({ response }) => (await response).output));
    results.push(await call('submit_form', input));
    const submissions = await stored('event', name);
    expect(submissions).toMatchObject([{ channel: 'agent', answers: { ...input, total: 45 } }]);
    expect(results).toEqual(Array(3).fill({ success: true, id: submissions[0]!.id, outcome: 'complete' }));
  },
);

test('Decline, Escape and the agent’s cancel send nothing, and give the focus back', async () => {
  const { page, start } = await visit('/f/approved');
  const posts: string[] = [];
  page.on('request', (request) => INTAKE.test(request.url()) && posts.push(request.url()));
  const dialog = page.getByRole('dialog');
  await textbox(page, 'Your name').fill('Wary');
  for (const way of ['Decline', 'Escape', 'cancel']) {
    const { response, cancel } = await start('submit_form');
    await dialog.waitFor();
    // A key meant for the form must not confirm.
    await page.keyboard.press('Enter');
    if (way === 'Decline') await press(dialog, way);
    else await (way === 'cancel' ? cancel() : page.keyboard.press(way));
    expect(await response).toMatchObject(
      way === 'cancel'
        ? { status: 'Canceled' }
        : { output: { success: false, error: expect.stringContaining('did not confirm') } },
    );
    await dialog.waitFor({ state: 'detached' });
    expect(await hasFocus(textbox(page, 'Your name'))).toBe(true);
  }
  expect(posts).toEqual([]);

  await press(page);
  await thanked(page);
  expect(await stored('approved', 'Wary')).toMatchObject([{ channel: 'page' }]);
});

test('faults come before the dialog, and say what is left to the person', async () => {
  const { page, call } = await visit('/f/event');
  const { errors } = await call('submit_form', { ...REGISTRATION, name: 'Early', ticket: 'student' });
  expect(errors).toMatchObject([
    { field: 'student_card', message: expect.stringContaining('for “A photo or scan of your') },
    { field: 'conduct', message: expect.stringContaining('to the person') },
  ]);
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('a form that is out of sight opens no dialog, which would only block the page', async () => {
  const { page, call } = await visit('/f/approved');
  await page.locator('main').evaluate((main) => (main.style.display = 'none'));
  expect((await call('submit_form', { who: 'Unseen' })).error).toContain('not on show');
});

test('an optional consent asks without `confirm`, and the dialog follows what it reveals', async () => {
  const { page, start } = await visit('/f/research');
  const dialog = page.getByRole('dialog');
  const first = await start('submit_form', { who: 'Willing', contact: true });
  await dialog.getByRole('link', { name: 'policy' }).waitFor();
  expect(await dialog.getByRole('checkbox').isChecked()).toBe(false);
  await dialog.getByLabel('You may contact me').check();
  expect(await dialog.getByRole('term').allTextContents()).toEqual(['Your name', 'Your phone']);
  await press(dialog, 'Confirm');
  expect((await first.response).output.errors).toMatchObject([{ field: 'phone', code: 'required' }]);

  const second = await start('submit_form', { phone: '+44 20 7946 0000' });
  await dialog.getByLabel('You may record the call').check();
  await press(dialog, 'Confirm');
  const { id } = (await second.response).output;
  expect(await stored('research', 'Willing')).toMatchObject([
    { id, answers: { contact: true, phone: '+44 20 7946 0000', record: true } },
  ]);
});

test('the answer to a question that a consent would reveal is not sent without it', async () => {
  const { page, start } = await visit('/f/research');
  const { response } = await start('submit_form', {
    who: 'Private',
    contact: true,
    phone: '+44 20 7946 0000',
  });
  await press(page.getByRole('dialog'), 'Confirm');
  expect((await response).output).toMatchObject({ success: true, ignored: ['phone'] });
  expect((await stored('research', 'Private'))[0]!.answers).toEqual({ who: 'Private' });
});
