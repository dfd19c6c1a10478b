import { expect, test } from 'vitest';
import { agent } from '../support/agent.ts';
import { SHADOWING_KEYS } from './fixture.ts';
import { ANSWERS, confirmed, fillEverything, press, summary, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage({ webmcp: 'flag' });

/** As JSON, URL-encoded and multipart. */
async function postInEveryEncoding(handle: string, answers: Record<string, unknown>) {
  const pairs = Object.entries(answers).flatMap(([key, value]) =>
    [value].flat().map((item) => [key, String(item)]),
  );
  const multipart = new FormData();
  for (const [key, value] of pairs) multipart.append(key!, value!);
  const json = new Blob([JSON.stringify(answers)], { type: 'application/json' });
  for (const body of [json, new URLSearchParams(pairs), multipart]) {
    const headers = { Authorization: `Bearer ${handle}` };
    const response = await fetch(`${stage.server.url}/api/v1/submit`, { method: 'POST', headers, body });
    expect(response.status, await response.text()).toBe(201);
  }
}

async function expectStoredByEveryChannel(handle: string, answers: object) {
  const stored = await stage.server.submissions(handle);
  expect(stored.map(({ channel }) => channel)).toEqual(['page', 'page', 'agent', 'api', 'api', 'api']);
  for (const submission of stored)
    expect(Object.entries(submission.answers)).toEqual(Object.entries(answers));
}

test('the same answers by every channel and encoding are stored the same', async () => {
  const answers = { who: 'Zoë', ...ANSWERS };
  for (const scripts of [true, false]) {
    const page = await stage.visit('/f/every', { scripts, timezoneId: 'America/Los_Angeles' });
    await fillEverything(page, answers.who);
    await press(page);
    await thanked(page);
  }
  const assisted = await stage.visit('/f/every');
  await confirmed(assisted, (await agent(assisted)).call('submit_form', answers));
  await postInEveryEncoding('every', answers);
  await expectStoredByEveryChannel('every', answers);
});

test('keys that shadow built-in names work on every channel', async () => {
  const answers = Object.fromEntries(SHADOWING_KEYS.map((key) => [key, `my ${key}`]));
  for (const scripts of [true, false]) {
    const page = await stage.visit('/f/keys', { scripts });
    await press(page);
    await expect.poll(() => summary(page).getByRole('link').count()).toBe(SHADOWING_KEYS.length);
    for (const key of SHADOWING_KEYS) await page.getByLabel(`The ${key}`).fill(answers[key]!);
    // A click beside the questions lands on the form itself.
    const button = page.getByRole('button', { name: 'Submit' });
    await button.hover();
    const { x, y } = (await button.boundingBox())!;
    await page.mouse.click(x + 10, y - 10);
    await press(page);
    await thanked(page);
    expect(await page.getByLabel('The action').isVisible()).toBe(false);
  }
  await (await agent(await stage.visit('/f/keys'))).call('submit_form', answers);
  await postInEveryEncoding('keys', answers);
  await expectStoredByEveryChannel('keys', answers);
});
