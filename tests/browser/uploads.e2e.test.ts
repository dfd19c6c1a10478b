import type { Page, Response } from 'playwright-core';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/accessibility.ts';
import { startLine } from '../support/line.ts';
import { UPLOAD, holdBack, press, problems, storedFor, submitAs, thanked } from './person.ts';
import { useStage } from './stage.ts';

const stage = useStage();

const pdf = (name: string, text = '%PDF-1.4\n') => ({
  name,
  mimeType: 'application/pdf',
  buffer: Buffer.from(text),
});
const kept = (page: Page, name: string) => page.getByRole('checkbox', { name });
const error = (page: Page, text: string) => page.locator('.aw-error', { hasText: text }).waitFor();

test('a wrong file is refused by name, and a good one survives an error and a reload', async () => {
  const page = await stage.visit('/f/papers');
  const cv = page.getByLabel('Your CV');
  await cv.setInputFiles({ ...pdf('cv.txt'), mimeType: 'text/plain' });
  await error(page, 'cv.txt: Choose a file of one of these types');
  await cv.setInputFiles(pdf('big.pdf', '%PDF-1.4'.padEnd(1001)));
  await error(page, 'big.pdf: Choose a file of 1 kB or less');
  await expectAccessible(page);
  await cv.setInputFiles(pdf('old.pdf'));
  await kept(page, 'old.pdf').waitFor();
  await cv.setInputFiles(pdf('Zoë <b>.pdf'));
  await kept(page, 'Zoë').waitFor();
  await page.getByLabel('Extras').setInputFiles(['a.pdf', 'b.pdf', 'c.pdf'].map((name) => pdf(name)));
  await press(page);
  await expect
    .poll(problems(page))
    .toEqual(['Answer “Your name”', expect.stringContaining('Too many files')]);
  await expectAccessible(page);

  await page.reload();
  await kept(page, 'b.pdf').uncheck();
  await page.getByLabel('Your name').fill('Filer');
  expect(await submitAs(page, stage.server, 'papers', 'Filer')).toMatchObject({
    cv: { name: expect.stringContaining('Zoë'), size: 9 },
    extras: [{ name: 'a.pdf' }, { name: 'c.pdf' }],
  });
  await press(page, 'Start a new response');
  expect(await page.getByRole('checkbox').count()).toBe(0);
});

test('a submit during an upload waits for the file', async () => {
  const page = await stage.visit('/f/papers');
  const release = await holdBack(page, UPLOAD);
  await page.getByLabel('Your name').fill('Hasty');
  await page.getByLabel('Your CV').setInputFiles(pdf('slow.pdf'));
  await press(page);
  await page.getByText('slow.pdf: Uploading…').waitFor();
  release();
  await thanked(page);
  expect(await storedFor(stage.server, 'Hasty', 'papers')).toMatchObject([
    { answers: { cv: { name: 'slow.pdf' } } },
  ]);
});

test('a change of language during an upload waits, and takes the file along', async () => {
  const page = await stage.visit('/f/visa');
  await page.getByText('Types: PDF, image.').waitFor();
  const release = await holdBack(page, UPLOAD);
  await page.getByLabel('Photo').setInputFiles(pdf('slow.pdf'));
  await press(page, 'Français');
  release();
  await page.locator('html[lang=fr]').waitFor();
  expect(await kept(page, 'slow.pdf').isChecked()).toBe(true);
});

test('an upload that fails stops the submit that waited for it', async () => {
  const page = await stage.visit('/f/papers');
  await page.getByLabel('Your name').fill('Cut off');
  await page.route(UPLOAD, (route) => press(page).then(() => route.abort()));
  await page.getByLabel('Your CV').setInputFiles(pdf('lost.pdf'));
  await expect.poll(problems(page)).toEqual(['lost.pdf: The file did not upload. Choose it again.']);
  expect(await storedFor(stage.server, 'Cut off', 'papers')).toEqual([]);
});

test('starting again drops an upload that is under way', async () => {
  const page = await stage.visit('/f/papers');
  await page.getByLabel('Your name').fill('First');
  await page.reload();
  const release = await holdBack(page, UPLOAD);
  await page.getByLabel('Your CV').setInputFiles(pdf('first.pdf'));
  await press(page, 'Start again');
  release();
  await page.getByLabel('Your name').fill('Second');
  expect(await submitAs(page, stage.server, 'papers', 'Second')).toEqual({ who: 'Second' });
});

