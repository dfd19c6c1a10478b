import type { AstroConfig } from 'astro';
import { assetOptionsOf, buildAssets, buildStudioAssets, type Assets } from '../../src/bundle/assets.ts';
import type { CompiledTypes } from '../../src/bundle/field-types.ts';
import { bundlePlugins } from '../../src/bundle/plugins.ts';
import type { BundledForms } from '../../src/catalogue/catalogue.ts';
import { withSiteMessages } from '../../src/definition/site-messages.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Site } from '../../src/config/site.ts';
import { findProjectFile, type ResolvedOptions } from './options.ts';
import type { Content } from './registry.ts';

/** A site's settings, and its forms with the browser files that their pages name. */
export interface Bundle {
  site: Site;
  forms: BundledForms & Pick<Assets, 'files'>;
  content: Content;
}

export async function bundleSite(
  { base, trailingSlash, site: address, root, cacheDir }: AstroConfig,
  {
    messages,
    webmcp,
    studio: hasStudio,
    layout,
    stylesheet: css,
    rehypePlugins,
    types,
    ...options
  }: ResolvedOptions & Pick<Site, 'localeFallbacks' | 'ownPaths' | 'ownWellKnown'> & { types: CompiledTypes },
  loaded: Definition[],
  content: Content,
): Promise<Bundle> {
  const definitions = loaded.map((definition) => withSiteMessages(definition, messages));
  const optionsModule = webmcp && findProjectFile(root, 'webmcp', webmcp);
  const stylesheet = css && findProjectFile(root, 'stylesheet', css);
  const hasToolOptions = optionsModule ? (true as const) : undefined;
  const ownFiles = { stylesheet, optionsModule, types: Object.fromEntries(types.paths) };
  const assets = await buildAssets(definitions, assetOptionsOf({ agents: options.agents, ownFiles }, types));
  const studio = hasStudio ? await buildStudioAssets(assets.files) : undefined;
  const customised: Partial<Site> = {
    hasLayout: layout ? true : undefined,
    hasStylesheet: stylesheet ? true : undefined,
    pluginsFile: rehypePlugins.length > 0 ? await bundlePlugins(rehypePlugins, root, cacheDir) : undefined,
  };
  const addressing = {
    origin: URL.parse(address ?? '')?.origin,
    base: base.replace(/\/$/, ''),
    trailingSlash,
  };
  return {
    site: {
      ...addressing,
      ...options,
      ...customised,
      hasToolOptions,
      studio,
      fieldTypes: types.code,
      messages,
      ownFiles,
    },
    forms: { ...assets, definitions, contents: content.contents },
    content,
  };
}
