import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { arrivedAt, choice, hasFocus, press, thanked } from '../browser/person.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { REGISTRATION, textbox, useAgentStage } from './fixture.ts';

const { visit, stored } = useAgentStage();

const MARK = 'Filled in by your assistant';

const announcement = (page: Page) => page.getByRole('status').filter({ hasText: 'assistant' }).innerText();

test('focus_field and navigate_to_panel move the page and the focus', async () => {
  const { page, call, prefill } = await visit('/f/event');
  await prefill(REGISTRATION);
  expect(await call('focus_field', { field: 'years' })).toEqual({
    success: true,
    field: 'guests[0].years',
    page: 'party',
  });
  expect(await hasFocus(textbox(page, 'How old are they?'))).toBe(true);
  expect(await textbox(page, 'Your email').count()).toBe(0);

  await call('navigate_to_panel', { panel: 'Your day' });
  await arrivedAt(page, 'Your day');
  await call('navigate_to_panel', { panel: 'guests' });
  expect(await hasFocus(textbox(page, 'Name'))).toBe(true);
  await call('navigate_to_panel', { panel: 'review' });
  await page.getByText('Page 4 of 4').waitFor();
  expect((await call('focus_field', { field: 'student_card' })).error).toContain(
    "only when ticket == 'student'",
  );
  expect((await call('navigate_to_panel', { panel: 'cellar' })).error).toContain(
    'you, day, party, review, guests',
  );
});

test('what an agent fills is marked and announced, until the person edits it', async () => {
  const { page, prefill, get, set } = await visit('/f/logic');
  const marks = page.getByText(MARK);
  const description = (name: string) =>
    textbox(page, name).evaluate((control) =>
      control.ariaDescribedByElements!.map((each) => each.textContent).join(''),
    );
  expect(await page.locator('.aw-said').isVisible()).toBe(false);
  await textbox(page, 'Nights').fill('2');
  await prefill({ who: 'Marked', car: false, nights: 2 });
  expect(await announcement(page)).toBe('Your assistant changed: Your name; Do you drive?');
  expect(await marks.count()).toBe(2);
  expect(await description('Your name')).toBe(MARK);
  expect(await get('who')).toMatchObject({ filled_by_agent: true });
  await expectAccessible(page);

  await textbox(page, 'Your name').fill('Mine');
  expect(await description('Your name')).toBe('');
  await page.getByRole('group', { name: 'Do you drive?' }).getByRole('button').click();
  expect(await marks.count()).toBe(0);

  await press(page);
  await thanked(page);
  expect(await stored('logic', 'Mine')).toMatchObject([{ channel: 'agent' }]);
  expect((await set('who', 'Late')).error).toContain('already submitted');
});

test('an agent that takes instances away says so, and one that only reads leaves the channel alone', async () => {
  const event = await visit('/f/event');
  await event.prefill(REGISTRATION);
  await event.set('guests', null);
  expect(await announcement(event.page)).toContain('Who is coming with you?');

  const { page, call } = await visit('/f/logic');
  await textbox(page, 'Your name').fill('Reader');
  await call('get_form_summary');
  await press(page);
  await thanked(page);
  expect(await stored('logic', 'Reader')).toMatchObject([{ channel: 'page' }]);
});

test('two forms take a form_id, and removing one leaves the other working', async () => {
  const { page, call, tool } = await visit('/two');
  const ids = async () => (await call('list_forms')).forms.map(({ form_id }: any) => form_id);
  await expect.poll(ids).toEqual(['trip', 'logic']);
  const input = { field: 'who', value: 'Second' };
  expect((await call('set_field_value', input)).error).toMatch(/ambiguous.*one of: trip, logic/);
  await call('set_field_value', { form_id: 'logic', ...input });
  await call('set_field_value', { form_id: 'trip', field: 'company', value: true });
  expect(
    await textbox(page, 'Your name').evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value)),
  ).toEqual(['', 'Second']);
  expect(await choice(page, 'Bringing anyone?', 'Yes').isChecked()).toBe(true);

  await page.locator('[data-askwell=trip]').evaluate((form) => form.remove());
  await expect.poll(ids).toEqual(['logic']);
  expect((await tool('set_field_value')).inputSchema.required).toEqual(['field', 'value']);
  expect((await call('get_form_summary', { form_id: 'trip' })).error).toContain('one of: logic');
  const { id } = await call('submit_form');
  expect(await stored('logic', 'Second')).toMatchObject([{ id }]);
});
