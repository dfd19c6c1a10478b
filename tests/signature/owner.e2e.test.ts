// What the owner gets of a signature and a location, with the files in a bucket.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { openFiles } from '../../src/store/files/location.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser } from '../support/browser.ts';
import { startBucket } from '../support/bucket.ts';
import { temporaryDirectory } from '../support/files.ts';
import { captureSite } from './fixture.ts';

const [bucket, site, browser] = await Promise.all([startBucket(), captureSite(), launchBrowser()]);
const studio = await startStudio({ site, env: bucket.env });
const owner = await studio.signIn('owner');
const files = openFiles(readSettings(bucket.env));
const FORM = '/studio/w/default/forms/delivery';

const ids: string[] = [];
for (let number = 0; number < 12; number++) {
  const place = { lat: 48.8584 + number / 100, lng: -2.2945, accuracy: number ? undefined : 12 };
  ids.push(
    await studio.submit('delivery', { who: `Person ${number}`, place, sign: number ? 'Bo' : 'Ada <King>' }),
  );
}

async function exported(format: string) {
  const out = join(temporaryDirectory(), `delivery.${format}`);
  const { code, output } = await studio.cli(['export', 'delivery', '--out', out, '--format', format]);
  expect(code, output).toBe(0);
  return readFileSync(out);
}

test('a submission’s page shows the picture and links to a map, and the summary asks no other site', async () => {
  const page = await owner.page(browser, { colorScheme: 'dark' });
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(`${FORM}/submissions/${ids[0]}`);
  const picture = page.getByRole('img', { name: 'Ada <King>' });
  expect(await picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(100);
  expect(await page.getByRole('link', { name: 'OpenStreetMap' }).getAttribute('href')).toContain(
    'mlat=48.8584&mlon=-2.2945',
  );
  await expectAccessible(page);
  const address = (await picture.getAttribute('src'))!;
  expect((await owner.fetch(address)).headers.get('content-disposition')).toContain('attachment');
  expect((await studio.client().fetch(address)).ok).toBe(false);

  await page.goto(`${FORM}/summary`);
  const card = page.locator('[data-key=place]');
  await card.getByText('48.8584° N to 48.9684° N', { exact: true }).waitFor();
  expect(await card.locator('circle').count()).toBe(12);
  await expectAccessible(page);
  await page.goto(`${FORM}/summary?by=@channel`);
  await card.getByText('12 of 12 answered').waitFor();
  expect([...origins]).toEqual([studio.url]);
});

test('exports have three numbers for a place, and the zip has each signature', async () => {
  const rows: Record<string, string>[] = parse(await exported('csv'), { columns: true, bom: true });
  expect(rows[0]).toMatchObject({
    'place.lat': '48.8584',
    'place.lng': '-2.2945',
    'place.accuracy': '12',
    'sign.name': 'Ada <King>.svg',
  });
  expect(rows[1]!['place.accuracy']).toBe('');
  const zip = unzipSync(await exported('zip'));
  expect(strFromU8(zip['files/sign/0001-Ada _King_.svg']!)).toContain('King');
  const workbook = unzipSync(Object.entries(zip).find(([name]) => name.endsWith('.xlsx'))![1]);
  expect(strFromU8(workbook['xl/worksheets/sheet1.xml']!)).toContain('<v>-2.2945</v>');
});

test('a filter reads a place’s parts, and the search finds a typed name', async () => {
  for (const query of [{ where: 'place.lat < 48.86 and place.accuracy < 20' }, { search: 'king' }] as Record<
    string,
    string
  >[]) {
    const html = await (await owner.fetch(`${FORM}?${new URLSearchParams(query)}`)).text();
    expect(ids.filter((id) => html.includes(id))).toEqual([ids[0]]);
  }
});

test('the table sorts places from south to north', async () => {
  const html = await (await owner.fetch(`${FORM}?view=table&sort=place`)).text();
  expect(ids.toSorted((a, b) => html.indexOf(a) - html.indexOf(b))).toEqual(ids);
  const reversed = await (await owner.fetch(`${FORM}?view=table&sort=-place`)).text();
  expect(ids.toSorted((a, b) => reversed.indexOf(b) - reversed.indexOf(a))).toEqual(ids);
});

test('a shared summary has neither', async () => {
  const { code, stdout, output } = await studio.cli(['share', 'create', 'delivery', '--show', 'who']);
  expect(code, output).toBe(0);
  const { pathname } = new URL(stdout.trim(), studio.url);
  const html = await (await fetch(studio.url + pathname)).text();
  expect(load(html).text()).toContain('Person 3');
  expect(html).not.toMatch(/48\.[89]|2\.29|King|\.svg|class="spot"/);
});

test('the embed code lets a frame ask for the location', async () => {
  const codeOf = async (handle: string) =>
    load(await (await owner.fetch(`/studio/w/default/forms/${handle}/share`)).text()).text();
  expect(await codeOf('delivery')).toContain('allow="tools; geolocation"');
  expect(await codeOf('permit')).toContain('allow="tools"');
});

test('seeding makes both, and erasing a submission removes its signature from the bucket', async () => {
  expect((await studio.cli(['seed', 'crew', '--count', '5'])).code).toBe(0);
  expect(JSON.stringify(await studio.submissions('crew'))).toMatch(/signature\.svg.*"lat":51/);

  const { sign }: any = (await studio.store.getSubmission(ids[0]!))!.answers;
  await expect(files.open(sign.id)).resolves.toBeDefined();
  const { code, output } = await studio.cli(['erase', ids[0]!]);
  expect(code, output).toBe(0);
  await expect(files.open(sign.id)).rejects.toThrow('404');
});

test('with the bucket down nothing is stored, and the sender is told to try again', async () => {
  await bucket.stop();
  await expect(studio.submit('permit', { who: 'Late', sign: 'Late' })).rejects.toThrow('could not be stored');
  expect(await studio.submissions('permit')).toEqual([]);
});