const isUpload = (method: string) => (response: Response) =>
  UPLOAD.test(response.url()) && response.request().method() === method;

/** Waits until the next file to arrive has been deleted, and checks that no submission could claim it. */
async function expectDeletion(page: Page, arrival: Promise<Response>) {
  const deletion = await page.waitForResponse(isUpload('DELETE'));
  const { file } = await (await arrival).json();
  expect([deletion.status(), new URL(deletion.url()).searchParams.get('id')]).toEqual([204, file.id]);
  const claim = await page.request.post('/api/v1/f/papers/page', { data: { who: 'Claimant', cv: file.id } });
  expect(claim.status()).toBe(400);
}

test('the last file chosen stays, and one that it replaced is deleted', async () => {
  const line = await startLine(stage.server);
  const page = await stage.visit(`${line.url}/f/papers`);
  const cv = page.getByLabel('Your CV');
  const arrivalOf = (name: string) =>
    page.waitForResponse((response) => isUpload('POST')(response) && response.url().includes(name));

  const release = line.hold(/^POST .*slow/);
  const slowGone = expectDeletion(page, arrivalOf('slow'));
  await cv.setInputFiles(pdf('slow.pdf'));
  await expect
    .poll(() => page.getByRole('progressbar', { name: 'slow.pdf' }).getAttribute('value'))
    .toBe('1');
  const quick = arrivalOf('quick');
  await cv.setInputFiles(pdf('quick.pdf'));
  await kept(page, 'quick.pdf').waitFor();
  release();
  await slowGone;
  expect(await page.locator('.aw-files').first().innerText()).toBe('quick.pdf');

  await Promise.all([expectDeletion(page, quick), cv.setInputFiles(pdf('last.pdf'))]);
  await page.getByLabel('Your name').fill('Chooser');
  expect(await submitAs(page, stage.server, 'papers', 'Chooser')).toMatchObject({ cv: { name: 'last.pdf' } });
});

test('a submit shows the upload that it waits for, and Cancel stops both', async () => {
  const page = await stage.visit('/f/papers');
  await holdBack(page, /name=stuck/);
  await page.getByLabel('Your name').fill('Canceller');
  await page.getByLabel('Extras').setInputFiles([pdf('stuck.pdf'), pdf('behind.pdf')]);
  await press(page);
  expect(await page.locator(':focus').innerText()).toContain('stuck.pdf: Uploading…');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Uploading…' }).waitFor();
  await press(page, /Cancel.*stuck/);
  await page.getByRole('button', { name: 'Submit' }).waitFor();
  await expect.poll(problems(page)).toEqual(['stuck.pdf: The upload was cancelled.']);
  expect(await submitAs(page, stage.server, 'papers', 'Canceller')).toMatchObject({
    extras: [{ name: 'behind.pdf' }],
  });
});

test('an upload that stands still for a minute ends with a message', async () => {
  const page = await stage.visit('/f/papers', {}, (blank) => blank.clock.install());
  await holdBack(page, UPLOAD);
  await Promise.all([
    page.waitForRequest(UPLOAD),
    page.getByLabel('Your CV').setInputFiles(pdf('stuck.pdf')),
  ]);
  await page.clock.fastForward(60_000);
  await error(page, 'stuck.pdf: The upload stopped making progress.');
  expect(await page.getByRole('progressbar').count()).toBe(0);
});

test('starting again drops a submit that waits for an upload', async () => {
  const page = await stage.visit('/f/visa');
  await page.getByLabel('Photo').setInputFiles(pdf('first.pdf'));
  await kept(page, 'first.pdf').waitFor();
  await page.reload();
  await holdBack(page, UPLOAD);
  await page.getByLabel('Photo').setInputFiles(pdf('second.pdf'));
  await press(page);
  await press(page, 'Start again');
  await page.waitForFunction(`!document.querySelector('.aw').askwell.pending`);
  expect(await stage.server.submissions('visa')).toEqual([]);
});
