import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { EVERY_TYPE } from '../browser/fixture.ts';
import { QUESTIONNAIRES } from '../browser/questionnaires.ts';
import { useStage } from '../browser/stage.ts';
import { buildSite } from '../support/site.ts';
import { launchOtherBrowser } from '../support/webdriver.ts';

const STRIP = `*, ::before, ::after, ::placeholder, ::file-selector-button { all: unset; display: revert; }
html body :is(h1, legend, label, ul) { margin: 0; font: inherit; line-height: 1; list-style: none; }
button { background: transparent; text-transform: uppercase; }
:focus { outline: 0; }`;

const RESETS = {
  tailwind: `@import 'tailwindcss' source(none); @source '../pages';`,
  unlayered: `@import 'tailwindcss/preflight.css';`,
  stripped: STRIP,
  layered: `@layer reset, utilities; @layer reset { ${STRIP} }`,
};

const FORMS = {
  every: EVERY_TYPE,
  kinds: `${QUESTIONNAIRES.kinds}  - { key: photo, type: file, label: A photo }
  - { key: pets, type: repeat, label: Pets, min: 1, fields: [{ key: name, type: text, label: Name }] }
description: |
  ## Before you start
  - Read [the rules](https://example.com/rules), *all* of them
  - Type \`yes\`

  3. Third

  > Quoted

  ---
`,
  trip: QUESTIONNAIRES.trip,
};

/** The form inherits the page's font and takes its width, so every page gives it the same. */
const page = (css: string | undefined, body: string, head = '') => `---
import { Survey } from 'askwell/components';
${css ? `import '../styles/${css}.css';` : ''}
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Host</title>${head}</head>
  <body style="margin: 0"><main style="display: block; width: 600px; font-family: sans-serif">${body}</main></body>
</html>
`;

const embedded = Object.keys(FORMS)
  .map((id) => `<Survey id="${id}" headingLevel={1} />`)
  .join('');

const stage = useStage({}, () =>
  buildSite({
    name: 'resets',
    files: {
      'astro.config.mjs': `import node from '@astrojs/node';
import tailwind from '@tailwindcss/vite';
import askwell from 'askwell';

export default {
  adapter: node({ mode: 'standalone' }),
  integrations: [askwell({ layout: './src/layouts/Site.astro', stylesheet: './src/survey.css' })],
  vite: { plugins: [tailwind()] },
};`,
      'public/favicon.ico': '',
      'src/survey.css': 'textarea { border-color: rgb(1, 2, 3); } .aw-optional { color: rgb(4, 5, 6); }',
      'src/layouts/Site.astro': page('tailwind', '<slot />', '<slot name="head" />'),
      'src/pages/alone.astro': page(undefined, embedded),
      'src/pages/overridden.astro': page(
        'tailwind',
        `<div class="[&_h1]:text-[50px] [&_button]:rounded-none">${embedded}</div>
        <style is:inline>.aw-hint { color: rgb(7, 8, 9); } .aw select { padding-top: 20px; }</style>`,
      ),
      ...Object.fromEntries([
        ...Object.entries(FORMS).map(([handle, text]) => [`content/surveys/${handle}.yaml`, text]),
        ...Object.entries(RESETS).flatMap(([name, css]) => [
          [`src/styles/${name}.css`, css],
          [`src/pages/${name}.astro`, page(name, embedded)],
        ]),
      ]),
    },
  }),
);

/** Runs in the page: the box and the visible styles of each element that a form shows, a line for each. */
function looksOf(handle: string) {
  const seen =
    'appearance background border box-shadow color cursor display font list-style opacity outline text-decoration text-transform';
  const root = document.querySelector(`[data-askwell=${handle}]`)!;
  const { top } = root.getBoundingClientRect();
  const shown = [...root.querySelectorAll('*')].filter((element) => element.checkVisibility());
  return shown.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = [x, y - top, width, height].map(Math.round);
    const style = getComputedStyle(element);
    const values = seen.split(' ').map((key) => style.getPropertyValue(key));
    return [element.localName, element.className, box, ...values].join('; ');
  });
}

/** Runs in the page: leaves the theme as Askwell's own pages have it, with no rule against resets. */
function keepThemeOnly() {
  const prune = (holder: CSSStyleSheet | CSSGroupingRule) => {
    for (const [index, rule] of [...[...holder.cssRules].entries()].reverse()) {
      if (rule instanceof CSSLayerBlockRule) prune(rule);
      else if (rule.cssText.includes('revert')) holder.deleteRule(index);
    }
  };
  [...document.styleSheets].forEach(prune);
}

