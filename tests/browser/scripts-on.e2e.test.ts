import { expect, test } from 'vitest';
import { startLine } from '../support/line.ts';
import {
  ANSWERS,
  INTAKE,
  choice,
  expectBlank,
  expectEverythingShown,
  fillEverything,
  fillRequired,
  hasFocus,
  holdBack,
  loseNextResponse,
  press,
  storedFor,
  summary,
  thanked,
} from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

test('submits without a page load, and moves focus to the thanks', async () => {
  const page = await stage.visit('/f/every');
  await page.evaluate('window.samePage = true');
  await fillEverything(page, 'Plain');
  await page.getByRole('button', { name: 'Submit' }).dblclick();
  await thanked(page);
  expect(await page.evaluate('window.samePage')).toBe(true);
  expect(await page.getByRole('status').innerText()).toContain('See you in autumn.');
  expect(await hasFocus(page.getByRole('status'))).toBe(true);
  expect(await page.getByLabel('Your name').isVisible()).toBe(false);
  expect(await storedFor(stage.server, 'Plain')).toMatchObject([{ channel: 'page', answers: ANSWERS }]);
});

test.each(['/f/every', '/a'])(
  'on %s the summary takes focus and links to each faulty control',
  async (path) => {
    const page = await stage.visit(path);
    const title = await page.title();
    await page.getByLabel('Your email').fill('zoe@');
    await page.getByLabel('Guests').fill('1,23');
    expect(await summary(page).count()).toBe(0);
    await page.getByLabel('Guests').press('Enter');
    expect(await hasFocus(summary(page))).toBe(true);
    expect(await page.title()).toBe(`Error: ${title}`);

    const controls = [
      page.getByLabel('Your name'),
      page.getByLabel('Your email'),
      page.getByLabel('Guests'),
      choice(page, 'The talks', '1, Dull'),
      page.getByLabel('I accept the terms'),
    ];
    const links = summary(page).getByRole('link');
    expect(await links.count()).toBe(controls.length);
    for (const [index, control] of controls.entries()) {
      await links.nth(index).click();
      await expect.poll(() => hasFocus(control)).toBe(true);
    }

    await fillRequired(page, 'Mended');
    await press(page);
    expect(await links.allInnerTexts()).toEqual(['Enter a number like 1234.5 for “Guests”']);
    expect(await page.getByLabel('Guests').inputValue()).toBe('1,23');
    expect(await page.locator('[aria-invalid]').count()).toBe(1);
    expect(await page.title()).toBe(`Error: ${title}`);

    await page.getByLabel('Guests').fill('2');
    await press(page);
    await thanked(page);
    expect(await page.title()).toBe(title);
  },
);

test('a half-typed date is an error, not a blank', async () => {
  const page = await stage.visit('/f/every');
  await fillRequired(page, 'Half');
  await page.getByLabel('Arrival').pressSequentially('03');
  await press(page);
  expect(await summary(page).innerText()).toContain('Enter a real date');
});

test('an optional choice can be taken back', async () => {
  const page = await stage.visit('/f/every');
  await fillRequired(page, 'Undecided');
  await choice(page, 'Your job', 'Student').check();
  await press(page, 'Clear');
  await press(page);
  await thanked(page);
  const [stored] = await storedFor(stage.server, 'Undecided');
  expect(Object.keys(stored!.answers)).toEqual(['who', 'email', 'score', 'terms']);
});

test('no network, a proxy’s error page and a lost response keep the answers, and store one', async () => {
  const page = await stage.visit('/f/every');
  await fillEverything(page, 'Patient');
  async function expectRetryOffered() {
    await page.getByRole('button', { name: 'Try again' }).waitFor();
    expect(await summary(page).innerText()).toContain('They are still here');
    await expectEverythingShown(page, { 'Your name': 'Patient' });
  }

  await page.context().setOffline(true);
  await press(page);
  await expectRetryOffered();
  await page.context().setOffline(false);

  await page.route(INTAKE, (route) => route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' }), {
    times: 1,
  });
  await press(page, 'Try again');
  await expectRetryOffered();

  await loseNextResponse(page);
  await press(page, 'Try again');
  await expectRetryOffered();
  expect(await storedFor(stage.server, 'Patient')).toHaveLength(1);

  await press(page, 'Try again');
  await thanked(page);
  expect(await storedFor(stage.server, 'Patient')).toHaveLength(1);
});

