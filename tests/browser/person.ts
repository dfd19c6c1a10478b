import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import type { TestServer } from '../support/server.ts';

type Scope = Page | Locator;

/** What `fillEverything` should store, apart from the name. */
export const ANSWERS = {
  email: 'zoe@example.com',
  site: 'https://example.com/zoe',
  phone: '+44 20 7946 0000',
  guests: 1234,
  day: '2027-03-01',
  score: 6,
  venue: 4,
  recommend: 0,
  job: 'staff',
  month: 'Mar',
  diet: ['01'],
  again: false,
  story: '\nZoë, "بيت"\n</textarea><b>bold</b> & more',
  terms: true,
};

export const REQUIRED_ANSWERS = { email: ANSWERS.email, score: ANSWERS.score, terms: true };

const TYPED = {
  'Your email': ANSWERS.email,
  'Your website': ANSWERS.site,
  'Your phone': ANSWERS.phone,
  Guests: '1,234',
  Arrival: ANSWERS.day,
  'Your story': ANSWERS.story,
};

const CHOSEN = {
  'The talks': '6',
  'The venue': '4',
  'Would you recommend us?': '0, Not at all likely',
  'Your job': 'Member of staff',
  'Your diet': '01',
  'Coming again?': 'No',
};

export function choice(scope: Scope, question: string, label: string) {
  return scope.getByRole('group', { name: question }).getByLabel(label, { exact: true });
}

export async function fillRequired(scope: Scope, name: string) {
  await scope.getByLabel('Your name').fill(name);
  await scope.getByLabel('Your email').fill(ANSWERS.email);
  await choice(scope, 'The talks', '6').check();
  await scope.getByLabel('I accept the terms').check();
}

export async function fillEverything(scope: Scope, name: string) {
  await fillRequired(scope, name);
  for (const [label, text] of Object.entries(TYPED)) await scope.getByLabel(label).fill(text);
  for (const [question, label] of Object.entries(CHOSEN)) await choice(scope, question, label).check();
  await scope.getByLabel('Best month').selectOption('Mar');
}

export async function expectEverythingShown(scope: Scope, changed: Record<string, string>) {
  for (const [label, text] of Object.entries({ ...TYPED, 'Best month': 'Mar', ...changed })) {
    expect(await scope.getByLabel(label).inputValue(), label).toBe(text);
  }
  for (const [question, label] of Object.entries(CHOSEN)) {
    expect(await choice(scope, question, label).isChecked(), question).toBe(true);
  }
  expect(await scope.getByLabel('I accept the terms').isChecked()).toBe(true);
}

export async function expectBlank(scope: Scope) {
  for (const label of ['Your name', 'Best month', ...Object.keys(TYPED)]) {
    expect(await scope.getByLabel(label).inputValue(), label).toBe('');
  }
  expect(await scope.locator('input:checked').count()).toBe(0);
}

export const press = (scope: Scope, name: string | RegExp = 'Submit') =>
  scope.getByRole('button', { name }).click();

export const thanked = (scope: Scope) => scope.getByRole('heading', { name: 'Thank you' }).waitFor();

/** Accepts the terms in the dialog that an agent's submit opens, confirms, and gives the call's result. */
export async function confirmed<Result>(page: Page, call: Promise<Result>) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('I accept the terms').check();
  await press(dialog, 'Confirm');
  return call;
}

export const summary = (scope: Scope) => scope.getByRole('alert').filter({ hasText: 'There is a problem' });

export const hasFocus = async (locator: Locator) =>
  (await locator.and(locator.page().locator(':focus')).count()) === 1;

/** Tests share a store, so each of them answers under a name of its own. */
export async function storedFor(server: TestServer, name: string, handle = 'every') {
  return (await server.submissions(handle)).filter(({ answers }) => answers.who === name);
}

/** Submits, and gives the answers of the one submission under this name. */
export async function submitAs(page: Page, server: TestServer, handle: string, name: string) {
  await press(page);
  await thanked(page);
  const stored = await storedFor(server, name, handle);
  expect(stored).toHaveLength(1);
  return stored[0]!.answers;
}

export const problems = (scope: Scope) => () => summary(scope).getByRole('link').allTextContents();

/** Waits for the step with this title, which must have taken the focus. */
export const arrivedAt = (page: Page, title: string) =>
  page.getByRole('heading', { name: title }).and(page.locator(':focus')).waitFor();

/** Answers the first page of the trip, and goes on. */
export async function startTrip(page: Page, name: string, company: 'Yes' | 'No') {
  await page.getByLabel('Your name').fill(name);
  await choice(page, 'Bringing anyone?', company).check();
  await press(page, 'Next');
  await arrivedAt(page, company === 'Yes' ? 'Your party' : 'Last things');
}

/** Keeps matching requests waiting until the returned function is called. */
export async function holdBack(page: Page, address: RegExp) {
  const { promise, resolve } = Promise.withResolvers<undefined>();
  await page.route(address, (route) => promise.then(() => route.continue()));
  return () => resolve(undefined);
}

export const INTAKE = /\/api\/v1\/f\/[^/]+\/page/;
export const UPLOAD = /\/api\/v1\/f\/[^/]+\/upload/;

/** The server gets the next post, and the browser never hears of it. */
export function loseNextResponse(page: Page) {
  return page.route(INTAKE, (route) => route.fetch({ maxRedirects: 0 }).then(() => route.abort()), {
    times: 1,
  });
}
