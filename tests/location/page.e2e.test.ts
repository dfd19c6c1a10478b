import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { FrameLocator, Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { press, problems, storedFor, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { captureSite } from '../signature/fixture.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { agent } from '../support/agent.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';

const stage = useStage({ webmcp: 'flag' }, captureSite);
const ALLOWED = {
  permissions: ['geolocation'],
  geolocation: { latitude: 52.52000812, longitude: 13.404954, accuracy: 149.2 },
};
const box = (scope: Page | FrameLocator) => scope.getByLabel('Where is it?');
const status = (scope: Page | FrameLocator) => () => scope.locator('.aw-locate [role=status]').innerText();

/** A device that answers each request only when the test tells it to. */
function withSlowDevice(page: Page) {
  return page.addInitScript(() => {
    const requests: unknown[] = [];
    Object.assign(window, { requests });
    navigator.geolocation.getCurrentPosition = (found, failed) => void requests.push({ found, failed });
  });
}
const FOUND = 'requests.at(-1).found({ coords: { latitude: 1, longitude: 2, accuracy: 3 } })';
const failWith = (code: number) =>
  `requests.at(-1).failed({ code: ${code}, PERMISSION_DENIED: 1, TIMEOUT: 3 })`;

async function submitAs(page: Page, who: string) {
  await page.getByLabel('Your name').fill(who);
  await press(page);
  await thanked(page);
  return (await storedFor(stage.server, who, 'sighting'))[0]!.answers.place;
}

test('a press gives the device’s position and its accuracy, which logic follows and a reload keeps', async () => {
  const page = await stage.visit('/f/sighting', ALLOWED);
  await press(page, 'Use my location');
  await expect.poll(status(page)).toBe('Location found, to within 150 m.');
  await page.getByLabel('Nearest landmark').waitFor();
  await expectAccessible(page);
  await press(page, 'Clear');
  expect([await box(page).inputValue(), await status(page)()]).toEqual(['', '']);
  await page.keyboard.press('Enter');
  await expect.poll(status(page)).toContain('found');
  await page.reload();
  await expect.poll(() => box(page).inputValue()).toBe('52.520008, 13.404954 ±150 m');
  expect(await submitAs(page, 'Found')).toEqual({ lat: 52.520008, lng: 13.404954, accuracy: 150 });
});

test('a refusal says so, and typing still works', async () => {
  const page = await stage.visit('/f/sighting', { permissions: [] });
  await press(page, 'Use my location');
  await expect.poll(status(page)).toContain('was refused');
  await box(page).fill('geo:1,2');
  expect(await submitAs(page, 'Refused')).toEqual({ lat: 1, lng: 2 });
});

test('it shows progress, tells a time-out from no signal, and a late reply overwrites nothing', async () => {
  const page = await stage.visit('/f/sighting', {}, withSlowDevice);
  expect(await page.evaluate('requests.length')).toBe(0);
  for (const [code, words] of [
    [3, 'took too long'],
    [2, 'could not find'],
  ] as const) {
    await press(page, 'Use my location');
    expect(await status(page)()).toBe('Finding your location…');
    await page.evaluate(failWith(code));
    await expect.poll(status(page)).toContain(words);
  }
  await press(page, 'Use my location');
  await box(page).fill('5, 6');
  await page.evaluate(FOUND);
  expect(await submitAs(page, 'Late')).toEqual({ lat: 5, lng: 6 });
});

test('Submit waits for a position that is being found, and stops once if none comes', async () => {
  const page = await stage.visit('/f/sighting', {}, withSlowDevice);
  await page.getByLabel('Your name').fill('Waited');
  await press(page, 'Use my location');
  await press(page);
  await page.evaluate(failWith(2));
  await expect.poll(problems(page)).toEqual([expect.stringContaining('could not find')]);
  await press(page, 'Use my location');
  await press(page);
  expect(await box(page).isEditable()).toBe(false);
  await page.evaluate(FOUND);
  await thanked(page);
  const [stored] = await storedFor(stage.server, 'Waited', 'sighting');
  expect(stored!.answers.place).toEqual({ lat: 1, lng: 2, accuracy: 3 });
});

test('an insecure page, and a frame without the permission, each say what is wrong', async () => {
  const browser = await launchBrowser({ args: ['--host-resolver-rules=MAP plain.test 127.0.0.1'] });
  const page = await newPage(browser, ALLOWED);
  await page.goto(`http://plain.test:${stage.server.port}/f/sighting`);
  await press(page, 'Use my location');
  await expect.poll(status(page)).toContain('not secure');

  const host = createServer((request, response) => {
    const allow = request.url === '/allowed' ? 'tools; geolocation' : 'tools';
    response.setHeader('Content-Type', 'text/html');
    response.end(
      `<iframe src="${stage.server.url}/f/framed" allow="${allow}" width="600" height="700"></iframe>`,
    );
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void host.close());
  await once(host, 'listening');
  const origin = `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
  const file = join(temporaryDirectory(), 'framed.yaml');
  writeFileSync(
    file,
    `name: Framed\norigins: [${origin}]\nfields: [{ key: place, type: location, label: Place }]`,
  );
  expect((await stage.server.cli(['publish', file])).code).toBe(0);
  await expect.poll(async () => (await fetch(`${stage.server.url}/f/framed`)).status).toBe(200);
  for (const [path, words] of [
    ['/', 'not allowed'],
    ['/allowed', 'found'],
  ]) {
    await page.goto(origin + path);
    const frame = page.frameLocator('iframe');
    await frame.getByRole('button', { name: 'Use my location' }).click();
    await expect.poll(status(frame)).toContain(words);
  }
});

test('with scripts off it is typed, and a fault keeps the text and gives an example', async () => {
  const page = await stage.visit('/f/sighting', { scripts: false });
  expect(await page.getByRole('button', { name: 'Use my location' }).count()).toBe(0);
  await page.getByLabel('Your name').fill('Plain');
  await box(page).fill('139.7, 35.6');
  await press(page);
  await expect.poll(problems(page)).toEqual([expect.stringContaining('like 48.8584, 2.2945')]);
  expect(await box(page).inputValue()).toBe('139.7, 35.6');
  await expectAccessible(page);
  await box(page).fill(`35°30'N 139°45'E`);
  expect(await submitAs(page, 'Plain')).toEqual({ lat: 35.5, lng: 139.75 });
});

test('a link and an agent give coordinates, and neither asks the device', async () => {
  const page = await stage.visit('/f/sighting?place=geo:3,4', {}, withSlowDevice);
  const { call, tool } = await agent(page);
  expect((await tool('submit_form')).inputSchema.properties.place.required).toEqual(['lat', 'lng']);
  expect(await box(page).inputValue()).toBe('3, 4');
  for (const value of [{ lat: 91, lng: 0 }, { lat: 5 }, 'current'])
    expect(await call('set_field_value', { field: 'place', value })).toMatchObject({ success: false });
  expect(await box(page).inputValue()).toBe('3, 4');
  await call('focus_field', { field: 'place' });
  const place = { lat: -1.5, lng: 2, accuracy: 30 };
  expect(await call('submit_form', { who: 'Agent', place })).toMatchObject({ success: true });
  expect((await storedFor(stage.server, 'Agent', 'sighting'))[0]!.answers.place).toEqual(place);
  expect(await page.evaluate('requests.length')).toBe(0);
});
