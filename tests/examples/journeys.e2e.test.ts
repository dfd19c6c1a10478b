import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { describe, expect, test } from 'vitest';
import { summary, thanked } from '../browser/person.ts';
import { useStage } from '../browser/stage.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { PHONE } from '../support/browser.ts';
import { ROOT } from '../support/process.ts';
import { exampleSite } from '../support/site.ts';
import { byKeyboard, byPointer } from './hands.ts';
import { JOURNEYS } from './journeys.ts';

const stage = useStage({}, exampleSite);

const WAYS = [
  { way: 'with scripts on', hand: byPointer, audit: true, options: { colorScheme: 'dark' } },
  { way: 'with scripts off', hand: byPointer, audit: true, options: { scripts: false, viewport: PHONE } },
  { way: 'by keyboard alone', hand: byKeyboard, audit: false, options: {} },
] as const;

test('every example is tried here, or has a file of its own', () => {
  const handles = readdirSync(join(ROOT, 'content/surveys'), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => parse(name).name);
  expect(
    [...JOURNEYS.map(({ handle }) => handle), 'app-feedback', 'cabin', 'panel', 'workshop'].sort(),
  ).toEqual(handles.sort());
});

describe.each(JOURNEYS)('$handle', ({ handle, query = '', pages, submit = 'Submit', thanks, stored }) => {
  let sent = 0;

  test.each(WAYS)('is filled to the end $way', async ({ hand, audit, options }) => {
    const page = await stage.visit(`/f/${handle}${query}`, options);
    const inspect = async () => {
      if (!audit) return;
      await expectAccessible(page);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize()!.width);
    };
    const onward = (index: number) => hand(page, { press: index === pages.length - 1 ? submit : 'Next' });

    await onward(0);
    await summary(page).waitFor();
    await inspect();

    for (const [index, steps] of pages.entries()) {
      if (pages.length > 1) await page.getByText(`Page ${index + 1} of`).waitFor();
      for (const step of steps) await hand(page, step);
      await inspect();
      await onward(index);
    }
    await thanked(page);
    expect(await page.locator('.aw-thanks').textContent()).toContain(thanks);
    await inspect();

    const submissions = await stage.server.submissions(handle);
    expect(submissions).toHaveLength(++sent);
    for (const { answers } of submissions) expect(answers).toEqual(stored);
  });
});

test.each([
  [320, [6, 5]],
  [430, [6, 5]],
  [480, [11]],
])('at %i px the NPS scale has rows of %j', async (width, rows) => {
  const page = await stage.visit('/f/nps', { viewport: { width, height: 640 } });
  const points = await page.getByRole('radio').all();
  const boxes = await Promise.all(points.map((point) => point.boundingBox()));
  expect([...Map.groupBy(boxes, (box) => box!.y).values()].map((row) => row.length)).toEqual(rows);
});

test('the feedback form has no page, and takes a bug report with its screenshot by the API', async () => {
  const { url, submissions } = stage.server;
  expect((await fetch(`${url}/f/app-feedback`)).status).toBe(404);

  const body = new FormData();
  const answers = { mood: 2, topic: 'bug', app_version: '3.1.0' };
  for (const [key, value] of Object.entries(answers)) body.set(key, String(value));
  const send = () =>
    fetch(`${url}/api/v1/submit`, {
      method: 'POST',
      headers: { authorization: 'Bearer app-feedback' },
      body,
    });
  expect(await (await send()).json()).toMatchObject({
    status: 400,
    errors: [{ field: 'message', code: 'required' }],
  });

  const picture = await (await stage.visit('/f/nps')).screenshot();
  body.set('message', 'It froze');
  body.set('screenshot', new File([new Uint8Array(picture)], 'frozen.png'));
  expect((await send()).status).toBe(201);
  const screenshot = { name: 'frozen.png', type: 'image/png', size: picture.length };
  expect(await submissions('app-feedback')).toMatchObject([
    { channel: 'api', answers: { ...answers, message: 'It froze', screenshot } },
  ]);
});
