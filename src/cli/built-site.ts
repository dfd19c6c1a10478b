import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { loadFieldTypes } from '../bundle/field-types.ts';
import { readBuild, SITE_FILE, type Build } from '../catalogue/build-output.ts';
import type { Settings } from '../config/settings.ts';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';

/** The build in this folder, and its field types. Before the first build, the types are the project's. */
export async function readBuiltSite(settings: Settings): Promise<{ built?: Build; types: SiteTypes }> {
  const file = pathToFileURL(`dist/server/${SITE_FILE}`);
  const built = existsSync(file) ? readBuild(file, settings) : undefined;
  return { built, types: await (built ? importSiteTypes(built.site.fieldTypes) : loadFieldTypes()) };
}
