import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { pathToFileURL } from 'node:url';
import { loadFieldTypes } from '../bundle/field-types.ts';
import { readBuild, SITE_FILE, type Build } from '../catalogue/build-output.ts';
import { readSettings } from '../config/settings.ts';
import { createLog } from '../errors/log.ts';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';
import { settleDeploy } from '../publishing/deploy.ts';
import { deployedRules, type Publisher } from '../publishing/publisher.ts';
import type { Store } from '../store/store.ts';
import { withStore } from './with-store.ts';

/** Who is running the command, for the history. A container's user may have no name. */
export function commandUser(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown';
  }
}

/** No server has recorded a deploy, so the build here stands for the one that will start. */
async function assumeDeployed(store: Store, build: Build | undefined, types: SiteTypes): Promise<void> {
  if (!build) {
    console.error(
      'No built server has used this store yet. `astro dev` serves only the files in the content folder.',
    );
    return;
  }
  build.catalogue.types = types;
  await settleDeploy({ ...build, store, log: createLog('warn') });
}

/** The rules are the deployed site's. The code of its field types is this project's: none is run from a store. */
export async function withPublisher(work: (publisher: Publisher) => Promise<void>): Promise<void> {
  const file = pathToFileURL(`dist/server/${SITE_FILE}`);
  const build = existsSync(file) ? readBuild(file, readSettings()) : undefined;
  const types = await (build ? importSiteTypes(build.site.fieldTypes) : loadFieldTypes());
  // With no build either, a store that is missing is a mistaken address or folder.
  await withStore({ create: !!build }, async (store) => {
    if (!(await deployedRules(store.db))) await assumeDeployed(store, build, types);
    const rules = (await deployedRules(store.db)) ?? { typeNames: [...types.custom.keys()] };
    await work({ store, rules, types });
  });
}