const looks = (visitor: Page, handle: string) => visitor.evaluate(looksOf, handle);

function expectSameLines(actual: string[], expected: string[]) {
  expect(expected.length).toBeGreaterThan(10);
  const differences = actual.flatMap((line, at) =>
    line === expected[at] ? [] : `${line}, not ${expected[at]}`,
  );
  expect(differences.slice(0, 3)).toEqual([]);
  expect(actual).toHaveLength(expected.length);
}

async function expectSame(visitor: Page, alone: Page, handle: string) {
  await alone.evaluate(keepThemeOnly);
  expectSameLines(await looks(visitor, handle), await looks(alone, handle));
}

/** Brings out errors, a chosen point and the focus ring. */
async function use(visitor: Page) {
  const form = visitor.locator('[data-askwell=every]');
  await form.getByLabel('9', { exact: true }).check();
  await form.getByRole('button', { name: 'Submit' }).click();
  await form.locator('.aw-summary').waitFor();
  await visitor.waitForLoadState();
  await visitor.mouse.move(900, 0);
  await form.getByLabel('Your name').focus();
  await visitor.waitForFunction(() => document.getAnimations().length === 0);
}

test.each(Object.keys(RESETS))('embedded forms look the same under the reset: %s', async (name) => {
  const [visitor, alone] = [await stage.visit(`/${name}`), await stage.visit('/alone')];
  await Promise.all([use(visitor), use(alone)]);
  for (const handle of Object.keys(FORMS)) await expectSame(visitor, alone, handle);
});

test.each(['Firefox', 'WebKit'] as const)('the same holds in %s', { timeout: 240_000 }, async (engine) => {
  const { driver, quit } = await launchOtherBrowser(engine, { scripts: true });
  async function linesOn(name: string): Promise<string[]> {
    await driver.get(`${stage.server.url}/${name}`);
    // WebKit's driver can return before the forms' scripts have run.
    const hasStarted = `return !document.querySelector('.aw:not(:defined)')`;
    await expect.poll(() => driver.executeScript(hasStarted), { timeout: 30_000 }).toBe(true);
    if (name === 'alone') await driver.executeScript(keepThemeOnly);
    const forms = Object.keys(FORMS).map((handle) => driver.executeScript(looksOf, handle));
    return (await Promise.all(forms)).flat();
  }
  const alone = await linesOn('alone');
  for (const name of Object.keys(RESETS)) expectSameLines(await linesOn(name), alone);
  await quit();
});

test('a form in a Tailwind layout looks the same, on a page that the server makes too', async () => {
  const options = { scripts: false };
  const alone = await stage.visit('/alone', options);
  await expectSame(await stage.visit('/f/every', options), alone, 'every');
  const served = await stage.visit('/f/trip?source=link', options);
  expect(await served.locator('[name=source]').inputValue()).toBe('link');
  await expectSame(served, alone, 'trip');
});

test('a reset that names a button by its type leaves Submit its fill', async () => {
  const visitor = await stage.visit('/alone');
  const before = await looks(visitor, 'every');
  await visitor.addStyleTag({ content: `[type='submit'] { background-color: transparent; }` });
  expect(await visitor.locator('.aw-actions button').first().getAttribute('type')).toBe('submit');
  expect(await looks(visitor, 'every')).toEqual(before);
});

test('utilities, the stylesheet and a site’s rules for the form’s classes win over the theme', async () => {
  const visitor = await stage.visit('/overridden');
  const styleOf = (selector: string, property: string) =>
    visitor
      .locator(selector)
      .first()
      .evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);
  expect(await styleOf('.aw-title', 'font-size')).toBe('50px');
  expect(await styleOf('.aw-actions button', 'border-radius')).toBe('0px');
  expect(await styleOf('textarea', 'border-color')).toBe('rgb(1, 2, 3)');
  expect(await styleOf('.aw-optional', 'color')).toBe('rgb(4, 5, 6)');
  expect(await styleOf('.aw-hint', 'color')).toBe('rgb(7, 8, 9)');
  expect(await styleOf('select', 'padding-top')).toBe('20px');
});
