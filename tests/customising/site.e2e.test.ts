import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { describe, expect, test } from 'vitest';
import { launchBrowser, newPage } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';
import { DOC_FILES, FORMS, NO_THEME } from './examples.ts';

const FORM = '/about/surveys/visit';
const ACCENT = 'rgb(11, 107, 79)';
const config = DOC_FILES['astro.config.mjs']!;

const site = await buildSite({
  name: 'customised',
  files: {
    ...FORMS,
    ...DOC_FILES,
    'astro.config.mjs': config.replace('export default {', '$& security: { csp: true },'),
  },
});
const browser = await launchBrowser();
const built = (path: string) => readFileSync(join(site.dir, 'dist/client', path), 'utf8');

test('the prefix is in every address of a page', () => {
  const $ = load(built(`fr${FORM}/index.html`));
  expect($('html').attr('lang')).toBe('fr');
  expect(
    $('link[hreflang]')
      .toArray()
      .map(({ attribs }) => attribs.href),
  ).toEqual([FORM, `/fr${FORM}`, FORM]);
  expect(built(`${FORM}/thanks/index.html`)).toContain(`href="${FORM}"`);
  expect(built('llms.txt')).toContain(FORM);
  expect(built('_headers')).toMatch(
    /^\/fr\/about\/surveys\/\*\n {2}Content-Security-Policy: frame-ancestors 'self'$/m,
  );
});

test('plugins run over an embedded form', () => {
  expect(load(built('index.html'))('.aw-intro a').attr('target')).toBe('_blank');
});

describe.each(['serve', 'stock'] as const)('under %s', async (mode) => {
  const server = await startServer(site, { mode });

  test('with scripts off, each page wears the layout, the styles and the plugin', async () => {
    const page = await newPage(browser, { scripts: false });
    const expectLayout = async (title: string) => {
      await expect.poll(() => page.title()).toBe(`${title} | Town library`);
      await page.waitForLoadState();
      expect(await page.locator('header').evaluate((at) => getComputedStyle(at).marginBottom)).toBe('32px');
      expect(await page.locator('.aw').evaluate((at) => getComputedStyle(at).accentColor)).toBe(ACCENT);
      expect(await page.locator('meta[http-equiv=content-security-policy]').count()).toBe(1);
    };
    const next = () => page.locator('.aw-actions button').first().click();

    await page.goto(server.url + FORM);
    await expectLayout('Your visit');
    expect(await page.getByLabel('Your desk').isVisible()).toBe(false);
    await page.getByLabel('staff').check();
    const awkward = '<!--askwell:head--> $& <!--/askwell:content-->';
    await page.getByLabel('Your desk').fill(awkward);
    await next();
    await expectLayout('Error: Your visit');
    expect(await page.getByLabel('Your desk').inputValue()).toBe(awkward);
    expect(await page.locator('.aw-intro a').getAttribute('target')).toBe('_blank');

    await page.getByLabel('Your name').fill('Reader');
    await next();
    await expectLayout('Your visit');
    expect(await page.getByLabel('Which book?').isVisible()).toBe(false);
    await page.getByLabel('missing').check();
    await page.getByLabel('Which book?').fill('Atlas');
    await next();
    await expectLayout('Thank you – Your visit');
    expect(await page.locator('main').innerText()).toContain('Thanks, Reader.');
    expect(await page.locator('.aw-thanks a').getAttribute('href')).toBe(FORM);
    await page.close();
  });

  if (mode !== 'serve') return;

  test('a closed form wears the layout, without the strict policy', async () => {
    const response = await fetch(`${server.url}/en/about/surveys/past`);
    const $ = load(await response.text());
    expect([$('header').text(), $('form').length, $('.aw-note').length]).toEqual(['Town library', 0, 1]);
    expect(response.headers.get('content-security-policy')).toBe("frame-ancestors 'self'");
    expect((await fetch(`${server.url}/f/visit`)).status).toBe(404);
  });

  test('the island works under Astro’s policy', async () => {
    const page = await newPage(browser);
    const errors: string[] = [];
    page.on(
      'console',
      (message) => message.text().includes('Content Security') && errors.push(message.text()),
    );
    const response = await page.goto(server.url + FORM);
    expect(response!.headers()['content-security-policy']).toBe("frame-ancestors 'self'");
    await page.locator('.aw:defined').waitFor();
    await page.getByLabel('Your name').fill('Scripted');
    await page.locator('.aw-actions button').first().click();
    await page.getByLabel('missing').check();
    await page.locator('.aw-actions button').first().click();
    await page.getByText('Thanks, Scripted.').waitFor();
    expect([page.url(), errors]).toEqual([server.url + FORM, []]);
  });
});

test('without the theme, conditions work and hidden parts stay hidden', async () => {
  const files = { ...FORMS, 'astro.config.mjs': config.replace(/askwell\(\{.*\}\)/s, NO_THEME) };
  const server = await startServer(await buildSite({ name: 'unthemed', files }));
  const page = await newPage(browser, { scripts: false });
  for (const path of ['/f/visit', '/']) {
    await page.goto(server.url + path);
    expect(await page.locator('.aw').evaluate((at) => getComputedStyle(at).accentColor)).toBe('auto');
    expect(await page.locator('input[type=text]:visible').count()).toBe(1);
    await page.getByLabel('staff').check();
    expect(await page.getByLabel('Your desk').isVisible()).toBe(true);
    expect(await page.locator('.aw-clear:visible').count()).toBe(0);
    if (path !== '/')
      expect(await page.locator('button.aw-unseen').evaluate((at) => getComputedStyle(at).clipPath)).toBe(
        'inset(50%)',
      );
  }
});
