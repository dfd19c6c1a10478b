import type { AstroConfig } from 'astro';
import { buildAssets } from '../../src/bundle/assets.ts';
import type { Definition } from '../../src/engine/form.ts';
import type { Site } from '../../src/server/site.ts';
import type { ResolvedOptions } from './options.ts';

/** A site, and the browser files that its pages name. */
export interface Bundle {
  site: Site;
  files: Map<string, string>;
}

export async function bundleSite(
  { base, trailingSlash }: AstroConfig,
  options: ResolvedOptions,
  definitions: Definition[],
): Promise<Bundle> {
  const { files, ...assets } = await buildAssets(definitions);
  const site = { base: base.replace(/\/$/, ''), trailingSlash, ...options, definitions, ...assets };
  return { site: { ...site, formsByPage: {} }, files };
}
