import { load } from 'cheerio';
import { buildAssets } from '../../src/bundle/assets.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { formDocument, thanksDocument } from '../../src/render/document.ts';
import type { FormState } from '../../src/render/form.ts';
import type { Site } from '../../src/config/site.ts';
import { siteOf } from '../parity/app.ts';

interface Options extends FormState {
  page?: 'form' | 'thanks';
  site?: Partial<Site>;
}

/** The one place where the render tests touch the renderer. */
export async function render(yaml: string, { page = 'form', site: overrides, ...state }: Options = {}) {
  const { definition, diagnostics } = readDefinition(yaml, 'sample.yaml');
  if (!definition) throw new Error(JSON.stringify(diagnostics));
  const site = siteOf([definition], overrides, await buildAssets([definition]));
  const html =
    page === 'form' ? formDocument(site, definition, 'en', state) : thanksDocument(site, definition, 'en');
  const $ = load(html);
  const byId = (id = '') => $(`[id="${id}"]`);

  /** The control or fieldset that a label or legend names. */
  function question(label: string) {
    const caption = $('label, legend')
      .filter((_, element) => $(element).text().startsWith(label))
      .first();
    if (caption.is('legend')) return caption.parent();
    return caption.attr('for') ? byId(caption.attr('for')) : caption.find('input');
  }

  /** What a screen reader adds after the question's name. */
  function description(label: string) {
    const ids = question(label).attr('aria-describedby')?.split(' ') ?? [];
    return ids.map((id) => byId(id).text()).filter(Boolean);
  }

  return { html, $, question, description };
}
