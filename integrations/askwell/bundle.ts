import type { AstroConfig } from 'astro';
import { buildAssets, buildStudioAssets } from '../../src/bundle/assets.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Site } from '../../src/server/site.ts';
import { findOptionsModule, type ResolvedOptions } from './options.ts';
import type { Content } from './registry.ts';
import { withSiteMessages } from './site-messages.ts';

/** A site, and the browser files that its pages name. */
export interface Bundle {
  site: Site;
  files: Map<string, string>;
  content: Content;
}

export async function bundleSite(
  { base, trailingSlash, site: address, root }: AstroConfig,
  { messages, webmcp, studio: hasStudio, ...options }: ResolvedOptions,
  loaded: Definition[],
  content: Content,
): Promise<Bundle> {
  const definitions = loaded.map((definition) => withSiteMessages(definition, messages));
  const optionsModule = webmcp && findOptionsModule(root, webmcp);
  const hasToolOptions = optionsModule ? (true as const) : undefined;
  const { files, ...assets } = await buildAssets(definitions, { agents: options.agents, optionsModule });
  const studio = hasStudio ? await buildStudioAssets(files) : undefined;
  const addressing = {
    origin: URL.parse(address ?? '')?.origin,
    base: base.replace(/\/$/, ''),
    trailingSlash,
  };
  return {
    site: { ...addressing, ...options, ...assets, hasToolOptions, studio, definitions, formsByPage: {} },
    files,
    content,
  };
}
