/** Looks in a browser: on a form's own pages, in a site's page, after a publish, in the Studio and on paper. */
import type { Locator, Page } from 'playwright-core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { THEMES } from '../../src/look/themes.ts';
import { EVERY_TYPE } from '../browser/fixture.ts';
import { box, button, newDraft, openBuilder } from '../builder/support.ts';
import { publishText } from '../publishing/support.ts';
import { startStudio } from '../studio/support.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { launchBrowser, newPage, PHONE } from '../support/browser.ts';
import { buildSite } from '../support/site.ts';
import { picture } from './pictures.ts';

const GREEN = 'rgb(11, 107, 79)';
const SITE_ACCENT = 'rgb(120, 0, 60)';
const QUESTIONS = `fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: story, type: textarea, label: Your story }
`;
const BRAND = `accent: '#0b6b4f'
logo: { image: logo.svg, alt: Town hall }
cover: cover.svg
`;

const site = await buildSite({
  name: 'look',
  options: { stylesheet: './src/survey.css' },
  files: {
    'public/favicon.ico': '',
    'src/survey.css': `:root { --aw-accent: light-dark(${SITE_ACCENT}, pink); } .aw-title { letter-spacing: 1px; }`,
    'content/surveys/logo.svg': picture(120, 40),
    'content/surveys/cover.svg': picture(800, 600),
    'content/surveys/bare.yaml': `name: Bare\n${QUESTIONS}`,
    'content/surveys/brand.yaml': `name: Brand\n${BRAND}${QUESTIONS}`,
    'content/surveys/past.yaml': `name: Past\ncloses: 2020-01-01\n${BRAND}${QUESTIONS}`,
    'content/surveys/pale.yaml': `accent: gold\n${EVERY_TYPE}`,
    'content/surveys/queue.yaml': `name: Queue\nlimit: 1\nwaitlist: true\n${QUESTIONS}`,
    ...Object.fromEntries(
      Object.keys(THEMES).map((name) => [`content/surveys/${name}.yaml`, `theme: ${name}\n${EVERY_TYPE}`]),
    ),
    'src/pages/together.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><meta charset="utf-8" /><title>Together</title></head>
<body><main><h1>Together</h1><Survey id="night" /><Survey id="brand" /><Survey id="bare" /></main></body></html>
<style is:inline>* { padding: 0; background: none; }</style>`,
  },
});
const [studio, browser] = await Promise.all([startStudio({ site }), launchBrowser()]);

/** The test fails if the page's policy blocks anything. */
async function visit(
  path: string,
  options?: Parameters<typeof newPage>[1],
  prepare?: (page: Page) => unknown,
) {
  const page = await newPage(browser, { baseURL: studio.url, reducedMotion: 'reduce', ...options });
  const blocked: string[] = [];
  page.on('console', (line) => line.text().includes('Content Security Policy') && blocked.push(line.text()));
  onTestFinished(async () => {
    await page.close();
    expect(blocked).toEqual([]);
  });
  await prepare?.(page);
  await page.goto(path, { waitUntil: prepare ? 'domcontentloaded' : 'load' });
  return page;
}

const styleOf = (locator: Locator, property: string, pseudo?: string) =>
  locator.evaluate(
    (element, [name, part]) => getComputedStyle(element, part).getPropertyValue(name!),
    [property, pseudo],
  );
const submit = (page: Page) => page.getByRole('button', { name: 'Submit' }).click();

async function expectBrand(page: Page) {
  await page.waitForLoadState();
  expect(await styleOf(page.locator('.aw'), 'accent-color')).toBe(GREEN);
  const logo = page.getByRole('img', { name: 'Town hall' });
  expect(await logo.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(120);
  expect((await logo.boundingBox())!.height).toBe(64);
}

test.each([...Object.keys(THEMES), 'pale'])('%s has no axe finding, in light and dark', async (name) => {
  const page = await visit(`/f/${name}`, { viewport: PHONE });
  for (const label of ['Student', '9']) await page.getByLabel(label, { exact: true }).check();
  await submit(page);
  await page.locator('.aw-summary').waitFor();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
});

test('the build warns of a pale accent, which the button keeps', async () => {
  expect(site.output).toMatch(/pale\.yaml.*too pale/s);
  const page = await visit('/f/pale');
  expect(await styleOf(page.locator('.aw-actions button'), 'background-color')).toBe('rgb(255, 215, 0)');
});

test.each([true, false])(
  'errors, the ending and a closed form keep the look (scripts: %s)',
  async (scripts) => {
    const page = await visit('/f/brand', { scripts });
    await expectBrand(page);
    await submit(page);
    await page.locator('.aw-summary').waitFor();
    await expectBrand(page);
    await page.getByRole('textbox', { name: 'Your name' }).fill('Ann');
    await submit(page);
    await page.locator('.aw-thanks').waitFor();
    await expectBrand(page);
    await expectAccessible(page);

    await page.goto('/f/past');
    expect(await styleOf(page.locator('.aw-closed'), 'mask-image', '::before')).toContain('svg');
    await expectBrand(page);
    await expectAccessible(page);
  },
);

test('nothing moves when the pictures arrive', async () => {
  const arrival = Promise.withResolvers<undefined>();
  const page = await visit('/f/brand', {}, (blank) =>
    blank.route('**/*.svg', (route) => arrival.promise.then(() => route.continue())),
  );
  const place = () => page.locator('.aw-title').boundingBox();
  const before = await place();
  arrival.resolve(undefined);
  await expectBrand(page);
  expect(await place()).toEqual(before);
});

test('forms on one page each keep their look, and the site’s styles still apply', async () => {
  const page = await visit('/together');
  const form = (handle: string) => page.locator(`[data-askwell=${handle}]`);
  const accents = await Promise.all(
    ['night', 'brand', 'bare'].map((each) => styleOf(form(each), 'accent-color')),
  );
  expect(accents).toEqual(['rgb(111, 214, 255)', GREEN, SITE_ACCENT]);
  expect(await styleOf(form('night'), 'background-color')).toBe('rgb(13, 20, 48)');
  expect(await styleOf(form('night').locator('.aw-title'), 'letter-spacing')).toBe('1px');
  await expectAccessible(page);
});

test('a form that is published gets its look with no build', async () => {
  const { code, output } = await publishText(
    studio,
    'later.yaml',
    `name: Later\ntheme: paper\naccent: '#0b6b4f'\n${QUESTIONS}`,
  );
  expect(code, output).toBe(0);
  await vi.waitUntil(async () => (await fetch(`${studio.url}/f/later`)).ok, 10_000);
  const form = (await visit('/f/later')).locator('.aw');
  expect(await styleOf(form, 'accent-color')).toBe(GREEN);
  expect(await styleOf(form, 'font-family')).toContain('Charter');
});

test('only someone who has a place gets the tick', async () => {
  const signs = [];
  for (const scripts of [true, true, false]) {
    const page = await visit('/f/queue', { scripts });
    await page.getByLabel('Your name').fill('Ann');
    await submit(page);
    await page.locator('.aw-thanks').waitFor();
    signs.push((await styleOf(page.locator('.aw-thanks'), 'content', '::before')).includes('✓'));
  }
  expect(signs).toEqual([true, false, false]);
});

test('nothing is animated under reduced motion', async () => {
  const page = await visit('/f/bare');
  const motion = async () => [
    await styleOf(page.getByLabel('Your name'), 'transition-duration'),
    await styleOf(page.locator('.aw-thanks'), 'animation-name'),
  ];
  expect(await motion()).toEqual(['0s', 'none']);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await motion()).toEqual(['0.15s, 0.15s', 'aw-arrive']);
});

describe('on paper', () => {
  const STORY = Array.from({ length: 90 }, (_, line) => `Line ${line} <b>of a long story.`).join('\n');
  const isCut = (locator: Locator) =>
    locator.evaluate((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);

  test('long answers are whole, in a line or a box, and the form is as it was afterwards', async () => {
    const page = await visit('/f/bare');
    const name = 'Ann-Marie of the long name, '.repeat(9).trim();
    await page.getByLabel('Your name').fill(name);
    await page.getByLabel('Your story').fill(STORY);
    await page.evaluate(`dispatchEvent(new Event('beforeprint'))`);
    expect(await page.locator('.aw-printed:visible').count()).toBe(0);
    await page.emulateMedia({ media: 'print' });
    const copies = page.locator('.aw-printed:visible');
    expect(await copies.allInnerTexts()).toEqual([name, STORY]);
    expect(await Promise.all((await copies.all()).map(isCut))).toEqual([false, false]);
    expect(await page.locator(':is(input, textarea, button):visible').count()).toBe(0);

    await page.evaluate(`dispatchEvent(new Event('afterprint'))`);
    expect(await page.locator('.aw-printed').count()).toBe(0);
  });

  test('with scripts off a box grows to its text, even after it was dragged smaller', async () => {
    const page = await visit('/f/bare', { scripts: false });
    const story = page.getByLabel('Your story');
    await story.fill(STORY);
    await story.evaluate((box) => (box.style.height = '150px'));
    expect(await isCut(story)).toBe(true);
    await page.emulateMedia({ media: 'print' });
    expect(await isCut(story)).toBe(false);
  });
});

describe('in the Studio', async () => {
  const owner = await studio.signIn('owner');

  test('the builder sets a look, says when a colour fails, and shows it in the preview', async () => {
    const draft = await newDraft(studio, `name: Draft\nlogo: /favicon.ico\n${QUESTIONS}`);
    const page = await openBuilder(owner, browser, draft.url);
    await button(page, 'Settings of the whole form').click();
    await page.getByRole('radio', { name: /^Paper/ }).check();
    await button(page, 'See it in the preview').click();
    await box(page, 'Accent colour').fill('gold');
    await page
      .getByText(/too pale/)
      .first()
      .waitFor();
    await expectAccessible(page);
    await button(page, /^Use #\w+, which passes$/).click();
    await page
      .getByText(/too pale/)
      .first()
      .waitFor({ state: 'detached' });

    await box(page, 'Accent colour').fill('#0b6b4f');
    await box(page, 'In words').fill('Town hall');
    const form = page.frameLocator('.b-pane iframe').locator('.aw-theme-paper');
    await expect.poll(() => styleOf(form, 'accent-color'), { timeout: 20_000 }).toBe(GREEN);
    await form.getByRole('img', { name: 'Town hall' }).waitFor();
    await expect.poll(draft.saved, { timeout: 20_000 }).toMatch(/image: \/favicon.ico,?\s+alt: Town hall/);
    expect(await draft.saved()).toMatch(/accent: ['"]#0b6b4f['"]/);

    await page.goto(draft.editorUrl);
    await expect.poll(() => styleOf(page.frameLocator('iframe').locator('.aw'), 'accent-color')).toBe(GREEN);
  });
});
