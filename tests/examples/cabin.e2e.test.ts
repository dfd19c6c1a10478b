// The cabin example on every channel in Chromium. tests/other-browsers/ has it in Firefox and WebKit.
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ar } from '../../src/i18n/ar.ts';
import { press, summary, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { draw, padOf } from '../signature/fixture.ts';
import { agent } from '../support/agent.ts';
import { PHONE } from '../support/browser.ts';
import { startPostgres } from '../support/postgres.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { PAGES, PLACE, SCREENS } from './cabin-pages.ts';
import { BOOKING, cabinSite, PRICE, STORED, TYPED_PLACE, UNSIGNED } from './cabin.ts';
import { byKeyboard, byPointer } from './hands.ts';
import { inspect, request } from './ways.ts';

const stage = useStage({ webmcp: 'flag' }, cabinSite);
const SUBMIT = 'Book the cabin';

/** The questions that an empty post finds fault with. */
const REQUIRED = /Which cabin|Arrival|Departure|Where shall we meet|Your (name|email|signature)/;

/** Runs `book`, which must store just one more submission, with the usual answers. */
async function expectBooked(
  handle: string,
  expected: { channel: string; locale?: string },
  book: () => Promise<unknown>,
  server: TestServer = stage.server,
) {
  const { length } = await server.submissions(handle);
  await book();
  const added = (await server.submissions(handle)).slice(length);
  expect(added).toMatchObject([expected]);
  expect(added[0]!.answers).toEqual(STORED);
}

async function inspectInBothSchemes(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await inspect(page);
  }
}

describe.each([
  { layout: 'on pages', handle: 'cabin', screens: PAGES },
  { layout: 'one question at a time', handle: 'screens', screens: SCREENS },
])('$layout', ({ handle, screens }) => {
  test.each([
    { way: 'by keyboard alone', scripts: true, viewport: undefined },
    { way: 'with scripts off', scripts: false, viewport: PHONE },
  ])('it is filled $way, and axe finds nothing', { timeout: 240_000 }, async ({ scripts, viewport }) => {
    // Without motion, no colour is measured halfway from one scheme to the other.
    const page = await stage.visit(`/f/${handle}`, { scripts, viewport, reducedMotion: 'reduce' });
    const hand = scripts ? byKeyboard : byPointer;
    const onward = (name = 'Next') => hand(page, { press: name });
    for (const questions of screens) {
      const first = questions[0]!.label;
      await page.getByText(first).filter({ visible: true }).first().waitFor();
      await inspectInBothSchemes(page);
      const asksPlace = questions.some(({ label }) => label === PLACE);
      if (asksPlace) await hand(page, { type: 'By the old oak', into: PLACE });
      if (asksPlace || REQUIRED.test(first)) {
        await onward();
        await summary(page).waitFor();
        await inspectInBothSchemes(page);
      }
      for (const { byKeys, byPosts } of questions) await (scripts ? byKeys : byPosts)(page);
      if (questions.length > 1) await inspect(page);
      await onward();
    }
    await page.getByRole('definition').getByText(PRICE).waitFor();
    await inspectInBothSchemes(page);
    await expectBooked(handle, { channel: 'page' }, () => onward(SUBMIT).then(() => thanked(page)));
    await page.getByText(`Your stay comes to ${PRICE}`).waitFor();
    await inspectInBothSchemes(page);
  });
});

/** The person draws and types, asks the agent to go on, and approves. */
async function signAndApprove(page: Page, submit: () => Promise<unknown>, confirm = 'Confirm') {
  await draw(padOf(page));
  await page.locator('.aw-signature [type=text]').fill(BOOKING.sign);
  const submitting = submit();
  const dialog = page.getByRole('dialog');
  await dialog.getByText('783').first().waitFor();
  await inspect(page);
  await press(dialog, confirm);
  expect(await submitting).toMatchObject({ success: true });
}

const ASKS_TO_SIGN = { success: false, errors: [{ field: 'sign', code: 'required' }] };

test('an agent with the basic tools fills it in one call, and the person signs', async () => {
  const page = await stage.visit('/f/basic', { reducedMotion: 'reduce' });
  const { call, names } = await agent(page);
  expect(JSON.stringify(await call('describe_form'))).toMatch(/_askwell\/pictures\/\w+\.svg/);
  expect(await names()).toEqual(['describe_form', 'search_options', 'submit_form']);
  await expectBooked('basic', { channel: 'agent' }, async () => {
    expect(await call('submit_form', UNSIGNED)).toMatchObject(ASKS_TO_SIGN);
    await signAndApprove(page, () => call('submit_form'));
  });
});

test('an agent with all the tools searches and fills it in Arabic, and the person signs', async () => {
  const page = await stage.visit('/ar/f/cabin', { viewport: PHONE, reducedMotion: 'reduce' });
  const { call } = await agent(page);
  const { station, ...others } = UNSIGNED;
  expect(await call('apply_prefill', { values: others })).toMatchObject({ success: true });
  const { options } = await call('search_options', { field: 'station', query: 'خليج' });
  expect(options).toMatchObject([{ value: station }]);
  expect(await call('set_field_value', { field: 'station', value: '0101' })).toMatchObject({
    success: false,
  });
  await call('set_field_value', { field: 'station', value: options[0].label });
  expect(await call('get_field_value', { field: 'price' })).toMatchObject({ value: STORED.price });
  for (const panel of ['stay', 'journey', 'plans']) {
    expect(await call('navigate_to_panel', { panel })).toMatchObject({ success: true });
    await inspect(page);
  }
  await expectBooked('cabin', { channel: 'agent', locale: 'ar' }, async () => {
    expect(await call('submit_form')).toMatchObject(ASKS_TO_SIGN);
    await signAndApprove(page, () => call('submit_form'), ar.confirm);
  });
});

async function postMultipart({ url }: TestServer) {
  const { outings, basket, ...plain } = { ...BOOKING, start: TYPED_PLACE };
  const body = new FormData();
  for (const [key, value] of Object.entries(plain)) body.append(key, String(value));
  for (const [row, value] of Object.entries(outings)) body.append(`outings.${row}`, value);
  for (const value of basket) body.append('basket', value);
  await fetch(`${url}/api/v1/f/cabin/page`, { method: 'POST', body });
}

test.each(['SQLite', 'PostgreSQL'])('on %s the API takes it as JSON and as multipart', async (database) => {
  const databaseUrl = database === 'PostgreSQL' && (await (await startPostgres()).createDatabase());
  const server = databaseUrl ? await startServer(await cabinSite(), { databaseUrl }) : stage.server;
  const post = (answers: object) => request(server, 'POST', '/f/cabin/page', answers);
  await expectBooked('cabin', { channel: 'api' }, () => post({ ...BOOKING, price: 1 }), server);
  await expectBooked('cabin', { channel: 'api' }, () => postMultipart(server), server);
  expect(await post({ ...BOOKING, line: '01' })).toMatchObject({
    status: 400,
    errors: [{ field: 'station', code: 'option' }],
  });

  const page = await stage.visit(`${server.url}/f/cabin`);
  const { call } = await agent(page);
  expect(await call('submit_form', UNSIGNED)).toMatchObject(ASKS_TO_SIGN);
  await expectBooked(
    'cabin',
    { channel: 'agent' },
    () => signAndApprove(page, () => call('submit_form')),
    server,
  );
});
