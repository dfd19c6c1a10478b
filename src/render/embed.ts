import { h } from 'hastscript';
import type { Definition } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';
import type { SiteContext } from '../config/site.ts';
import { OWN_TOOL } from './declarative.ts';
import { assetsOf, islandScript, renderForm } from './form.ts';
import { surveyData } from './linked-data.ts';
import { resolveLinks } from './links.ts';
import { themeFiles } from './theme.ts';
import { stringify } from '../markup/stringify.ts';
import { asciiName, assetUrl } from '../config/urls.ts';

export interface EmbedOptions {
  locale?: string;
  /** How many times the page has used this form before. */
  instance: number;
  headingLevel?: number;
}

/** A form for a site's own page. A `<link>` may stand in the body, where a `<style>` may not. */
export function embeddedForm(context: SiteContext, definition: Definition, options: EmbedOptions): string {
  const { site, catalogue } = context;
  const { locale, instance, headingLevel = 2 } = options;
  const localised = localise(definition, locale);
  const id = `aw${instance ? instance + 1 : ''}_${definition.handle.replace(/[^\p{L}\p{N}-]/gu, '_')}`;
  // Never the bare name, which another form's island may need while this one is still loading.
  const tool = `${OWN_TOOL}.${asciiName(definition)}${instance ? `.${instance + 1}` : ''}`;
  const sheets = [
    themeFiles(catalogue, localised.form),
    assetsOf(context, localised)?.conditions ?? [],
  ].flat();
  const { root } = renderForm(context, localised, { id, tool, level: headingLevel, embedded: true });
  return stringify([
    ...sheets.map((file) => h('link', { rel: 'stylesheet', href: assetUrl(site, file) })),
    resolveLinks(site, root),
    ...(instance ? [] : [surveyData(localised, 'WebPageElement')]),
    ...islandScript(context, localised),
  ]);
}