test('a refusal that another try cannot mend offers none', async () => {
  const page = await stage.visit('/f/every');
  await fillRequired(page, 'Late');
  await page.route(INTAKE, (route) =>
    route.continue({ url: route.request().url().replace('every', 'gone') }),
  );
  await press(page);
  await summary(page).waitFor();
  expect(await page.locator('.aw-actions button').innerText()).toBe('Submit');
});

test('a response’s key starts with the time, so that keys sort by it', async () => {
  const start = Date.now();
  const page = await stage.visit('/f/every');
  await fillRequired(page, 'Timely');
  const [request] = await Promise.all([page.waitForRequest(INTAKE), press(page)]);
  const [time, ...random] = request.headers()['idempotency-key']!.split('-').map(Number);
  expect(time).toSatisfy((value: number) => value >= start && value <= Date.now());
  expect(new Set(random).size).toBe(4);
});

test('answers changed after a lost response are stored only once the person knows of the first', async () => {
  const page = await stage.visit('/f/every');
  await fillRequired(page, 'Changed');
  await loseNextResponse(page);
  await press(page);
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  await page.getByLabel('Guests').fill('3');
  await press(page, 'Try again');
  await page.getByText('Your earlier answers did arrive').waitFor();
  expect(await storedFor(stage.server, 'Changed')).toHaveLength(1);

  await press(page, 'Try again');
  await thanked(page);
  expect((await storedFor(stage.server, 'Changed')).map(({ answers }) => answers.guests)).toEqual([
    undefined,
    3,
  ]);
});

test('the next person gets a blank form, and their equal answers count', async () => {
  const page = await stage.visit('/f/every');
  const ways = [
    () => press(page, 'Start a new response'),
    () => page.reload(),
    () => page.goto('/none').then(() => page.goBack()),
  ];
  for (const handOver of ways) {
    await fillRequired(page, 'Tablet');
    await page.getByLabel('Your story').fill('Private');
    await press(page);
    await thanked(page);
    await handOver();
    await expectBlank(page);
  }
  expect(await storedFor(stage.server, 'Tablet')).toHaveLength(3);
});

test('text typed before the script loads stays', async () => {
  const page = await stage.visit('/none');
  const script = Promise.withResolvers<undefined>();
  await page.route('**/*.js', (route) => script.promise.then(() => route.continue()));
  await page.goto('/f/every', { waitUntil: 'commit' });
  await fillRequired(page, 'Early');
  script.resolve(undefined);
  await page.waitForLoadState();
  await press(page);
  await page.getByRole('status').waitFor();
  expect(await storedFor(stage.server, 'Early')).toHaveLength(1);
});

test('the fields lock while the answers are on their way, and open again if that fails', async () => {
  const page = await stage.visit('/f/kinds');
  const { promise: cutOff, resolve: cut } = Promise.withResolvers<undefined>();
  await page.route(INTAKE, (route) => cutOff.then(() => route.abort()));
  const usable = () => page.locator('form :is(input,select,button):enabled').count();
  const before = await usable();
  await page.getByLabel('Your name').fill('Locked');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Sending…' }).and(page.locator(':focus')).waitFor();
  expect(await usable()).toBe(1);
  cut(undefined);
  await page.getByRole('button', { name: 'Try again' }).waitFor();
  expect(await usable()).toBe(before);
});

test.each([
  ['both come before the script', 'Twice early', false],
  ['the script arrives between them', 'Twice around', true],
])('two presses of Submit store once where %s', async (_, who, scriptArrives) => {
  const line = await startLine(stage.server);
  const page = await stage.visit(`${line.url}/none`);
  const releaseScript = await holdBack(page, /\.js$/);
  await page.goto(`${line.url}/f/logic`, { waitUntil: 'commit' });
  await page.getByLabel('Your name').fill(who);
  const releaseReplies = line.hold(/^POST/);
  // Playwright would wait for the next page before it pressed again.
  await page.evaluate(`for (const delay of [0, 2000])
    setTimeout(() => document.querySelector('.aw-actions button').click(), delay)`);
  await expect.poll(() => line.waiting, { timeout: 20_000 }).toBeGreaterThan(0);
  if (scriptArrives) releaseScript();
  await expect.poll(() => line.waiting, { timeout: 20_000 }).toBe(2);
  releaseReplies();
  await thanked(page);
  expect(await storedFor(stage.server, who, 'logic')).toHaveLength(1);
});
