// What the owner gets of a booking of the cabin example.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { startReceiver, until } from '../delivery/support.ts';
import { startStudio } from '../studio/support.ts';
import { launchBrowser } from '../support/browser.ts';
import { temporaryDirectory } from '../support/files.ts';
import { startMailServer } from '../support/mail.ts';
import { inLibreOffice, inPspp, unzipped } from '../support/outside-readers.ts';
import { freePort, HOST } from '../support/ports.ts';
import { BOOKING, cabinSite, PRICE, STORED } from './cabin.ts';
import { inspect } from './ways.ts';

const [site, mail, port] = await Promise.all([cabinSite(), startMailServer(), freePort()]);
const env = {
  ...mail.env,
  ASKWELL_PUBLIC_URL: `http://${HOST}:${port}`,
  ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true',
};
const studio = await startStudio({ site, port, env });
const id = await studio.submit('cabin', BOOKING);

async function cli(...args: string[]) {
  const { code, stdout, output } = await studio.cli(args);
  expect(code, output).toBe(0);
  return stdout;
}

async function exported(format: string) {
  const out = join(temporaryDirectory(), `cabin.${format}`);
  await cli('export', 'cabin', '--out', out);
  return out;
}

test('the submission’s page and the summary show each answer', async () => {
  const owner = await studio.signIn('owner');
  const page = await owner.page(await launchBrowser());
  await page.goto(`/studio/w/default/forms/cabin/submissions/${id}`);
  const text = await page.locator('main').innerText();
  for (const words of ['Lake house', PRICE, 'Heron Bay', '60.1699', 'Count me in', 'Honey'])
    expect(text).toContain(words);
  const signature = page.getByRole('img', { name: BOOKING.sign });
  expect(await signature.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await inspect(page);

  await page.goto('/studio/w/default/forms/cabin/summary');
  const cards = {
    cabin: 'Lake house',
    price: '783.41',
    station: 'Heron Bay',
    start: '60.1699',
    basket: 'Honey',
  };
  for (const [key, words] of Object.entries(cards))
    expect(await page.locator(`[data-key=${key}]`).innerText()).toContain(words);
  await inspect(page);
});

test('every format of export has the price, the zeros, the place and the signature', async () => {
  const cells = {
    price: '783.41',
    station: '0203',
    'start.lat': '60.1699',
    'start.lng': '-4.9384',
    'outings.canoe': 'keen',
    'sign.name': STORED.sign.name,
  };
  expect(JSON.parse(readFileSync(await exported('jsonl'), 'utf8').split('\n')[0]!).answers).toEqual(STORED);
  expect(parse(readFileSync(await exported('csv')), { columns: true, bom: true })[0]).toMatchObject(cells);
  const { labels, values } = await inPspp(readFileSync(await exported('sav')));
  expect(values![0]!.station).toBe(cells.station);
  expect(labels![0]).toMatchObject({
    price: cells.price,
    station: 'Heron Bay',
    start_lat: cells['start.lat'],
    start_lng: cells['start.lng'],
    outings_canoe: 'Count me in',
    sign_name: STORED.sign.name,
  });
  const [headings, row] = Object.values(await inLibreOffice(await exported('xlsx'))).find((rows) =>
    rows[0]!.includes('price'),
  )!;
  expect(Object.fromEntries(headings!.map((heading, at) => [heading, row![at]]))).toMatchObject({
    ...cells,
    price: PRICE,
  });
  const folder = await unzipped(readFileSync(await exported('zip')));
  expect(readFileSync(join(folder, 'files/sign/0001-Zoë Example.svg'), 'utf8')).toContain('Example</text>');
});

test('a webhook has the stored answers, and mail has them in words', async () => {
  const receiver = await startReceiver();
  const secret = await cli('webhook', 'add', 'cabin', receiver.url);
  await cli('webhook', 'add', 'cabin', 'mailto:owner@example.org');
  await studio.submit('cabin', BOOKING);
  await until(() => expect(receiver.requests).toHaveLength(1));
  const { body, headers } = receiver.requests[0]!;
  expect(new Webhook(secret.trim()).verify(body, headers)).toMatchObject({ data: { answers: STORED } });

  const answers = [PRICE, 'Heron Bay', '60.1699, -4.9384', 'The sauna: Maybe'].map((each) => `\n  ${each}\n`);
  for (const { text } of [await mail.waitFor('owner@example.org'), await mail.waitFor(BOOKING.email)])
    for (const words of [...answers, `Your signature\n  ${BOOKING.sign}\n`]) expect(text).toContain(words);
});
