/** The costly part of a preview, which runs in the thread of `runApart` so that it holds up no live form. */
import { Catalogue } from '../../../catalogue/catalogue.ts';
import type { FormAssets, Site } from '../../../config/site.ts';
import type { Definition } from '../../../engine/form.ts';
import type { Input } from '../../../engine/input.ts';
import { judge } from '../../../engine/judge.ts';
import { importSiteTypes } from '../../../fields/custom/site-types.ts';
import { engineFor } from '../../../fields/server-engine.ts';
import { localise } from '../../../i18n/localise.ts';
import { StepMeter } from '../../../intake/meter.ts';
import { stringify } from '../../../markup/stringify.ts';
import { endingForIsland } from '../../../render/ending.ts';
import { renderForm } from '../../../render/form.ts';
import { resolveLinks } from '../../../render/links.ts';
import type { EndingReply, Rendering } from './protocol.ts';

export const APART = import.meta.url;

export interface Showing {
  site: Site;
  typesCode?: string;
  definition: Definition;
  locale?: string;
}

export async function renderHere(
  showing: Showing & { assets: FormAssets },
): Promise<Pick<Rendering, 'html' | 'locale' | 'dir'>> {
  const { site, definition, assets } = showing;
  const islands = { [definition.handle]: { ...assets, version: definition.version } };
  const catalogue = new Catalogue({ definitions: [definition], islands, theme: '', styles: {} });
  catalogue.types = await importSiteTypes(showing.typesCode);
  const localised = localise(definition, showing.locale);
  const placement = { id: 'aw', tool: '', level: 1 };
  const { root } = renderForm({ site, catalogue }, localised, placement, { meter: new StepMeter() });
  // Outside a page that is being loaded, what a `<noscript>` holds would be fetched.
  for (const form of root.children.filter((child) => child.type === 'element'))
    form.children = form.children.filter((child) => child.type !== 'element' || child.tagName !== 'noscript');
  return { html: stringify([resolveLinks(site, root)]), locale: localised.locale, dir: localised.dir };
}

export async function endingHere(showing: Showing & { answers: Input }): Promise<EndingReply> {
  const engine = { ...engineFor(await importSiteTypes(showing.typesCode)), meter: new StepMeter() };
  const localised = localise(showing.definition, showing.locale);
  const verdict = judge(engine, localised, showing.answers);
  if (verdict.faults.length > 0) return { errors: verdict.faults };
  return { id: 'preview', ending: endingForIsland(showing.site, localised, verdict) };
}
