import { buildAssets } from '../../src/bundle/assets.ts';
import type { Definition } from '../../src/engine/form.ts';
import { formDocument } from '../../src/render/document.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { siteOf } from './app.ts';

/** An embedded form has the whole theme, where Askwell's own page has only the parts that it uses. */
export async function serve(forms: Definition[], hasWholeTheme = false) {
  const { files, ...assets } = await buildAssets(forms, { agents: 'off' });
  if (hasWholeTheme) for (const island of Object.values(assets.islands)) island.style = assets.theme;
  const site = siteOf(forms, {}, assets);
  const page = await newPage(await launchBrowser());
  const errors: unknown[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.route('**', (route) => {
    const name = decodeURIComponent(route.request().url().split('/').at(-1)!);
    const form = forms.find(({ handle }) => handle === name);
    return route.fulfill(
      form
        ? { contentType: 'text/html', body: formDocument(site, form, form.locales[0]!) }
        : { contentType: 'text/javascript', body: files.get(name) ?? '' },
    );
  });
  return { page, errors };
}
